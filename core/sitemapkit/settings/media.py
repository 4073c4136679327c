"""The fields of an image and of a video, and how each is read."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from sitemapkit.basics import protocol, values

Readers = Mapping[str, Callable[[Any], Any]]


def _relationship(value: Any, default: str | None) -> tuple[str, list[str]]:
    """`allow US CA`, `{deny: [tv]}` or `{relationship: deny, countries: US}`."""
    value = values.structured(value)
    if isinstance(value, Mapping):
        value = [part for name, listed in value.items() for part in (_if_relationship(name), *values.items(listed))]
    # `values.language` rescues Norway, which YAML reads as false.
    typed = " ".join(values.language(part) for part in values.items(value))
    words = re.findall(r"\w+", typed.lower())
    stated = [word for word in words if word in protocol.RELATIONSHIPS] or [default]
    names = [word for word in words if word not in protocol.RELATIONSHIPS]
    if len(stated) > 1 or not stated[0] or not names:
        raise ValueError(f"{typed!r} must be `allow` or `deny`, then a list")
    return stated[0], names


def _if_relationship(name: Any) -> str | None:
    return values.key(name) if values.key(name) in protocol.RELATIONSHIPS else None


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
