"""`merge`: the parts' entries go through the same selection and linking as a build's pages."""

import posixpath
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import Any

from sitemapkit import protocol, urls
from sitemapkit.building import pipeline
from sitemapkit.building.adjustment import adjust
from sitemapkit.building.build import Build, Candidate
from sitemapkit.building.conclusion import conclude
from sitemapkit.building.dates import Dated
from sitemapkit.building.hreflang import Links
from sitemapkit.building.inference import language_of_home
from sitemapkit.building.survey import read_page
from sitemapkit.codes import Code
from sitemapkit.diagnostics import SitemapError, counted
from sitemapkit.folders import walk
from sitemapkit.merging.parts import find_parts
from sitemapkit.model.entry import Entry
from sitemapkit.model.page import Page, Site
from sitemapkit.model.result import Result
from sitemapkit.moments import is_future, newest, zoned
from sitemapkit.pages.content import Wanted
from sitemapkit.pages.document import Document, is_html
from sitemapkit.reading.crawl import all_entries
from sitemapkit.reading.folder import Folder
from sitemapkit.settings.metadata import Metadata
from sitemapkit.settings.options import Options


@dataclass(slots=True)
class _Listing:
    """What the parts say of one address."""

    entry: Entry
    part: str  # the folder of the sitemap that lists it
    is_ours: bool


def merge(
    folder: Path, options: Options, versions: Collection[str], progress: Callable[[Sequence[Any]], Iterable[Any]]
) -> Result:
    build = pipeline.start(Site(folder.absolute(), None, (), "--base-url", html_only=True), options)
    files = set(walk(folder))
    sitemaps, passed_over = find_parts(folder, files, versions)
    listings = _read_parts(folder, sitemaps, build)
    with_pages = {str(above) for file in files if is_html(file, b"") for above in PurePosixPath(file).parents}
    listed = {_candidate(it, (it.part or ".") in with_pages, build): it.entry for it in progress(listings)}
    build.site.default_language = _default_language(listed, build)

    reasons, links = pipeline.choose(list(listed), build)
    entries = {it: _joined(entry, it, links.get(it, {}), build) for it, entry in listed.items() if it not in reasons}
    dates = {it: Dated(entry.lastmod, "its sitemap") for it, entry in entries.items() if entry.lastmod}
    stem = options.filename.removesuffix(".xml") + "-merged"
    theirs = (*sitemaps, *passed_over)
    return conclude(
        adjust(entries, reasons, build),
        reasons,
        dates,
        build,
        filename=f"{stem}.xml",
        family=stem,
        flat=False,
        news=any(file.endswith("-news.xml") for file in sitemaps),
        superseded={build.places[0].url(name) for file in theirs for name in _with_siblings(file)},
    )


def _with_siblings(file: str) -> list[str]:
    return [file, f"{file}.gz", file.removesuffix("-index.xml") + ".xml"]


def _read_parts(folder: Path, sitemaps: list[str], build: Build) -> list[_Listing]:
    base = build.places[0].base
    listings: dict[str, _Listing] = {}
    strays: Counter[str] = Counter()
    for visit, entry in all_entries(Folder(folder, None), sitemaps):
        if urls.path_below(base, entry.loc) is None:
            strays[visit.sitemap.file] += 1
        elif earlier := listings.get(entry.loc):
            earlier.entry = _combined(earlier.entry, entry)
        else:
            listings[entry.loc] = _Listing(entry, posixpath.dirname(visit.location), visit.sitemap.is_ours)
    if not listings:
        raise SitemapError(
            f"{folder}: no sitemap in it lists a page below {base}. Build the parts first, for that address."
        )
    for file, count in strays.items():
        build.report(Code.PART_MISPLACED, file, f"{counted(count, 'address', 'addresses')} outside {base} left out")
    return [listings[loc] for loc in sorted(listings)]


def _combined(one: Entry, other: Entry) -> Entry:
    """A news sitemap, for one, repeats addresses."""
    names = ("changefreq", "priority", "alternates", "images", "videos", "news")
    filled = {name: getattr(other, name) for name in names if getattr(one, name) in (None, [], {})}
    return replace(one, **filled, lastmod=newest([one.lastmod, other.lastmod]))


def _candidate(listing: _Listing, part_has_pages: bool, build: Build) -> Candidate:
    place, entry = build.places[0], listing.entry
    path = urls.path_below(place.base, entry.loc) or ""
    # A share of one big site lists addresses from the site's top, wherever its own folder lies.
    file = place.file_at(entry.loc) or urls.served_file(posixpath.join(listing.part, path), place.has)
    links = {code: url for code, url in entry.alternates.items() if code != protocol.X_DEFAULT}
    page = Page(
        file or urls.files_for(path)[0],
        language=next((code for code, url in links.items() if url == entry.loc), None),
        translated=1.0 if listing.is_ours and links else None,
    )
    if file:
        candidate = read_page(page, place, build, Wanted(build.options.content_selector, paragraphs=True))
    else:
        # A part without any HTML is taken at its word.
        document = None if part_has_pages else Document(entry.loc, is_html=False)
        candidate = Candidate(page, place, entry.loc, Metadata(language=page.language), document)
    candidate.loc, candidate.included, candidate.vetted = entry.loc, True, listing.is_ours
    if candidate.document:
        candidate.document.alternates |= links
    candidate.metadata.alternates = {code: url for code, url in entry.alternates.items() if not build.place_of(url)}
    return candidate


def _default_language(listed: dict[Candidate, Entry], build: Build) -> str | None:
    """The home page's, though no part may list it; else what the parts themselves chose."""
    home = read_page(Page("index.html"), build.places[0], build, Wanted())
    chosen = (it.language for it, entry in listed.items() if entry.alternates.get(protocol.X_DEFAULT) == it.loc)
    return language_of_home([home, *listed], build) or next(chosen, None)


def _joined(entry: Entry, page: Candidate, links: Links, build: Build) -> Entry:
    lastmod = entry.lastmod and zoned(entry.lastmod, build.zone)
    page.metadata.priority, page.metadata.changefreq = entry.priority, entry.changefreq
    return replace(
        entry, loc=page.loc, lastmod=None if lastmod and is_future(lastmod, build.now) else lastmod, alternates=links
    )
