"""Checks one sitemap file on its own, and keeps what the later checks need."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from sys import intern

from sitemapkit.basics import protocol, urls
from sitemapkit.basics.diagnostics import counted
from sitemapkit.basics.moments import Moment, instant, is_future, news_time
from sitemapkit.sitemaps.crawl import Visit
from sitemapkit.sitemaps.entries import read_alternates
from sitemapkit.sitemaps.parser import Node, Sitemap
from sitemapkit.tools.check import codes
from sitemapkit.tools.check.fields import Problems, strict_moment
from sitemapkit.tools.check.findings import Findings, Spot
from sitemapkit.tools.check.structure import check_record

_FEWEST_ON_BUILD_DAY = 2
_FEWEST_ALIKE = 10
_BUILD_TIME = timedelta(minutes=10)


@dataclass(slots=True)
class Listed:
    loc: str
    spot: Spot
    lastmod: Moment | None
    alternates: Mapping[str, str]
    images: Sequence[str]
    video_files: Sequence[str]
    is_news: bool


@dataclass(slots=True)
class File:
    location: str
    top: str
    format: str
    is_ours: bool
    entries: list[Listed]


def check_file(visit: Visit, findings: Findings, now: datetime) -> File:
    sitemap = visit.sitemap
    is_index = sitemap.format == "sitemapindex"
    broken_before = findings.counts[codes.MALFORMED]
    count, entries = 0, []
    for record in sitemap.records:
        if check_record(record, sitemap.file, findings, in_index=is_index):
            count += 1
            spot = Spot(sitemap.file, record.line)
            for fault, cause in _entry_problems(record, now):
                findings.add(fault, spot, cause)
            if loc := urls.absolute(record.value("loc") or ""):
                entries.append(_listed(loc, spot, record))
    top = Spot(sitemap.file, sitemap.root.line if sitemap.root else 1)
    problems = [*_file_problems(visit, count, sum(it.is_news for it in entries))]
    may_be_empty = sitemap.format in ("rss", "feed") or (
        sitemap.declares_news and "news" in visit.location.rpartition("/")[2]
    )
    if not count and not may_be_empty and findings.counts[codes.MALFORMED] == broken_before:
        problems.append((codes.EMPTY, "it lists nothing"))
    # A guess, and one that we can rule out for our own files.
    if sitemap.format == "urlset" and not sitemap.is_ours:
        problems += _build_dates([it.lastmod for it in entries if it.lastmod and not it.is_news], visit.written or now)
    for fault, cause in problems:
        findings.add(fault, top, cause)
    findings.files += 1
    findings.entries += 0 if is_index else count
    return File(visit.location, visit.top, sitemap.format, sitemap.is_ours, entries)


def _listed(loc: str, spot: Spot, record: Node) -> Listed:
    def addresses(element: str, *names: str) -> tuple[str, ...]:
        texts = (node.value(name) for node in record.all(element) for name in names)
        return tuple(url for text in texts if text and (url := urls.absolute(text)))

    return Listed(
        intern(loc),
        spot,
        strict_moment(record.value("lastmod") or ""),
        # Each address recurs in every one of its translations.
        {intern(code.lower()): intern(url) for code, url in read_alternates(record).items()},
        addresses("image", "loc"),
        addresses("video", "thumbnail_loc", "content_loc"),
        bool(record.all("news")),
    )


def _file_problems(visit: Visit, count: int, news: int) -> Problems:
    sitemap = visit.sitemap
    if not sitemap.encoding.lower().startswith(("utf-8", "utf8")):
        yield codes.NOT_UTF8, f"it is in {sitemap.encoding}"
    if sitemap.starts_with_space:
        yield codes.LEADING_SPACE, "white space stands before the XML declaration"
    if _has_wrong_namespace(sitemap):
        yield codes.WRONG_NAMESPACE, f"<{sitemap.format}> is not in {protocol.SITEMAP_NAMESPACE}"
    for amount, most, unit in (
        (count, protocol.MAX_URLS, "entries"),
        (sitemap.size, protocol.MAX_BYTES, "bytes"),
        (news, protocol.MAX_NEWS, "news entries"),
    ):
        if amount > most:
            yield codes.TOO_LARGE, f"it has {amount:,} {unit}, over {most:,}"
    if sitemap.format == "sitemapindex" and visit.depth:
        yield codes.NESTED_INDEX, "this index is listed in another"


def _has_wrong_namespace(sitemap: Sitemap) -> bool:
    is_xml = sitemap.format in ("urlset", "sitemapindex")
    return is_xml and sitemap.root is not None and sitemap.root.namespace != protocol.SITEMAP_NAMESPACE


def _entry_problems(record: Node, now: datetime) -> Problems:
    loc = record.value("loc")
    if (lastmod := strict_moment(record.value("lastmod") or "")) and is_future(lastmod, now):
        yield codes.FUTURE_DATE, f"{loc} is dated {record.value('lastmod')}"
    for video in record.all("video"):
        addresses = {video.value("content_loc"), video.value("player_loc")} - {None}
        if not addresses:
            yield codes.MISSING_ELEMENT, "<video> lacks both <content_loc> and <player_loc>"
        elif loc in addresses:
            yield codes.BAD_VIDEO, f"a video's address is that of its page, {loc}"
        for info in filter(None, (urls.absolute(it.attributes.get("info", "")) for it in video.all("uploader"))):
            if not (loc or "").startswith(urls.root(info)):
                yield codes.DISREGARDED, f"an uploader's page, {info}, is not on the video's own host"
    for news in record.all("news"):
        published = strict_moment(news.value("publication_date") or "")
        # A bare date may have begun half a day after it did in Greenwich.
        slack = timedelta(hours=0 if isinstance(published, datetime) else 12)
        if published and news_time(now) - instant(published) > protocol.NEWS_WINDOW + slack:
            yield codes.OLD_NEWS, f"{loc} was published on {news.value('publication_date')}"
    links = {(it.attributes.get("hreflang", "").lower(), it.attributes.get("href")) for it in record.all("link")}
    for code, count in Counter(code for code, _ in links if code).items():
        if count > 1:
            yield codes.BAD_HREFLANG, f"{loc} names {count} pages as its {code} version"


def _build_dates(dates: list[Moment], written: datetime) -> Problems:
    times = [moment for moment in dates if isinstance(moment, datetime)]
    fresh = sum(abs(instant(written) - moment) < _BUILD_TIME for moment in times)
    alike = len(set(dates)) == 1
    is_build_day = alike and abs(instant(written) - instant(dates[0])) < timedelta(hours=38)
    if alike and len(dates) >= (_FEWEST_ON_BUILD_DAY if is_build_day else _FEWEST_ALIKE):
        yield (codes.BUILD_DATES, f"all {len(dates):,} dates are {dates[0].isoformat()}, which must be the build's")
    elif fresh >= _FEWEST_ON_BUILD_DAY:
        yield codes.BUILD_DATES, f"{counted(fresh, 'date')} lie within minutes of when the file was written"
