"""Any folder of HTML as a Site."""

from pathlib import Path

from sitemapkit.basics import codes
from sitemapkit.basics.diagnostics import Diagnostic, SitemapError
from sitemapkit.basics.disk import walk
from sitemapkit.html.document import is_html
from sitemapkit.model.page import Site
from sitemapkit.settings.options import Options
from sitemapkit.sources.guessing import guess_page


def read_folder(folder: Path, options: Options) -> Site:
    """Return a site with a page for each HTML file in `folder`."""
    files = set(walk(folder))
    pages = [guess_page(file, files, folder) for file in sorted(files) if is_html(file)]
    if not pages and not options.include_files:
        raise SitemapError(f"{folder}: there is no HTML in it. Build the site first, and name its output folder.")
    caveat = Diagnostic(codes.HIDDEN_UNKNOWN, str(folder), "HTML alone can't reveal a page that its author hid")
    return Site(folder.absolute(), None, pages, "--base-url", html_only=True, diagnostics=[caveat])
