"""One pass over the entries, which sends each to every list that it belongs in."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from sitemapkit.basics import protocol, values
from sitemapkit.basics.diagnostics import SitemapError
from sitemapkit.model.entry import Entry, refuse_wrong_types
from sitemapkit.plan.destination import Destination
from sitemapkit.publish.splitting import Part, Splitter
from sitemapkit.publish.staging import Staging
from sitemapkit.settings.options import Options
from sitemapkit.sitemaps import xml
from sitemapkit.sitemaps.atom import Feed


@dataclass(slots=True)
class Lists:
    count: int
    prefixes: set[str]  # of the extensions that the pages use
    sections: dict[str, list[Part]]  # "" for the pages in none
    flat: list[Part]
    news: list[Part]
    text: list[Part]
    feed: Feed


def sort_entries(
    entries: Iterable[Entry], destination: Destination, options: Options, staging: Staging, prolog: str
) -> Lists:
    def room(*prefixes: str) -> int:
        return options.max_bytes - len((prolog + xml.urlset_start(prefixes) + xml.URLSET_END).encode())

    page_room = room("xhtml", "image", "video")
    sections: dict[str, Splitter] = defaultdict(lambda: Splitter(staging.scratch, options.max_urls, page_room))
    flat = Splitter(staging.scratch, math.inf, math.inf)
    news = Splitter(staging.scratch, min(options.max_urls, protocol.MAX_NEWS), room("news"))
    text = Splitter(staging.scratch, options.max_urls, options.max_bytes)
    feed = Feed()
    render = xml.Renderer(destination.base, destination.zone)
    wants_xml, wants_text, wants_feed = (name in options.formats for name in ("xml", "txt", "atom"))
    count = 0
    for entry in entries:
        count += 1
        try:
            loc = render.loc(entry.loc)
            lastmod = render.moment(entry.lastmod) if entry.lastmod else None
            line = render.url(entry, loc, lastmod).encode()
            if wants_xml:
                sections[values.section(entry.section) if entry.section else ""].add(line, lastmod)
            if destination.needs_flat:
                flat.add(line)
            if entry.news:
                published = render.moment(entry.news.publication_date)
                news.add(render.news_url(entry.news, loc).encode(), published)
            if wants_text:
                text.add(f"{loc}\n".encode())
            if wants_feed and lastmod:
                feed.offer(loc, lastmod, entry.title)
        except SitemapError:
            raise
        except ValueError as error:
            raise SitemapError(f"{entry.loc:.200}: can't be listed: {error}.") from None
        except (TypeError, AttributeError):
            refuse_wrong_types(entry)
            raise  # the entry is sound, so the fault is ours
    finished = {name: sections[name].finish() for name in sorted(sections)}
    return Lists(count, render.prefixes, finished, flat.finish(), news.finish(), text.finish(), feed)
