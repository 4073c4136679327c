"""Sitemaps from entries that the caller makes."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import UTC
from pathlib import Path
from typing import Any

from sitemapkit import urls
from sitemapkit.diagnostics import Diagnostics
from sitemapkit.model.entry import Entry
from sitemapkit.model.result import Result
from sitemapkit.publishing.destination import Destination
from sitemapkit.publishing.publish import publish
from sitemapkit.settings import values
from sitemapkit.settings.options import Options
from sitemapkit.settings.rules import ruled
from sitemapkit.settings.validation import OptionsError

# The others concern pages, which `write` never sees.
_OPTIONS = (
    *("filename", "formats", "gzip", "max_urls", "max_bytes", "robots", "stylesheet"),
    *("indexnow_key", "timezone", "rules", "silence"),
)


def write(entries: Iterable[Entry], folder: str | os.PathLike[str], *, base_url: str, **options: Any) -> Result:
    """Stream entries, in the order given, into sitemaps in `folder`, which is served at `base_url`.

    The result has the files, the sitemaps' addresses and any notices, but no pages: none is kept.
    Raises SitemapError for a bad option or entry, and then leaves the folder as it was.
    """
    settings = Options(**options)
    problems = [f"{name}: `write` takes only {', '.join(_OPTIONS)}" for name in options if name not in _OPTIONS]
    try:
        base = values.base_url(base_url)
    except ValueError as error:
        problems.append(f"base_url: {error}")
    if problems:
        raise OptionsError(problems)
    to = Destination(
        Path(folder),
        base,
        settings.filename,
        settings.timezone or UTC,
        bool(settings.gzip),
        family=settings.filename.removesuffix(".xml"),
    )
    diagnostics = Diagnostics(settings.silence)
    result = publish(_ruled(entries, base, settings) if settings.rules else entries, to, settings, diagnostics)
    return replace(result, diagnostics=list(diagnostics))


def _ruled(entries: Iterable[Entry], base: str, options: Options) -> Iterator[Entry]:
    for entry in entries:
        path = urls.path_below(base, urls.absolute(entry.loc, base) or "") or ""
        yield replace(entry, **ruled(entry, options.rules, [path]))
