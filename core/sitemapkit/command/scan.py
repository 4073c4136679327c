"""The fourth adapter: any folder of HTML as a Site."""

import re
from collections.abc import Collection
from pathlib import Path

from sitemapkit.codes import Code
from sitemapkit.command.cores import map_on_cores
from sitemapkit.diagnostics import Diagnostic, SitemapError
from sitemapkit.folders import walk
from sitemapkit.model.page import Kind, Page, Reason, Site
from sitemapkit.pages.document import is_html
from sitemapkit.settings.options import Options

_SPHINX_OWN = re.compile(r"(?:^|/)(?:_static/|_modules/|(?:genindex(?:-[^/]+)?|\w+-modindex)(?:\.html|/index\.html)$)")
_SPHINX_SIGNS = ("searchindex.js", "objects.inv", "genindex.html", "_static")
_SEARCH = re.compile(r"((?:.*/)?)search(?:\.html|/index\.html)")
_LATER_PAGE = re.compile(r"(?:^|/)page/\d+(?:\.html|/index\.html)$")
# As Pelican numbers them: index2.html, tag/python2.html.
_NUMBERED = re.compile(r"((?:.*/)?(?:index|(?:tag|category|author)/[^/]*?))([1-9]\d*)\.html")


def scan(folder: Path, options: Options) -> Site:
    files = set(walk(folder))
    # In a built folder git knows when it was deployed, so it is asked only if the user says so.
    is_source = options.was_given("lastmod") and "git" in options.lastmod
    pages = [
        Page(
            file,
            sources=[folder.absolute() / file] if is_source else (),
            kind=_kind(file, files, folder),
            withheld=Reason.DRAFT if "drafts" in file.split("/")[:-1] else None,
            translated=None,
        )
        for file in sorted(files)
        if is_html(file, b"")
    ]
    if not pages and not options.include_files:
        raise SitemapError(f"{folder}: there is no HTML in it. Build the site first, and name its output folder.")
    caveat = Diagnostic(Code.HIDDEN_UNKNOWN, str(folder), "HTML alone can't reveal a page that its author hid")
    return Site(
        folder.absolute(), None, pages, "--base-url", html_only=True, diagnostics=[caveat], map_pages=map_on_cores
    )


def _kind(file: str, files: Collection[str], folder: Path) -> Kind:
    search = _SEARCH.fullmatch(file)
    if _SPHINX_OWN.search(file) or (search and any((folder / search[1] / sign).exists() for sign in _SPHINX_SIGNS)):
        return "utility"
    return "pagination" if _LATER_PAGE.search(file) or _continues_a_listing(file, files) else "page"


def _continues_a_listing(file: str, files: Collection[str]) -> bool:
    if not (numbered := _NUMBERED.fullmatch(file)):
        return False
    stem, number = numbered[1], int(numbered[2])
    return number > 1 and f"{stem}.html" in files and (number == 2 or f"{stem}{number - 1}.html" in files)
