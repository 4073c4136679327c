"""Reads from the one host that the user named, at a polite rate."""

import re
import time
from email.utils import parsedate_to_datetime
from functools import cached_property
from http import HTTPStatus

from sitemapkit import urls
from sitemapkit.diagnostics import RequestError, SitemapError
from sitemapkit.formats.robots import Robots
from sitemapkit.network import Client
from sitemapkit.reading import limits
from sitemapkit.reading.limits import LimitError
from sitemapkit.reading.parser import is_web_page
from sitemapkit.reading.source import USUAL_NAMES, Fetched, Source, news_beside
from sitemapkit.settings import values

_GONE = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)


class Web(Source):
    """Locations are URLs on the named host. With `base`, it serves a copy of the site at that address."""

    max_files = limits.MAX_REMOTE_FILES

    def __init__(self, target: str, base: str | None) -> None:
        if not (url := urls.absolute(target)):
            raise SitemapError(f"{target}: this is not a web address, such as https://example.org/sitemap.xml.")
        folder, _, name = url.partition("?")[0].rpartition("/")
        self._named = url if "." in name or "?" in url else None
        self._folder = f"{folder}/" if self._named else url.rstrip("/") + "/"
        self._copy_of = base
        self.base = base or self._folder
        self._client = Client()
        self._deadline = time.monotonic() + limits.TOTAL_SECONDS
        self._ready = 0.0
        self._probed: dict[str, Fetched] = {}

    def tops(self) -> list[str]:
        if self._named:
            return [self._named]
        named = (self.locate(url, "") for url in Robots(self.robots()).sitemaps)
        if announced := [url for url in named if url and _schemeless(url).startswith(_schemeless(self._folder))]:
            return announced
        if usual := next(filter(self._probe, USUAL_NAMES), None):
            return [self._folder + name for name in (usual, *filter(self._probe, [news_beside(usual)]))]
        return []

    def read(self, location: str) -> Fetched | None:
        fetched = self._probed.pop(location, None) or self._follow(location)
        if fetched.status not in (HTTPStatus.OK, *_GONE):
            raise RequestError(f"{location}: the server answers {fetched.status}. Check the address, or try later.")
        return None if fetched.status in _GONE else fetched

    def locate(self, url: str, index: str) -> str | None:
        if self._copy_of and url.startswith(self._copy_of):
            return self._folder + url.removeprefix(self._copy_of)
        return url if self._is_on_host(url) else None

    def address(self, location: str) -> str | None:
        return self._copy_of + location.removeprefix(self._folder) if self._copy_of else location

    def label(self, location: str) -> str:
        return location

    def robots(self) -> bytes:
        return self._robots

    def page(self, url: str) -> Fetched | None:
        return self._get(location) if (location := self.locate(url, "")) else None

    def lacks(self, url: str) -> bool:
        return False

    @cached_property
    def _robots(self) -> bytes:
        url = f"{urls.root(self._folder)}robots.txt"
        fetched = self._follow(url)
        if fetched.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            raise RequestError(f"{url}: the server answers {fetched.status}, which crawlers take to forbid everything.")
        return limits.unpacked(fetched.data, url) if fetched.status == HTTPStatus.OK else b""

    def _probe(self, name: str) -> bool:
        """Some hosts answer for a missing file with 403 or a web page, which only sitemap.xml must not do."""
        fetched = self._follow(self._folder + name)
        is_refusal = fetched.status == HTTPStatus.FORBIDDEN or (
            fetched.status == HTTPStatus.OK and is_web_page(fetched.data)
        )
        if fetched.status in _GONE or (is_refusal and name != "sitemap.xml"):
            return False
        self._probed[self._folder + name] = fetched
        return True

    def _is_on_host(self, url: str) -> bool:
        return _schemeless(urls.root(url)) == _schemeless(urls.root(self._folder))

    def _follow(self, url: str) -> Fetched:
        here = url
        for _ in range(limits.MAX_REDIRECTS + 1):
            fetched = self._get(here)
            if not fetched.moved_to:
                return fetched
            if not self._is_on_host(here := fetched.moved_to):
                raise RequestError(f"{url}: it redirects to another host. To read that, name {here}")
        raise LimitError(url, f"{limits.MAX_REDIRECTS} redirects", "Name the final address")

    def _get(self, url: str) -> Fetched:
        if time.monotonic() > self._deadline:
            raise LimitError(self._folder, f"{limits.TOTAL_SECONDS // 60} minutes", "Use the built folder instead")
        time.sleep(max(0, self._ready - time.monotonic()))
        reply = self._client.request(url)
        self._ready = time.monotonic() + limits.PAUSE_SECONDS
        location = reply.headers.get("Location") if reply.status // 100 == 3 else None
        # A header that starts with another crawler's name is not for Google.
        tags = (re.sub(r"(?i)^googlebot\s*:", "", tag) for tag in reply.headers.getlist("X-Robots-Tag"))
        return Fetched(
            reply.data,
            values.optional(parsedate_to_datetime, reply.headers.get("Last-Modified", "")),
            reply.status,
            location and urls.absolute(location, url),
            ",".join(tag for tag in tags if not re.match(r"(?i)[\w-]*(bot|spider|news)\s*:", tag)),
        )


def _schemeless(url: str) -> str:
    return url.partition("://")[2]
