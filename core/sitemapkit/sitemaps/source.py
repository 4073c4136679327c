"""Somewhere that sitemaps and pages can be read: a folder, or a site on the web."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sitemapkit.basics.diagnostics import SitemapError
from sitemapkit.html.indexing import NO_DIRECTIVES, Directives


@dataclass(slots=True)
class Fetched:
    data: bytes
    written: datetime | None = None
    status: int = 200
    moved_to: str | None = None
    directives: Directives = NO_DIRECTIVES  # from the headers


class Source(ABC):
    """A location is whatever the source itself needs in order to find a file."""

    base: str | None  # the address at which the source is published, if known
    max_files: int
    error: type[SitemapError]  # for a sitemap that can't be had: unreadable input, or a failed request

    @abstractmethod
    def tops(self, hints: Sequence[str] = ()) -> list[str]:
        """The locations of the sitemaps to start from. `hints` are further names to try."""

    @abstractmethod
    def read(self, location: str) -> Fetched | None:
        """None if there is no such file."""

    @abstractmethod
    def locate(self, url: str, index: str) -> str | None:
        """The location of a sitemap that `index` names; None if it lies elsewhere."""

    @abstractmethod
    def address(self, location: str) -> str | None:
        """Where a file is published, if known."""

    @abstractmethod
    def label(self, location: str) -> str:
        """A file's name in messages."""

    @abstractmethod
    def robots(self) -> bytes:
        """The robots.txt that governs the site; empty if there is none at hand."""

    @abstractmethod
    def page(self, url: str) -> Fetched | None:
        """What is served at a listed address, which may be a 404; None if that is not at hand."""

    @abstractmethod
    def lacks(self, url: str) -> bool:
        """Whether an address is known, at no cost, to be dead."""
