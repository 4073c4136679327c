"""`diff`: the addresses that were added, removed or given a newer date."""

from datetime import datetime

from sitemapkit.diagnostics import SitemapError
from sitemapkit.moments import Moment, instant, newest
from sitemapkit.reading.crawl import all_entries, open_source
from sitemapkit.reading.folder import Folder

_Dates = dict[str, Moment | None]


def changed(old: str, new: str, base: str | None) -> list[str]:
    after = _dates(new, base)
    if not after:
        raise SitemapError(f"{new}: it lists no pages, so every page would seem removed. Build the site first.")
    before = _dates(old, base)
    kept = before.keys() & after.keys()
    return sorted((before.keys() ^ after.keys()) | {loc for loc in kept if _is_newer(after[loc], before[loc])})


def _dates(target: str, base: str | None) -> _Dates:
    """Empty for a site that answers 404, which has never had a sitemap."""
    source = open_source(target, base)
    tops = source.tops()
    if isinstance(source, Folder) and not any(top == source.named_file or source.has(top) for top in tops):
        raise SitemapError(f"{target}: no sitemap was found there. Name the sitemap's own file.")
    listed: _Dates = {}
    in_feeds: _Dates = {}
    for visit, entry in all_entries(source, tops):
        # Beside a sitemap, a feed is only a moving window on it.
        dates = in_feeds if visit.sitemap.format in ("rss", "feed") else listed
        dates[entry.loc] = newest([dates.get(entry.loc), entry.lastmod])
    return listed or in_feeds


def _is_newer(after: Moment | None, before: Moment | None) -> bool:
    if after is None or before is None:
        return after is not None
    if isinstance(after, datetime) != isinstance(before, datetime):
        # The same day, spelled more or less exactly, is no change.
        return after.toordinal() > before.toordinal()
    return instant(after) > instant(before)
