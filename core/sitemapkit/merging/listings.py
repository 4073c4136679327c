"""What the parts' sitemaps say of each address."""

import posixpath
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from sitemapkit import urls
from sitemapkit.building.build import Build
from sitemapkit.codes import Code
from sitemapkit.diagnostics import counted
from sitemapkit.model.entry import Entry
from sitemapkit.moments import newest
from sitemapkit.reading.crawl import all_entries
from sitemapkit.reading.folder import Folder


@dataclass(slots=True)
class Listing:
    entry: Entry
    sitemap: str  # for messages
    part: str  # the sitemap's folder
    is_ours: bool


def read_listings(folder: Path, sitemaps: list[str], build: Build) -> list[Listing]:
    """One for each address below the base URL, in order."""
    place = build.places[0]
    listings: dict[str, Listing] = {}
    doubtful: list[Listing] = []
    for visit, entry in all_entries(Folder(folder, None), sitemaps):
        listing = Listing(entry, visit.sitemap.file, posixpath.dirname(visit.location), visit.sitemap.is_ours)
        if _seems_misplaced(listing, build):
            doubtful.append(listing)
        elif earlier := listings.get(entry.loc):
            earlier.entry = _combined(earlier.entry, entry)
        else:
            listings[entry.loc] = listing
    strays: Counter[str] = Counter()
    for listing in doubtful:
        # A share of one big site also lists addresses from the top, but ones that exist and that no other lists.
        if not place.file_at(listing.entry.loc) or listings.setdefault(listing.entry.loc, listing) is not listing:
            strays[listing.sitemap] += 1
    for sitemap, count in strays.items():
        problem = f"{counted(count, 'address', 'addresses')} left out, for not being where the part is served"
        build.report(Code.PART_MISPLACED, sitemap, problem)
    return [listings[loc] for loc in sorted(listings)]


def _seems_misplaced(listing: Listing, build: Build) -> bool:
    """Outside the site, or from a part in a folder that was built as if it were the top."""
    place = build.places[0]
    if (path := urls.path_below(place.base, listing.entry.loc)) is None:
        return True
    is_outside_part = bool(listing.part) and not f"{path}/".startswith(f"{listing.part}/")
    return is_outside_part and bool(urls.served_file(f"{listing.part}/{path}", place.has))


def _combined(one: Entry, other: Entry) -> Entry:
    """A news sitemap, for one, repeats addresses."""
    names = ("changefreq", "priority", "alternates", "images", "videos", "news")
    filled = {name: getattr(other, name) for name in names if getattr(one, name) in (None, [], {})}
    return replace(one, **filled, lastmod=newest([one.lastmod, other.lastmod]))
