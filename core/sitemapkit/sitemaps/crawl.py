"""Walks from the top sitemaps through their indexes, visiting each file once."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Literal

from sitemapkit.basics import limits, urls
from sitemapkit.basics.limits import LimitError, MalformedError
from sitemapkit.model.entry import Entry
from sitemapkit.sitemaps.entries import read_entry
from sitemapkit.sitemaps.folder import Folder
from sitemapkit.sitemaps.parser import Node, Sitemap, parse
from sitemapkit.sitemaps.source import Source


@dataclass(slots=True)
class Visit:
    """A sitemap, whose records must be read before the next visit."""

    sitemap: Sitemap
    location: str
    top: str  # the location from which it was reached
    depth: int
    written: datetime | None


@dataclass(slots=True)
class Gap:
    """A sitemap that an index names, and that can't be had."""

    file: str
    line: int
    url: str
    cause: Literal["is missing", "lies on another site"]


Trouble = Callable[[Gap | MalformedError], None]


def open_source(target: str, base: str | None) -> Source:
    if re.match("https?://", target, re.IGNORECASE):
        from sitemapkit.sitemaps.web import Web

        return Web(target, base)
    return Folder(Path(target), base)


class Crawl:
    def __init__(self, source: Source, trouble: Trouble) -> None:
        self._source = source
        self._trouble = trouble
        self._seen: set[str] = set()
        self._records = 0
        self.missing_tops: list[str] = []

    def visits(self, tops: list[str]) -> Iterator[Visit]:
        for top in tops:
            yield from self._visit(top, top, 0, None)

    def _visit(self, location: str, top: str, depth: int, gap: Gap | None) -> Iterator[Visit]:
        if location in self._seen:
            return
        self._seen.add(location)
        if depth > limits.MAX_NESTING:
            raise LimitError(self._source.label(top), f"{limits.MAX_NESTING} indexes inside one another")
        if (fetched := self._source.read(location)) is None:
            if gap:
                self._trouble(gap)
            else:
                self.missing_tops.append(location)
            return
        try:
            sitemap = parse(fetched.data, self._source.label(location))
        except MalformedError as error:
            self._trouble(error)
            return
        children: list[Node] = []
        sitemap.records = self._watched(sitemap.records, sitemap, children)
        yield Visit(sitemap, location, top, depth, fetched.written)
        file = sitemap.file
        del fetched, sitemap
        if len(self._seen) + len(children) > self._source.max_files:
            raise LimitError(file, f"{self._source.max_files:,} sitemap files")
        for child in children:
            if url := urls.absolute(child.value("loc") or ""):
                if (inner := self._source.locate(url, location)) is None:
                    self._trouble(Gap(file, child.line, url, "lies on another site"))
                else:
                    yield from self._visit(inner, top, depth + 1, Gap(file, child.line, url, "is missing"))

    def _watched(self, records: Iterator[Node], sitemap: Sitemap, children: list[Node]) -> Iterator[Node]:
        try:
            for record in records:
                self._records += 1
                if self._records > limits.MAX_ALL_RECORDS:
                    raise LimitError(sitemap.file, f"{limits.MAX_ALL_RECORDS:,} entries in all")
                if sitemap.format == "sitemapindex":
                    children.append(record)
                yield record
        except MalformedError as error:
            self._trouble(error)


def all_entries(source: Source, tops: list[str]) -> Iterator[tuple[Visit, Entry]]:
    """Every entry, or an error: a part of a sitemap must never pass for the whole. None if no top exists."""

    def stop(trouble: Gap | MalformedError) -> None:
        if isinstance(trouble, MalformedError):
            raise trouble
        cure = "Restore it" if trouble.cause == "is missing" else "If this is a copy of that site, give --base-url"
        raise source.error(f"{trouble.file}, line {trouble.line}: {trouble.url} {trouble.cause}. {cure}.")

    crawl = Crawl(source, stop)
    for visit in crawl.visits(tops):
        if not visit.sitemap.size:
            raise MalformedError(visit.sitemap.file, 1, "the file is empty")
        for record in visit.sitemap.records:
            if not (entry := read_entry(record)):
                cause = f"{record.value('loc') or ''!r:.200} is not a full address; `sitemapkit check` says more"
                raise MalformedError(visit.sitemap.file, record.line, cause)
            if visit.sitemap.format != "sitemapindex":
                yield visit, entry
    if crawl.missing_tops and len(crawl.missing_tops) < len(tops):
        raise source.error(f"{source.label(crawl.missing_tops[0])}: robots.txt names it, but it is missing.")
