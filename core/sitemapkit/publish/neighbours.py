"""Other sitemaps in and above the folder, which may go on naming pages that ours leaves out."""

import os
import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from html import unescape
from pathlib import Path

from sitemapkit.basics import codes, filenames, urls
from sitemapkit.basics.diagnostics import Diagnostic, shown
from sitemapkit.basics.disk import has_file, read_if_present
from sitemapkit.basics.filenames import Names
from sitemapkit.model.result import Result
from sitemapkit.plan.destination import Destination
from sitemapkit.plan.sitemap import PlannedSitemap
from sitemapkit.publish import ownership
from sitemapkit.sitemaps.robots import named_sitemaps

# In our own files, XML or text, each page's address starts a line.
_LISTED_ADDRESS = re.compile(r"^(?:<url><loc>)?(https?://[^<\s]+)", re.MULTILINE)


def foreign_sitemaps(destination: Destination, published: Result) -> Iterator[Diagnostic]:
    """Name the sitemaps of other tools that crawlers will find beside ours."""
    folder = destination.folder
    names = [f"{file.name}.gz" for file in published.files]
    for url in named_sitemaps(read_if_present(folder / filenames.ROBOTS)):
        names.append(urls.path_below(destination.base, url) or "")
    for name in dict.fromkeys(names):
        path = folder / name
        is_meant = name in destination.users_files or path in published.files or "sitemap" not in name
        # A feed may be announced too, and is no second sitemap.
        if has_file(folder, name) and not is_meant and not ownership.is_marked(path):
            yield Diagnostic(codes.OTHER_SITEMAP, shown(path), "sitemapkit did not write this sitemap, so it stays")


def outdated_merges(sitemap: PlannedSitemap) -> Iterator[Destination]:
    """Yield each of our merged sitemaps that names a page of this site which is no longer listed."""
    destination = sitemap.destination
    for folder, base in _folders_up_to_the_root(destination):
        for family in _merged_families(folder):
            listed = {urls.page_key(entry.loc) for entry in sitemap.entries}
            if any(_is_outdated(url, listed, destination) for url in _addresses(folder, family)):
                yield replace(destination, folder=folder, base=base, names=Names(family), family=family, users_files=())


def _folders_up_to_the_root(destination: Destination) -> Iterator[tuple[Path, str]]:
    """Yield the site's folder and each above it, with its address, as long as the names match the address."""
    folder, base = destination.folder.absolute(), destination.base
    yield folder, base
    while not urls.is_root(base) and base.endswith(f"/{urls.encode_path(folder.name)}/"):
        folder, base = folder.parent, base.rstrip("/").rpartition("/")[0] + "/"
        yield folder, base


def _merged_families(folder: Path) -> list[str]:
    names = os.listdir(folder) if os.access(folder, os.R_OK) else []
    return sorted({family for family in map(filenames.merged_stem, names) if family})


def _addresses(folder: Path, family: str) -> Iterator[str]:
    for name in ownership.our_files(folder, family):
        if name.endswith((".xml", ".txt")):
            yield from map(unescape, _LISTED_ADDRESS.findall((folder / name).read_text("utf-8", "replace")))


def _is_outdated(url: str, listed: Collection[str], destination: Destination) -> bool:
    path = urls.path_below(destination.base, url)
    if path is None or urls.page_key(url) in listed:
        return False
    if url in destination.left_out:
        return True
    # A folder with a sitemap of its own is another part of the merge.
    folders = [folder for folder in Path(f"{path}_").parents if folder.name]
    return not any(has_file(destination.folder, f"{folder}/{name}") for folder in folders for name in filenames.USUAL)
