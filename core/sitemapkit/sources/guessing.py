"""What a file's name shows of a page, where no generator is there to ask."""

import posixpath
import re
from collections.abc import Collection
from pathlib import Path

from sitemapkit.basics import urls
from sitemapkit.basics.disk import walk
from sitemapkit.html.content import Wanted
from sitemapkit.html.document import is_html, read_document
from sitemapkit.model.page import Kind, Page, Reason

_SPHINX_OWN = re.compile(r"(?:^|/)(?:_static/|_modules/|(?:genindex(?:-[^/]+)?|\w+-modindex)(?:\.html|/index\.html)$)")
_SPHINX_SIGNS = ("searchindex.js", "objects.inv", "genindex.html", "_static")
_SEARCH = re.compile(r"((?:.*/)?)search(?:\.html|/index\.html)")
_LATER_PAGE = re.compile(r"(?:^|/)page/\d+(?:\.html|/index\.html)$")
# As Pelican numbers them: index2.html, tag/python2.html.
_NUMBERED = re.compile(r"((?:.*/)?(?:index|(?:tag|category|author)/[^/]*?))([1-9]\d*)\.html")


def guess_page(file: str, files: Collection[str], folder: Path) -> Page:
    """Return the page for one of the `files` that `folder` holds."""
    withheld = Reason.DRAFT if _is_draft(file, folder) else None
    return Page(file, kind=_kind(file, files, folder), withheld=withheld, translated=None)


def _is_draft(file: str, folder: Path) -> bool:
    """Tell whether a file lies among drafts. A folder of that name with only an index is a page about drafts."""
    if "drafts" not in file.split("/")[:-1]:
        return False
    if posixpath.basename(urls.without_index(file).rstrip("/")) != "drafts":
        return True
    return sum(map(is_html, walk((folder / file).parent))) > 1


def _kind(file: str, files: Collection[str], folder: Path) -> Kind:
    search = _SEARCH.fullmatch(file)
    is_sphinx_search = search and any((folder / search[1] / sign).exists() for sign in _SPHINX_SIGNS)
    if is_sphinx_search or _SPHINX_OWN.search(file):
        return "utility"
    return "pagination" if _LATER_PAGE.search(file) or _continues_a_listing(file, files, folder) else "page"


def _continues_a_listing(file: str, files: Collection[str], folder: Path) -> bool:
    if not (numbered := _NUMBERED.fullmatch(file)):
        return False
    stem, number = numbered[1], int(numbered[2])
    first = f"{stem}.html"
    if number == 1 or first not in files or (number > 2 and f"{stem}{number - 1}.html" not in files):
        return False
    # tag/python2.html may be a tag of its own, whose title then differs.
    return stem.endswith("index") or _title(folder / file) == _title(folder / first)


def _title(path: Path) -> str | None:
    return read_document(path.read_bytes(), "", Wanted()).title
