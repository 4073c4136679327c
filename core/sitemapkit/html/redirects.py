"""Tells a page that only leads elsewhere from one that reloads itself, or that has a script which may move on."""

import re
from typing import NamedTuple

from sitemapkit.basics import urls
from sitemapkit.html.content import Content
from sitemapkit.model.evidence import Evidence

_REFRESH = re.compile(r"""\s*[\d.]+\s*[;,\s]\s*(?:url\s*=?\s*)?['"]?([^'"]*)""", re.IGNORECASE)
_SCRIPT = re.compile(rb"<script\b[^>]*>(.*?)</script", re.IGNORECASE | re.DOTALL)
_NAVIGATION = re.compile(
    r"""(?:(?<![\w.$])|\b(?:window|document|self|top)\.)location(?:(?:\.href)?\s*=(?!=)|\.(?:replace|assign)\s*\()"""
    r"""\s*(?:["'`]([^"'`]*))?"""
)
_CONDITION = re.compile(r"\b(?:if|switch|function)\b|=>|&&|\|\||\s\?\s")
# These wrappers always run.
_DELAY = re.compile(r"(?:setTimeout\s*\(|onload\s*=|\A\s*\()\s*(?:function\s*\(\s*\)|\(\s*\)\s*=>)")


class Refresh(NamedTuple):
    target: str
    is_for_no_script: bool  # only browsers without scripts follow it


def refresh_target(content: str, base: str) -> str | None:
    """Return where the `content` of a meta refresh leads, if it names an address."""
    found = _REFRESH.match(content)
    if not found or not found[1].strip():
        return None
    return urls.absolute(found[1], base) or found[1]


def find_redirect(refresh: Refresh | None, data: bytes, content: Content, url: str, base: str) -> Evidence | None:
    """Return how the page at `url` leads to another, or None if it is a page of its own."""
    if refresh and urls.is_same_page(refresh.target, url):
        refresh = None
    if refresh and (not refresh.is_for_no_script or content.is_blank):
        return Evidence("meta refresh", refresh.target)
    if not content.is_short or b"location" not in data:
        return None
    for script in _SCRIPT.findall(data):
        code = script.decode("utf-8", "replace")
        if refresh and _NAVIGATION.search(code):
            return Evidence("meta refresh", refresh.target)
        if target := _unconditional_target(code, url, base):
            return Evidence("script", target)
    return None


def _unconditional_target(code: str, url: str, base: str) -> str | None:
    """Return where a script always sends the reader, unless that is the same page."""
    navigation = _NAVIGATION.search(code)
    if navigation is None or _CONDITION.search(_DELAY.sub("", code[: navigation.start()])):
        return None
    target = urls.absolute(navigation[1], base) if navigation[1] else None
    if target is None:
        return "an address that a script computes"
    return None if urls.is_same_page(target, url) else target
