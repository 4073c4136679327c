"""The fields of an image and of a video, and how each is read."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from sitemapkit.basics import protocol, values

Readers = Mapping[str, Callable[[Any], Any]]


def _relationship(value: Any, default: str | None) -> tuple[str, list[str]]:
    """Read `allow US CA`, `{deny: [tv]}` or `{relationship: deny, countries: US}` as a relationship and names."""
    # `values.language` rescues Norway, which YAML reads as false.
    typed = " ".join(map(values.language, _flattened(values.structured(value))))
    words = re.findall(r"\w+", typed.lower())
    stated = [word for word in words if word in protocol.RELATIONSHIPS] or [default]
    names = [word for word in words if word not in protocol.RELATIONSHIPS]
    if len(stated) > 1 or not stated[0] or not names:
        raise ValueError(f"{typed!r} must be `allow` or `deny`, then a list")
    return stated[0], names


def _flattened(value: Any) -> list[Any]:
    """Return the items of a list, or of a mapping's values. A key counts only if it is a relationship."""
    if not isinstance(value, Mapping):
        return values.items(value)
    parts: list[Any] = []
    for name, listed in value.items():
        if values.key(name) in protocol.RELATIONSHIPS:
            parts.append(name)
        parts += values.items(listed)
    return parts


def restriction(value: Any) -> str:
    relationship, countries = _relationship(value, default=None)
    if wrong := [country for country in countries if not re.fullmatch("[a-z]{2}", country)]:
        raise ValueError(f"{wrong[0]!r} is not a two-letter country code")
    return " ".join([relationship, *map(str.upper, countries)])


def platform(value: Any) -> str:
    relationship, names = _relationship(value, default="allow")
    return " ".join([relationship, *(values.choice(name, protocol.PLATFORMS) for name in names)])


IMAGE_FIELDS: Readers = {
    "url": values.word,
    "title": values.text,
    "caption": values.text,
    "license": values.word,
    "geo_location": values.text,
}

VIDEO_FIELDS: Readers = {
    **dict.fromkeys(protocol.VIDEO_ADDRESSES, values.word),
    **dict.fromkeys(protocol.VIDEO_TEXT_LIMITS, values.text),
    **dict.fromkeys(("expiration_date", "publication_date"), values.moment),
    **dict.fromkeys(("family_friendly", "requires_subscription", "live"), values.flag),
    "duration": values.duration,
    "rating": partial(values.number, most=protocol.MAX_VIDEO_RATING),
    "view_count": values.whole,
    "tag": lambda value: [values.text(tag) for tag in values.items(value)],
    "restriction": restriction,
    "platform": platform,
}


def image_list(value: Any) -> list[Any]:
    """Read images, each an address or a mapping of its fields."""
    return _records(value, IMAGE_FIELDS) or values.items(value, r"\n|[,;]\s+|\s+(?=https?://|[/{])")


def video_list(value: Any) -> list[Any]:
    """Read videos, each an address or a mapping of its fields."""
    return _records(value, VIDEO_FIELDS) or values.items(value, r"\s*[,;]?\s+")


def _records(value: Any, readers: Readers) -> list[Any]:
    """Read a list of mappings that reST or Pelican has flattened into text.

    An item starts at a dash, or at a field that the item before already has.
    """
    value = values.structured(value)
    if isinstance(value, list) and all(isinstance(line, str) for line in value):
        value = "\n".join(value)
    if not isinstance(value, str):
        return []
    names = "|".join(name.replace("_", "[_ -]") for name in readers)
    # After a line's start or a separator, any word is a key, so that a mistyped one is reported.
    key = rf"(?:(?:^|\n)[ \t\[]*(-[ \t]+|\{{\s*)?([\w-]+)|(?:[,;}}]\s*|\s+)(-\s+|\{{)?({names})):(?!//)"
    start, *parts = re.split(key, value.strip(), flags=re.IGNORECASE)
    records: list[Any] = values.items(start.strip("[- \n"), r"\s*[,;]?\s+(?:-\s+)?") if parts else []
    for number in range(0, len(parts), 5):
        dash, line_key, inline_dash, inline_key, text = parts[number : number + 5]
        name = values.key(line_key or inline_key)
        if dash or inline_dash or number == 0 or name in records[-1]:
            records.append({})
        records[-1][name] = text.strip().rstrip(",;}]")
    return records
