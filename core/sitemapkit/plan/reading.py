"""The first stage: reads each page's metadata and built file, and finds its address."""

from collections.abc import Iterator
from urllib.parse import unquote

from sitemapkit.basics import filenames, urls
from sitemapkit.basics.disk import walk
from sitemapkit.basics.filenames import Names
from sitemapkit.basics.moments import Moment, is_placeholder
from sitemapkit.history.workspace import Workspace
from sitemapkit.html.content import Wanted
from sitemapkit.html.document import Document, is_html
from sitemapkit.html.files import Reading, read_file
from sitemapkit.model.evidence import GENERATOR, ITS_SITEMAP, METADATA, Evidence, Fact
from sitemapkit.model.page import Page, Reason, Site
from sitemapkit.plan.asking_git import project_root
from sitemapkit.plan.candidate import Candidate
from sitemapkit.plan.places import Place, place_of
from sitemapkit.settings.metadata import read_metadata
from sitemapkit.settings.options import Options

_FILE_PATH = Evidence("file path")
_EXTERNAL = Document("", is_html=False)


def read_pages(places: list[Place], options: Options) -> list[Candidate]:
    """Read every page of every place, and each further file that `include_files` names."""
    pages = [(page, place) for place in places for page in place.site.pages]
    if options.include_files:
        pages += [(page, place) for place in places for page in _included_files(place, places, options)]
    wanted = Wanted(options.content_selector, options.images, options.videos, fingerprint=bool(options.ledger))
    wanted = wanted._replace(text=_may_be_traced(places[0].site, options))
    readings = [_reading(page, place, wanted) for page, place in pages if _has_file(page)]
    documents = iter(list(places[0].site.map_pages(read_file, readings)))
    candidates = []
    for page, place in pages:
        document = _EXTERNAL if page.is_external else None
        if _has_file(page):
            document = next(documents)
        candidates.append(_candidate(page, place, document))
    return candidates


def _may_be_traced(site: Site, options: Options) -> bool:
    """The text of every page takes much memory, so it is kept only if there is a repository to look for it in."""
    return "git" in options.lastmod and project_root(site, Workspace(site.export)) is not None


def _has_file(page: Page) -> bool:
    return not page.is_external and page.withheld is not Reason.NOT_BUILT


def _reading(page: Page, place: Place, wanted: Wanted) -> Reading:
    if page.entry:
        wanted = wanted._replace(images=False, videos=False, text=False)
    elif page.members and page.kind == "page":
        wanted = wanted._replace(text=True)
    if page.template:
        wanted = wanted._replace(whole_body=True)
    if page.translated is None or page.entry:
        wanted = wanted._replace(paragraphs=True)
    return Reading(place.path(page.file), place.url(page.file), wanted)


def _candidate(page: Page, place: Place, document: Document | None) -> Candidate:
    metadata = read_metadata(page.metadata)
    language = None
    if page.language:
        language = Fact(page.language, GENERATOR)
    elif metadata.language:
        language = Fact(metadata.language, METADATA)
    return Candidate(
        page,
        metadata,
        document,
        place,
        address=_address(page, place),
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
    """Return the generator's own address for the page, encoded or not, unless that misses the built file."""
    if page.entry:
        return Fact(page.entry.loc, ITS_SITEMAP)
    if page.address is not None:
        path = page.address.removeprefix("./").lstrip("/")
        if page.file in urls.files_for(path):
            return Fact(place.url(path), GENERATOR)
        if page.file in urls.files_for(unquote(path)) and (url := urls.absolute(place.base + path)):
            return Fact(url, GENERATOR)
    folder = urls.without_index(page.file)
    # A folder with both kinds of index file serves only the first.
    is_served = folder == page.file or page.file.endswith(".html") or urls.served_file(folder, place.has) == page.file
    return Fact(place.url(folder if is_served else page.file), _FILE_PATH)


def _included_files(place: Place, places: list[Place], options: Options) -> Iterator[Page]:
    site = place.site
    sources = {file: source for source, file in site.assets.items()}
    subsites = [other.site.folder for other in places if site.folder in other.site.folder.parents]
    subsite_folders = tuple(f"{folder.relative_to(site.folder).as_posix()}/" for folder in subsites)
    files = set(sources)
    for file in walk(site.folder):
        # HTML that no source accounts for may be a page that has since been hidden or deleted.
        if not is_html(file) and not file.startswith(subsite_folders):
            files.add(file)
    for file in sorted(files - {page.file for page in site.pages}):
        url = place.url(file)
        if place_of(url, places, options) is not place or _is_for_crawlers(file, options):
            continue
        if options.include_files.match([urls.path_below(place.sitemap_base, url) or file]):
            yield Page(file, sources=[sources[file]] if file in sources else ())


def _is_for_crawlers(file: str, options: Options) -> bool:
    """Tell whether a file is a sitemap or the like, which the last build may have left."""
    name = file.rpartition("/")[2]
    if name in (filenames.ROBOTS, filenames.key_file(options.indexnow_key or "")):
        return True
    return any(Names.of(filename).includes(name) for filename in (filenames.DEFAULT, options.filename))
