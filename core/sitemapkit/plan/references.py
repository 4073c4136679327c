"""Resolves the addresses of media as the generator resolves its own links."""

import os
import re
from pathlib import Path
from urllib.parse import unquote

from sitemapkit.basics import codes, urls
from sitemapkit.plan.candidate import Candidate
from sitemapkit.plan.context import Context
from sitemapkit.plan.notes import Note


def is_usable(url: str, context: Context) -> bool:
    return not context.is_dead(url) and not context.blocking_rule(url)


def in_content(reference: str, page: Candidate, context: Context) -> str | None:
    """As a browser reads it, or else as its author meant it: generators leave some links unresolved."""
    url = urls.absolute(reference, page.html.base)
    if url and context.is_dead(url):
        url = _of_asset(reference, page, context)
        return url if url and is_usable(url, context) else None
    return url if url and not context.blocking_rule(url) else None


def in_metadata(reference: str, key: str, page: Candidate, context: Context, notes: list[Note]) -> str | None:
    """A source file's path first, else an address relative to the page."""
    url = _of_asset(reference, page, context) or urls.absolute(reference, page.html.base)
    if not url or context.is_dead(url):
        notes.append(Note(codes.MEDIA_MISSING, page, f"{key}: {reference} is neither in the built site nor on another"))
        return None
    return url if not context.blocking_rule(url) else None


def _of_asset(reference: str, page: Candidate, context: Context) -> str | None:
    site = page.place.site
    if not page.page.sources or site.source_folder is None or re.match(r"(\w+:)?//", reference):
        return None
    path = re.sub(f"^(?:{site.link_marker})", "", reference) if site.link_marker else reference
    folder = site.source_folder if path.startswith("/") else page.page.sources[0].parent
    for name in (path, unquote(re.split("[?#]", path)[0])):
        source = Path(os.path.normpath(folder / name.lstrip("/")))
        # Subsites share the main site's static files.
        for place in (page.place, context.places[0]):
            if file := place.site.assets.get(source):
                return place.url(file)
    return None
