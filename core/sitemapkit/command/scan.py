"""The fourth adapter: any folder of HTML as a Site."""

from pathlib import Path

from sitemapkit.codes import Code
from sitemapkit.command.cores import map_on_cores
from sitemapkit.diagnostics import Diagnostic, SitemapError
from sitemapkit.folders import walk
from sitemapkit.model.page import Site
from sitemapkit.pages.document import is_html
from sitemapkit.pages.guessing import guess_page
from sitemapkit.settings.options import Options


def scan(folder: Path, options: Options) -> Site:
    files = set(walk(folder))
    pages = [guess_page(file, files, folder) for file in sorted(files) if is_html(file, b"")]
    # In a built folder git knows when it was deployed, so it is asked only if the user says so.
    if options.was_given("lastmod") and "git" in options.lastmod:
        for page in pages:
            page.sources = [folder.absolute() / page.file]
    if not pages and not options.include_files:
        raise SitemapError(f"{folder}: there is no HTML in it. Build the site first, and name its output folder.")
    caveat = Diagnostic(Code.HIDDEN_UNKNOWN, str(folder), "HTML alone can't reveal a page that its author hid")
    return Site(
        folder.absolute(), None, pages, "--base-url", html_only=True, diagnostics=[caveat], map_pages=map_on_cores
    )
