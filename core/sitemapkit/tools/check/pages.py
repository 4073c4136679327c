"""Checks listed addresses against what is served there, and against robots.txt."""

from collections.abc import Iterable
from datetime import datetime
from functools import cache
from http import HTTPStatus
from urllib.parse import unquote

from sitemapkit.basics import limits, urls
from sitemapkit.html.content import Wanted
from sitemapkit.html.document import Document, read_document
from sitemapkit.model.page import Reason
from sitemapkit.sitemaps.robots import MAX_BYTES, Robots, sitemap_lines
from sitemapkit.sitemaps.source import Fetched, Source
from sitemapkit.tools.check import codes
from sitemapkit.tools.check.fields import Problems
from sitemapkit.tools.check.files import Listed
from sitemapkit.tools.check.findings import Findings, Spot

# These say nothing about the page.
_BUSY = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE)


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
        for fault, cause in _page_problems(entries, fetched, document, now):
            findings.add(fault, first.spot, f"{first.loc} {cause}")
        for entry in entries:
            for url in filter(lacks, (*entry.images, *entry.video_files)):
                findings.add(codes.DEAD_ADDRESS, entry.spot, f"{url} does not exist")
    return documents


def _page_problems(entries: list[Listed], fetched: Fetched, document: Document, now: datetime) -> Problems:
    loc = entries[0].loc
    directives = document.directives | fetched.directives
    obstacle = directives.obstacle(now)
    if fetched.moved_to:
        yield codes.REDIRECT, f"leads to {fetched.moved_to}"
    elif fetched.status == HTTPStatus.NOT_FOUND:
        yield codes.DEAD_ADDRESS, "does not exist"
    elif fetched.status != HTTPStatus.OK:
        yield codes.DEAD_ADDRESS, f"answers {fetched.status}"
    elif obstacle and obstacle.value is Reason.REDIRECT:
        yield codes.REDIRECT, f"leads to {obstacle.evidence.target}"
    elif obstacle and obstacle.value is Reason.EXPIRED:
        yield codes.NOINDEX, "is past its unavailable_after date"
    elif obstacle:
        yield codes.NOINDEX, "is marked noindex"
    elif document.canonical and unquote(document.canonical) != unquote(loc):
        is_same = urls.is_same_page(loc, document.canonical)
        code = codes.CANONICAL_SPELLING if is_same else codes.CANONICAL_CONFLICT
        yield code, f"names {document.canonical} as canonical"
    if directives.noimageindex and any(entry.images for entry in entries):
        yield codes.NOINDEX, "lists images, but is marked noimageindex"
    if directives.no_news and any(entry.is_news for entry in entries):
        yield codes.NOINDEX, "is listed as news, but is marked noindex for Google News"


def check_robots(entries: list[Listed], source: Source, findings: Findings) -> None:
    if not source.base or not (data := source.robots()):
        return
    root, robots = urls.root(source.base), Robots(data)
    if b"\0" in data or len(data) > MAX_BYTES:
        findings.add(codes.BAD_ROBOTS, Spot("robots.txt", 1), "it is too long, or is not UTF-8")
    for number, value in sitemap_lines(data):
        if not urls.absolute(value):
            findings.add(codes.BAD_ROBOTS, Spot("robots.txt", number), f"{value!r} is not a full address")
    if robots.is_staging(root, (entry.loc for entry in entries)):
        findings.add(codes.ALL_BLOCKED, Spot("robots.txt", 1), "it disallows everything")
        return
    for entry in entries:
        for url in (entry.loc, *entry.images, *entry.video_files):
            if url.startswith(root) and not robots.allows(url):
                findings.add(codes.BLOCKED, entry.spot, f"robots.txt disallows {url}")
