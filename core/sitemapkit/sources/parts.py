"""Finds the sitemaps of the sites below a folder."""

import json
import posixpath
from collections.abc import Collection, Iterator
from pathlib import Path

from sitemapkit.basics import filenames
from sitemapkit.basics.diagnostics import SitemapError
from sitemapkit.basics.filenames import Names
from sitemapkit.publish import ownership
from sitemapkit.sitemaps.folder import Folder


def find_parts(folder: Path, files: Collection[str], versions: Collection[str]) -> tuple[list[str], list[str]]:
    """The sitemaps to join, and those of versions that are passed over."""
    source = Folder(folder, None)
    found = [
        file for file in sorted(files) if _is_sitemap(file, files, source) and not _is_redundant(file, files, folder)
    ]
    lists = [file for file in files if posixpath.basename(file) == "versions.json"]
    unwanted = tuple(prefix for file in lists for prefix in _unwanted_versions(folder, file, versions))
    if versions and not lists:
        raise SitemapError(f"--version: there is no versions.json from mike below {folder}. Leave the flag out.")
    return [it for it in found if not it.startswith(unwanted)], [it for it in found if it.startswith(unwanted)]


def _is_sitemap(file: str, files: Collection[str], source: Folder) -> bool:
    name = posixpath.basename(file)
    if {"_downloads", "_static"} & set(file.split("/")):
        return False  # a sample in some documentation
    if name.endswith(".xml"):
        return name == filenames.FLAT or source.is_sitemap(file)
    if name.endswith(".xml.gz"):
        return "sitemap" in name and file.removesuffix(".gz") not in files
    return name == "sitemap.txt" and file.replace(".txt", ".xml") not in files


def _is_redundant(file: str, files: Collection[str], folder: Path) -> bool:
    """An earlier merge, or the flat copy of an index's pages."""
    is_flat = posixpath.basename(file) == filenames.FLAT and Names.of(file).index() in files
    return (is_flat or bool(filenames.merged_stem(posixpath.basename(file)))) and ownership.is_marked(folder / file)


def _unwanted_versions(folder: Path, file: str, versions: Collection[str]) -> Iterator[str]:
    """The folders of mike's other versions, and of all aliases."""
    try:
        listed = json.loads((folder / file).read_bytes())
    except (OSError, ValueError) as error:
        raise SitemapError(f"{folder / file}: can't be read ({error}). Deploy again with mike, or remove it.") from None
    try:
        names = {str(it["version"]): {str(it["version"]), *map(str, it["aliases"])} for it in listed}
    except (KeyError, TypeError):
        return  # another tool's file of the same name
    for wanted in versions or ["latest"]:
        if names and not any(wanted in known for known in names.values()):
            raise SitemapError(
                f"{folder / file}: no version is called {wanted}. Give --version, of {', '.join(names)}."
            )
    for version, known in names.items():
        is_wanted = not known.isdisjoint(versions or ["latest"])
        for name in known - {version} if is_wanted else known:
            yield posixpath.join(posixpath.dirname(file), name, "")
