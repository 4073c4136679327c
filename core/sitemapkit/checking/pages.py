"""Checks listed addresses against what is served there, and against robots.txt."""

from collections.abc import Iterable
from datetime import datetime
from functools import cache
from http import HTTPStatus
from urllib.parse import unquote

from sitemapkit import urls
from sitemapkit.checking.faults import Fault
from sitemapkit.checking.fields import Problems
from sitemapkit.checking.files import Listed
from sitemapkit.checking.findings import Findings, Spot
from sitemapkit.formats.robots import Robots, sitemap_lines
from sitemapkit.pages.content import Wanted
from sitemapkit.pages.document import Document, obey, read_document
from sitemapkit.reading import limits
from sitemapkit.reading.source import Fetched, Source

# These say nothing about the page.
_BUSY = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE)
_MAX_ROBOTS_BYTES = 500 * 1024


def check_pages(
    pages: Iterable[list[Listed]], source: Source, findings: Findings, now: datetime
) -> dict[str, Document]:
    """Each item holds the entries of one address. Returns the pages that were read."""
    documents = {}
    lacks = cache(source.lacks)
    for entries in pages:
        first = entries[0]
        if (fetched := source.page(first.loc)) is None or fetched.status in _BUSY:
            continue
        wanted = Wanted(paragraphs=any(entry.alternates for entry in entries))
        document = documents[first.loc] = read_document(limits.unpacked(fetched.data, first.loc), first.loc, wanted)
        obey(fetched.robots_tag, document)
        for fault, cause in _page_problems(entries, fetched, document, now):
            findings.add(fault, first.spot, f"{first.loc} {cause}")
        for entry in entries:
            for url in filter(lacks, (*entry.images, *entry.video_files)):
                findings.add(Fault.DEAD_ADDRESS, entry.spot, f"{url} does not exist")
    return documents


def _page_problems(entries: list[Listed], fetched: Fetched, document: Document, now: datetime) -> Problems:
    loc = entries[0].loc
    if target := fetched.moved_to or document.redirect:
        yield Fault.REDIRECT, f"leads to {target}"
    elif fetched.status == HTTPStatus.NOT_FOUND:
        yield Fault.DEAD_ADDRESS, "does not exist"
    elif fetched.status != HTTPStatus.OK:
        yield Fault.DEAD_ADDRESS, f"answers {fetched.status}"
    elif document.noindex:
        yield Fault.NOINDEX, "is marked noindex"
    elif document.has_expired(now):
        yield Fault.NOINDEX, "is past its unavailable_after date"
    elif document.canonical and unquote(document.canonical) != unquote(loc):
        is_same = len({urls.page_name(unquote(urls.schemeless(url))) for url in (loc, document.canonical)}) == 1
        fault = Fault.CANONICAL_SPELLING if is_same else Fault.CANONICAL_CONFLICT
        yield fault, f"names {document.canonical} as canonical"
    if document.noimageindex and any(entry.images for entry in entries):
        yield Fault.NOINDEX, "lists images, but is marked noimageindex"
    if document.no_news and any(entry.is_news for entry in entries):
        yield Fault.NOINDEX, "is listed as news, but is marked noindex for Google News"


def check_robots(entries: list[Listed], source: Source, findings: Findings) -> None:
    if not source.base or not (data := source.robots()):
        return
    root, robots = urls.root(source.base), Robots(data)
    if b"\0" in data or len(data) > _MAX_ROBOTS_BYTES:
        findings.add(Fault.BAD_ROBOTS, Spot("robots.txt", 1), "it is too long, or is not UTF-8")
    for number, value in sitemap_lines(data):
        if not urls.absolute(value):
            findings.add(Fault.BAD_ROBOTS, Spot("robots.txt", number), f"{value!r} is not a full address")
    if robots.is_staging(root, (entry.loc for entry in entries)):
        findings.add(Fault.ALL_BLOCKED, Spot("robots.txt", 1), "it disallows everything")
        return
    for entry in entries:
        for url in (entry.loc, *entry.images, *entry.video_files):
            if url.startswith(root) and not robots.allows(url):
                findings.add(Fault.BLOCKED, entry.spot, f"robots.txt disallows {url}")
