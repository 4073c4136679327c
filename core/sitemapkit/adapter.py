"""All that a generator's plugin may import beyond the public names."""

from dataclasses import replace
from datetime import UTC, datetime

from sitemapkit.basics import codes, filenames, languages, read_the_docs, values
from sitemapkit.basics.diagnostics import Diagnostic, shown
from sitemapkit.basics.disk import ensure_writable, read_if_present, reading, replace_file, walk
from sitemapkit.model.page import Export, Kind, Site
from sitemapkit.plan.preflight import refuse_bad_settings
from sitemapkit.settings.options import Options, layered, names_for
from sitemapkit.settings.spelling import as_served

__all__ = [
    "Diagnostic",
    "Export",
    "Kind",
    "as_served",
    "check_settings",
    "codes",
    "filenames",
    "languages",
    "layered",
    "names_for",
    "read_if_present",
    "read_the_docs",
    "replace_file",
    "shown",
    "values",
    "walk",
]


def check_settings(site: Site, options: Options, *, expects_subsites: bool = False) -> None:
    """Raise SitemapError for a setting that would fail later. Call it before the build, on a site without pages."""
    if not options.enabled:
        return
    if expects_subsites:
        # The default language then need not be among `languages`.
        site = replace(site, language=None)
    with reading():
        refuse_bad_settings(site, options, datetime.now(UTC))
    if options.report:
        ensure_writable(options.report)
