"""The first stage: reads each page's metadata and built file, and finds its address."""

import re
from urllib.parse import unquote

from sitemapkit.basics import urls
from sitemapkit.basics.moments import Moment, is_placeholder
from sitemapkit.html.content import Wanted
from sitemapkit.html.document import Document
from sitemapkit.html.files import Reading, read_file
from sitemapkit.html.theme import mark_themes
from sitemapkit.model.evidence import GENERATOR, ITS_SITEMAP, METADATA, Evidence, Fact
from sitemapkit.model.page import Page, Reason
from sitemapkit.plan.candidate import Candidate
from sitemapkit.plan.extra_pages import external_pages, further_files
from sitemapkit.plan.places import Place
from sitemapkit.settings.metadata import Metadata, read_metadata
from sitemapkit.settings.options import Options

_WHOLE_ADDRESS = re.compile(r"(?:https?:)?//[^/]", re.IGNORECASE)
_FILE_PATH = Evidence("file path")
_NOT_READ = (Reason.NOT_BUILT, Reason.COPIED, Reason.OTHER_VERSION)
_EXTERNAL = Document("", is_html=False)


def read_pages(places: list[Place], options: Options, *, with_text: bool) -> list[Candidate]:
    """Read every page of every place, and then those that the options add. Their text takes much memory."""
    pages = [(page, place) for place in places for page in place.site.pages]
    pages += [(page, place) for place in places for page in further_files(place, places, options)]
    metadata = [read_metadata(page.metadata) for page, _ in pages]
    wanted = Wanted(
        options.content_selector,
        options.images,
        options.videos,
        fingerprint=bool(options.ledger),
        paragraphs=_may_have_copies(places, metadata),
        text=with_text,
    )
    readings = [_reading(page, place, wanted) for page, place in pages if _has_file(page)]
    built = list(places[0].site.map_pages(read_file, readings))
    mark_themes(zip(readings, built, strict=True))
    documents = iter(built)
    candidates = []
    for (page, place), typed in zip(pages, metadata, strict=True):
        document = _EXTERNAL if page.is_external else None
        if _has_file(page):
            document = next(documents)
        candidates.append(_candidate(page, place, typed, document))
    return candidates + _external(candidates, places, options)


def _external(built: list[Candidate], places: list[Place], options: Options) -> list[Candidate]:
    """Return the pages of `extra_urls`. That option never restores a built page that is left out."""
    pages = list(external_pages(places, options))
    known = {urls.page_key(page.loc) for page in built if page.document} if pages else set()
    external = [_candidate(page, place, read_metadata({}), _EXTERNAL) for page, place in pages]
    return [page for page in external if "?" in page.loc or urls.page_key(page.loc) not in known]


def _may_have_copies(places: list[Place], metadata: list[Metadata]) -> bool:
    """Paragraphs are needed only to compare translations, which most sites lack."""
    site = places[0].site
    if site.html_only or site.subsites or any(page.language for page in site.pages):
        return True
    return any(typed.language or typed.alternates for typed in metadata)


def _has_file(page: Page) -> bool:
    return not page.is_external and page.withheld not in _NOT_READ


def _reading(page: Page, place: Place, wanted: Wanted) -> Reading:
    if page.entry:
        wanted = wanted._replace(images=False, videos=False, text=False)
    elif page.kind in ("listing", "pagination"):
        # A listing's media belong to its members.
        wanted = wanted._replace(images=False, videos=False)
    elif page.members and page.kind == "page":
        wanted = wanted._replace(text=True)
    if page.template:
        wanted = wanted._replace(whole_body=True)
    return place.reading(page.file, wanted)


def _candidate(page: Page, place: Place, metadata: Metadata, document: Document | None) -> Candidate:
    language = None
    if page.language:
        language = Fact(page.language, GENERATOR)
    elif metadata.language:
        language = Fact(metadata.language, METADATA)
    loc, address_evidence = _address(page, place)
    return Candidate(
        page,
        metadata,
        document,
        place,
        loc,
        address_evidence,
        kind=page.kind,
        stated_language=language,
        published=_stated_date(page.published, metadata.published),
        modified=_stated_date(page.modified, metadata.modified),
    )


def _stated_date(by_generator: Moment | None, by_author: Moment | None) -> Fact[Moment] | None:
    for moment, evidence in ((by_generator, GENERATOR), (by_author, METADATA)):
        if moment and not is_placeholder(moment):
            return Fact(moment, evidence)
    return None


def _address(page: Page, place: Place) -> Fact[str]:
    """Return the page's address: by its sitemap, by its generator, or else by its file."""
    if page.entry:
        return Fact(page.entry.loc, ITS_SITEMAP)
    if page.address is not None and (url := _generators_address(page.address, page.file, place)):
        return Fact(url, GENERATOR)
    folder = urls.without_index(page.file)
    # A folder with both kinds of index file serves only the first.
    is_served = folder == page.file or page.file.endswith(".html") or urls.served_file(folder, place.has) == page.file
    return Fact(place.url(folder if is_served else page.file), _FILE_PATH)


def _generators_address(address: str, file: str, place: Place) -> str | None:
    """Return the generator's own address for a page, encoded or not, unless that misses the built file."""
    path = address.removeprefix("./").lstrip("/")
    if _WHOLE_ADDRESS.match(address) and (url := urls.absolute(address, place.base)):
        below = urls.path_below(urls.schemeless(place.generators_base or place.base), urls.schemeless(url))
        if below is None:
            return url
        path = below
    if file in urls.files_for(path):
        return place.url(path)
    if file in urls.files_for(unquote(path)):
        return urls.absolute(place.base + path)
    return None
