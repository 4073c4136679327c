"""`check`: reads every sitemap of a target, and runs each kind of check."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime
from functools import partial
from typing import Any

from sitemapkit.basics import urls
from sitemapkit.basics.diagnostics import counted
from sitemapkit.basics.limits import MalformedError
from sitemapkit.html.content import Wanted
from sitemapkit.html.document import read_document
from sitemapkit.sitemaps.crawl import Crawl, Gap, open_source
from sitemapkit.sitemaps.folder import Folder
from sitemapkit.sitemaps.robots import named_sitemaps, sitemap_lines
from sitemapkit.sitemaps.source import Source
from sitemapkit.tools.check import codes
from sitemapkit.tools.check.files import File, Listed, check_file
from sitemapkit.tools.check.findings import Findings, Spot
from sitemapkit.tools.check.links import LinkCheck
from sitemapkit.tools.check.pages import check_pages, check_robots

_SAMPLE = 50


def check(
    target: str, base: str | None, max_pages: int, progress: Callable[[Sequence[Any]], Iterable[Any]]
) -> Findings:
    """At most `max_pages` pages are fetched from a URL."""
    source, findings, now = open_source(target, base), Findings(), datetime.now(UTC)
    files = _read(source, target, findings, now)
    lists = [file for file in files if file.format != "sitemapindex"]
    entries = [entry for file in lists for entry in file.entries]
    if not entries:
        return findings
    if isinstance(source, Folder) and not source.base and not source.named_file:
        source.base = _likely_base(source, [entry.loc for entry in entries])
        findings.remarks.append(f"Took the folder to be served at {source.base}; --base-url says otherwise.")
    scope = source.base or Counter(urls.root(entry.loc) for entry in entries).most_common(1)[0][0]
    _check_addresses(files, source, scope, findings)
    check_robots(entries, source, findings)

    by_address: dict[str, list[Listed]] = defaultdict(list)
    for entry in entries:
        by_address[entry.loc].append(entry)
    pages = list(by_address.values())
    chosen = pages if isinstance(source, Folder) else _spread(pages, max_pages)
    documents = check_pages(progress(chosen), source, findings, now)
    if len(documents) < len(pages):
        hint = "give the built folder" if isinstance(source, Folder) else "raise --max-pages"
        findings.remarks.append(f"Read {len(documents):,} of {counted(len(pages), 'page')}; for more, {hint}.")
    LinkCheck(lists, documents, source, scope).run(findings)
    return findings


def _read(source: Source, target: str, findings: Findings, now: datetime) -> list[File]:
    crawl, tops = Crawl(source, partial(_note_trouble, findings)), source.tops()
    files = [check_file(visit, findings, now) for visit in crawl.visits(tops)]
    if len(crawl.missing_tops) == len(tops):
        raise source.error(f"{target}: no sitemap was found there. Name the sitemap's own file or address.")
    for number, value in sitemap_lines(source.robots()) if crawl.missing_tops else ():
        if (url := urls.absolute(value)) and source.locate(url, "") in crawl.missing_tops:
            findings.add(codes.SITEMAP_MISSING, Spot("robots.txt", number), f"{url} is missing")
    return files


def _note_trouble(findings: Findings, trouble: Gap | MalformedError) -> None:
    spot = Spot(trouble.file, trouble.line)
    if isinstance(trouble, MalformedError):
        findings.add(codes.MALFORMED, spot, trouble.cause)
    elif trouble.cause == "is missing":
        findings.add(codes.SITEMAP_MISSING, spot, f"{trouble.url} is missing")
    else:
        findings.add(codes.OUT_OF_SCOPE, spot, f"{trouble.url} {trouble.cause}, and was not read")


def _check_addresses(files: list[File], source: Source, scope: str, findings: Findings) -> None:
    firsts: dict[tuple[str, bool, str], Spot] = {}
    for file in files:
        is_index, is_feed = file.format == "sitemapindex", file.format in ("rss", "feed")
        address = source.address(file.location)
        folder = address.partition("?")[0].rpartition("/")[0] + "/" if address else scope
        for entry in file.entries:
            # A feed may lie anywhere on its host, and an index's foreign files are already reported.
            is_reported = is_index and source.locate(entry.loc, file.location) is None
            if not is_reported and urls.path_below(urls.root(folder) if is_feed else folder, entry.loc) is None:
                findings.add(codes.OUT_OF_SCOPE, entry.spot, f"{entry.loc} lies outside {folder}")
            if (first := firsts.setdefault((file.top, entry.is_news, entry.loc), entry.spot)) is not entry.spot:
                findings.add(codes.LISTED_TWICE, entry.spot, f"{entry.loc} is also at {first.file}:{first.line}")
            if file.format == "urlset" and not file.is_ours and urls.is_error_page(entry.loc):
                findings.add(codes.ERROR_PAGE, entry.spot, f"{entry.loc} is named for an error")


def _spread(items: list[Any], count: int) -> list[Any]:
    return items if len(items) <= count else [items[n * len(items) // count] for n in range(count)]


def _likely_base(folder: Folder, locs: list[str]) -> str:
    """The prefix below which most addresses have files, unless the site itself claims a shorter one."""
    sample = _spread(locs, _SAMPLE)
    prefixes = {loc[: n + 1] for loc in sample for n in range(len(urls.root(loc)) - 1, len(loc)) if loc[n] == "/"}

    def served(prefix: str) -> int:
        paths = (urls.path_below(prefix, loc) for loc in sample)
        return sum(path is not None and bool(urls.served_file(path, folder.has)) for path in paths)

    best = max(sorted(prefixes, key=lambda prefix: (len(prefix), prefix)), key=served)
    home = folder.read("index.html")
    claims = [read_document(home.data, best, Wanted()).canonical] if home else []
    claims += [url.rpartition("/")[0] for url in named_sitemaps(folder.robots())]
    bases = (urls.base_url(claim) for claim in claims if claim)
    return min([best, *(base for base in bases if base and best.startswith(base))], key=len)
