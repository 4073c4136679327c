"""The first stage: reads each page's metadata and built file, and finds its address."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from sys import intern
from urllib.parse import unquote

from sitemapkit import urls
from sitemapkit.building.build import Build, Candidate
from sitemapkit.building.places import Place
from sitemapkit.codes import Code
from sitemapkit.folders import walk
from sitemapkit.model.page import Page
from sitemapkit.pages.content import Wanted
from sitemapkit.pages.document import Document, is_html
from sitemapkit.pages.files import Reading, read_file
from sitemapkit.settings.metadata import Metadata, read_metadata


def survey(build: Build) -> list[Candidate]:
    options = build.options
    wanted = Wanted(options.content_selector, options.images, options.videos, fingerprint=bool(options.ledger))
    pages = [(page, place) for place in build.places for page in place.site.pages]
    documents = build.site.map_pages(read_file, [_reading(page, place, wanted) for page, place in pages])
    candidates = [_candidate(*pair, document, build) for pair, document in zip(pages, documents, strict=True)]
    if options.include_files:
        candidates += _included(candidates, build, wanted)
    return candidates


def read_page(page: Page, place: Place, build: Build, wanted: Wanted) -> Candidate:
    return _candidate(page, place, read_file(_reading(page, place, wanted)), build)


def _reading(page: Page, place: Place, wanted: Wanted) -> Reading:
    wanted = wanted._replace(paragraphs=True) if page.translated is None else wanted
    return Reading(place.path(page.file), place.url(page.file), wanted)


def _candidate(page: Page, place: Place, document: Document | None, build: Build) -> Candidate:
    if document:
        # An address recurs in each of its translations, and one copy of it saves a fifth of all memory.
        document.alternates = {intern(code): intern(url) for code, url in document.alternates.items()}
        document.canonical = document.canonical and intern(document.canonical)
    candidate = Candidate(page, place, intern(_address(page, place)), Metadata(), document)
    known = {"published": page.published, "modified": page.modified, "language": page.language}
    candidate.metadata = read_metadata(
        page.metadata, partial(_complain, candidate, build), {name: value for name, value in known.items() if value}
    )
    return candidate


def _complain(candidate: Candidate, build: Build, key: str, problem: str) -> None:
    build.report(Code.BAD_METADATA, candidate, f"{key}: {problem}")


def _address(page: Page, place: Place) -> str:
    """The generator's own address for the page, encoded or not, unless that misses the built file."""
    if page.address is not None:
        address = page.address.removeprefix("./").lstrip("/")
        if page.file in urls.files_for(address):
            return place.url(address)
        if page.file in urls.files_for(unquote(address)) and (url := urls.absolute(place.base + address)):
            return url
    return place.url(urls.without_index(page.file))


def _included(pages: list[Candidate], build: Build, wanted: Wanted) -> Iterator[Candidate]:
    known = {(candidate.place, candidate.page.file) for candidate in pages}
    for place in build.places:
        sources = {file: source for source, file in place.site.assets.items()}
        inner = (it.site.folder for it in build.places if place.site.folder in it.site.folder.parents)
        nested = tuple(f"{folder.relative_to(place.site.folder).as_posix()}/" for folder in inner)
        # HTML that no source accounts for may be a page that has since been hidden or deleted.
        others = (file for file in walk(place.site.folder) if not is_html(file, b"") and not file.startswith(nested))
        for file in sorted({*sources, *others}):
            url = place.url(file)
            is_new = (place, file) not in known and build.place_of(url) is place and not _is_plumbing(file, build)
            if is_new and build.options.include_files.match([urls.path_below(place.owner.base, url) or file]):
                page = Page(file, sources=[sources[file]] if file in sources else ())
                yield replace(read_page(page, place, build, wanted), included=True)


def _is_plumbing(file: str, build: Build) -> bool:
    """Files for crawlers, which the last build may have left."""
    name = file.rpartition("/")[2]
    stems = ("sitemap", build.options.filename.removesuffix(".xml"))
    is_sitemap = name.startswith(stems) and name.endswith((".xml", ".gz", ".txt", ".atom", ".css"))
    return is_sitemap or name in ("robots.txt", f"{build.options.indexnow_key}.txt")
