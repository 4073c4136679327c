"""Dates and videos from a page's JSON-LD."""

import json
from collections.abc import Iterator
from typing import Any

from sitemapkit.basics import values
from sitemapkit.basics.moments import Moment
from sitemapkit.settings.media import VIDEO_FIELDS

Thing = dict[str, Any]

_PAGE_TYPES = ("Article", "Posting", "Page", "Recipe", "HowTo", "Report")
_VIDEO_PROPERTIES = {
    "thumbnail": "thumbnail",
    "thumbnailUrl": "thumbnail",
    "name": "title",
    "description": "description",
    "contentUrl": "content",
    "embedUrl": "player",
    "duration": "duration",
    "expires": "expiration_date",
    "uploadDate": "publication_date",
    "isFamilyFriendly": "family_friendly",
}


def things(script: str) -> list[Thing]:
    """Every typed object, outermost first. Broken JSON has none, as for crawlers."""
    try:
        return list(_walk(json.loads(script, strict=False)))
    except (ValueError, RecursionError):
        return []


def _walk(value: Any) -> Iterator[Thing]:
    if isinstance(value, dict):
        if "@type" in value:
            yield value
        # Lists of items describe other pages.
        value = [inner for name, inner in value.items() if name not in ("itemListElement", "blogPost")]
    for inner in value if isinstance(value, list) else ():
        yield from _walk(inner)


def _is_a(thing: Thing, suffixes: tuple[str, ...]) -> bool:
    return any(str(name).endswith(suffixes) for name in values.items(thing["@type"]))


def page_date(found: list[Thing], name: str) -> Moment | None:
    typed = next((thing[name] for thing in found if name in thing and _is_a(thing, _PAGE_TYPES)), None)
    return None if typed is None else values.optional(values.moment, typed)


def videos(found: list[Thing]) -> list[dict[str, Any]]:
    return [dict(_video_fields(thing)) for thing in found if _is_a(thing, ("VideoObject",))]


def _video_fields(thing: Thing) -> Iterator[tuple[str, Any]]:
    for name, field in _VIDEO_PROPERTIES.items():
        typed = thing.get(name)
        typed = typed[0] if isinstance(typed, list) and typed else typed
        typed = typed.get("url") or typed.get("contentUrl") if isinstance(typed, dict) else typed
        if (value := values.optional(VIDEO_FIELDS[field], typed)) is not None:
            yield field, value
