"""Reads from the one host that the user named, at a polite rate."""

import time
from collections.abc import Sequence
from functools import cached_property, reduce
from http import HTTPStatus
from operator import or_

from sitemapkit.basics import filenames, limits, urls, values
from sitemapkit.basics.diagnostics import RequestError, SitemapError
from sitemapkit.basics.filenames import Names
from sitemapkit.basics.limits import LimitError
from sitemapkit.basics.network import Client
from sitemapkit.html.indexing import NO_DIRECTIVES, from_header
from sitemapkit.sitemaps.parser import is_web_page
from sitemapkit.sitemaps.robots import named_sitemaps
from sitemapkit.sitemaps.source import Fetched, Source

_GONE = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)


class Web(Source):
    """Locations are URLs on the named host. With `base`, it serves a copy of the site at that address."""

    max_files = limits.MAX_REMOTE_FILES
    error = RequestError

    def __init__(self, target: str, base: str | None) -> None:
        if not (url := urls.absolute(target)):
            raise SitemapError(f"{target}: this is not a web address, such as https://example.org/sitemap.xml.")
        self._named = url if urls.names_a_file(url) else None
        self._folder = (url.partition("?")[0].rpartition("/")[0] if self._named else url.rstrip("/")) + "/"
        self._copy_of = base
        self.base = base or self._folder
        self._client = Client()
        self._deadline = time.monotonic() + limits.TOTAL_SECONDS
        self._ready = 0.0
        self._probed: dict[str, Fetched] = {}

    def tops(self, hints: Sequence[str] = ()) -> list[str]:
        if self._named:
            return [self._named]
        located = filter(None, (self.locate(url, "") for url in named_sitemaps(self.robots())))
        announced = [url for url in located if urls.schemeless(url).startswith(urls.schemeless(self._folder))]
        if any(self._probe(url, expected=True) for url in announced):
            return announced
        for name in dict.fromkeys([*filenames.USUAL, *hints]):
            if self._probe(self._folder + name, expected=name == filenames.DEFAULT):
                news = self._folder + Names.of(name).news.main
                return [*announced, self._folder + name, *([news] if self._probe(news, expected=False) else [])]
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

    def _probe(self, url: str, *, expected: bool) -> bool:
        """Some hosts answer for a missing file with 403 or a web page. For an `expected` one, that is a failure."""
        fetched = self._follow(url)
        is_page = fetched.status == HTTPStatus.OK and is_web_page(fetched.data)
        if fetched.status in _GONE or (not expected and (is_page or fetched.status == HTTPStatus.FORBIDDEN)):
            return False
        self._probed[url] = fetched
        return True

    def _is_on_host(self, url: str) -> bool:
        return urls.schemeless(urls.root(url)) == urls.schemeless(urls.root(self._folder))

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
        return Fetched(
            reply.data,
            values.optional(values.mail_date, reply.headers.get("Last-Modified", "")),
            reply.status,
            location and urls.absolute(location, url),
            reduce(or_, map(from_header, reply.headers.getlist("X-Robots-Tag")), NO_DIRECTIVES),
        )
