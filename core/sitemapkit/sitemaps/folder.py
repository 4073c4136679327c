"""Reads from a folder, and never from outside it."""

import os
import posixpath
import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path

from sitemapkit.basics import filenames, limits, urls, values
from sitemapkit.basics.diagnostics import SitemapError
from sitemapkit.basics.disk import has_file, is_within, walk
from sitemapkit.basics.filenames import Names
from sitemapkit.html.content import Wanted
from sitemapkit.html.document import is_html, read_document
from sitemapkit.sitemaps.robots import named_sitemaps
from sitemapkit.sitemaps.source import Fetched, Source

_SNIFFED = 2048


class Folder(Source):
    """Locations are paths below the folder, with forward slashes."""

    max_files = limits.MAX_LOCAL_FILES
    error = SitemapError

    def __init__(self, target: Path, base: str | None) -> None:
        """`target` is the folder, or one sitemap in it."""
        if not target.exists():
            raise SitemapError(f"{target}: there is no such file or folder. A URL starts with https://.")
        self.base = base
        self.named_file = None if target.is_dir() else target.name
        self._folder = target.parent if self.named_file else target

    def tops(self, hints: Sequence[str] = ()) -> list[str]:
        if self.named_file:
            return [self.named_file]
        others = tuple(self.other_projects())
        located = (self.locate(url, "") for url in named_sitemaps(self.robots()) if not url.startswith(others))
        announced = [name for name in located if name and (self.base or self.has(name))]
        if any(map(self.has, announced)):
            return announced
        if usual := next(filter(self.has, filenames.USUAL), None):
            more = sorted(path.name for path in self._folder.glob("sitemap-index-*.xml"))
            return [*announced, usual, *more, *filter(self.has, [Names.of(usual).news.main])]
        return [path.name for path in sorted(self._folder.glob("*.xml")) if self.is_sitemap(path.name)]

    def other_projects(self) -> Iterator[str]:
        """The addresses of folders whose sitemaps robots.txt names, and that are built elsewhere."""
        for url in [] if self.named_file else named_sitemaps(self.robots()):
            folder = url.rpartition("/")[0] + "/"
            path = urls.path_below(urls.root(url), folder)
            if path and not os.path.isdir(f"{self._folder}/{path}"):
                yield folder

    def is_sitemap(self, location: str) -> bool:
        start = self._bytes(location, _SNIFFED) or b""
        return bool(re.search(r"<(\w+:)?(urlset|sitemapindex)\b", start.decode(values.encoding_of(start), "ignore")))

    def read(self, location: str) -> Fetched | None:
        if (data := self._bytes(location, limits.MAX_BYTES + 1)) is None:
            return None
        return Fetched(data, datetime.fromtimestamp(os.path.getmtime(self._folder / location), UTC))

    def locate(self, url: str, index: str) -> str | None:
        if self.base:
            return urls.path_below(self.base, url)
        # With no base URL: the longest ending of the address that is a file beside the index.
        parts = (urls.path_below(urls.root(url), url) or "").split("/")
        endings = [posixpath.join(posixpath.dirname(index), *parts[n:]) for n in range(len(parts))]
        return next(filter(self.has, endings), endings[-1])

    def address(self, location: str) -> str | None:
        return self.base and self.base + urls.encode_path(location)

    def label(self, location: str) -> str:
        return str(self._folder / location)

    def robots(self) -> bytes:
        is_root = self.base is None or urls.is_root(self.base)
        return (self._bytes("robots.txt", limits.MAX_BYTES) if is_root else None) or b""

    def page(self, url: str) -> Fetched | None:
        if (path := self._path(url)) is None:
            return None
        if not (file := urls.served_file(path, self.has)):
            return self._slashed_page(path, url) or Fetched(b"", status=404)
        is_page = is_html(file) or is_html(file, self._bytes(file, _SNIFFED) or b"")
        return Fetched(self._bytes(file, limits.MAX_BYTES) or b"" if is_page else b"")

    def lacks(self, url: str) -> bool:
        return (path := self._path(url)) is not None and not urls.served_file(path, self.has)

    def has(self, location: str) -> bool:
        return has_file(self._folder, location)

    @cached_property
    def has_pages(self) -> bool:
        # A lone file's folder may be anything, such as a home folder, so it is not searched.
        return any(is_html(name) for name in (os.listdir(self._folder) if self.named_file else walk(self._folder)))

    def _path(self, url: str) -> str | None:
        return urls.path_below(self.base, url) if self.base and self.has_pages else None

    def _slashed_page(self, path: str, url: str) -> Fetched | None:
        """Some servers give a.html as a/. The page must say so itself."""
        data = self._bytes(f"{path.rstrip('/')}.html", limits.MAX_BYTES)
        return Fetched(data) if data and read_document(data, url, Wanted()).canonical == url else None

    def _bytes(self, location: str, most: int) -> bytes | None:
        # The file that the user named may be a link to anywhere, or a pipe.
        is_inside = self.has(location) and is_within(self._folder / location, self._folder)
        if not (is_inside or location == self.named_file):
            return None
        with open(self._folder / location, "rb") as file:
            return file.read(most)
