"""`merge`: the parts' entries go through the same selection and linking as a build's pages."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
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
from sitemapkit.diagnostics import SitemapError
from sitemapkit.folders import is_within, walk
from sitemapkit.merging.listings import Listing, read_listings
from sitemapkit.merging.parts import find_parts
from sitemapkit.model.entry import Entry
from sitemapkit.model.page import Page, Site
from sitemapkit.model.result import Result
from sitemapkit.moments import is_future, zoned
from sitemapkit.pages.content import Wanted
from sitemapkit.pages.document import Document, is_html
from sitemapkit.pages.guessing import guess_page
from sitemapkit.settings.metadata import Metadata
from sitemapkit.settings.options import Options


def merge(
    folder: Path, options: Options, versions: Collection[str], progress: Callable[[Sequence[Any]], Iterable[Any]]
) -> Result:
    build = pipeline.start(Site(folder.absolute(), None, (), "--base-url", html_only=True), options)
    files = set(walk(folder))
    sitemaps, passed_over = find_parts(folder, files, versions)
    listings = read_listings(folder, sitemaps, build)
    with_pages = {str(above) for file in files if is_html(file, b"") for above in PurePosixPath(file).parents}
    listed = {_candidate(it, files, with_pages, build): it.entry for it in progress(listings)}
    build.site.default_language = _default_language(listed, build)

    reasons, links = pipeline.choose(list(listed), build)
    entries = {it: _joined(entry, it, links.get(it, {}), build) for it, entry in listed.items() if it not in reasons}
    if not entries:
        why = f" (left out: {', '.join(sorted(set(reasons.values())))})" if reasons else ""
        raise SitemapError(
            f"{folder}: no sitemap in it gives a page to list below {build.places[0].base}{why}. "
            "Build the parts first, for the addresses at which they are served."
        )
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


def _candidate(listing: Listing, files: Collection[str], with_pages: Collection[str], build: Build) -> Candidate:
    place, entry = build.places[0], listing.entry
    links = {code: url for code, url in entry.alternates.items() if code != protocol.X_DEFAULT}
    file = place.file_at(entry.loc)
    if file and file not in files and not is_within(place.site.folder / file, place.site.folder):
        file = None
    page = _page(file or urls.files_for(urls.path_below(place.base, entry.loc) or "")[0], listing, files, build)
    page.language = next((code for code, url in links.items() if url == entry.loc), None)
    if file:
        candidate = read_page(page, place, build, Wanted(build.options.content_selector, paragraphs=True))
    else:
        # A part without any HTML is taken at its word.
        document = None if (listing.part or ".") in with_pages else Document(entry.loc, is_html=False)
        candidate = Candidate(page, place, entry.loc, Metadata(language=page.language), document)
    candidate.loc, candidate.included = entry.loc, True
    if candidate.document:
        candidate.document.alternates |= links
    candidate.metadata.alternates = {code: url for code, url in entry.alternates.items() if not build.place_of(url)}
    return candidate


def _page(file: str, listing: Listing, files: Collection[str], build: Build) -> Page:
    """Our own build has already judged its pages, and knew more about them."""
    if listing.is_ours or file not in files:
        return Page(file, trust_canonical=False, translated=1.0 if listing.entry.alternates else None)
    return guess_page(file, files, build.site.folder)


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
