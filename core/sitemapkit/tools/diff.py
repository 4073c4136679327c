"""`diff`: the addresses that were added, removed or given a newer date."""

from datetime import datetime

from sitemapkit.basics.diagnostics import SitemapError
from sitemapkit.basics.moments import Moment, instant, newest
from sitemapkit.sitemaps.crawl import all_entries, open_source
from sitemapkit.sitemaps.folder import Folder
from sitemapkit.sitemaps.source import Source

_Dates = dict[str, Moment | None]


def changed(old: str, new: str, base: str | None) -> list[str]:
    source = open_source(new, base)
    tops = source.tops()
    if not (after := _dates(source, tops, new)):
        raise SitemapError(f"{new}: it lists no pages, so every page would seem removed. Build the site first.")
    earlier = open_source(old, base)
    before = _dates(earlier, earlier.tops(hints=[top.rpartition("/")[2] for top in tops]), old)
    # The live site includes projects that are deployed on their own. One with pages in the new site is that site.
    named = source.other_projects() if isinstance(source, Folder) else ()
    others = tuple(folder for folder in named if not any(loc.startswith(folder) for loc in after))
    removed = {loc for loc in before.keys() - after.keys() if not loc.startswith(others)}
    return sorted(removed | {loc for loc in after if loc not in before or _is_newer(after[loc], before[loc])})


def _dates(source: Source, tops: list[str], target: str) -> _Dates:
    """Empty for a site that answers 404, which has never had a sitemap."""
    if isinstance(source, Folder) and not tops:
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
