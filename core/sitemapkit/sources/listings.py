"""What the parts' sitemaps say of each address."""

import posixpath
from collections import Counter
from dataclasses import dataclass, replace

from sitemapkit.basics import codes, urls
from sitemapkit.basics.diagnostics import Diagnostic, counted
from sitemapkit.basics.moments import newest
from sitemapkit.model.entry import Entry
from sitemapkit.plan.places import Place
from sitemapkit.sitemaps.crawl import all_entries
from sitemapkit.sitemaps.folder import Folder


@dataclass(slots=True)
class Listing:
    entry: Entry
    sitemap: str  # for messages
    part: str  # the sitemap's folder
    is_ours: bool


def read_listings(place: Place, sitemaps: list[str]) -> tuple[list[Listing], list[Diagnostic]]:
    """One for each address below the base URL, in order."""
    listings: dict[str, Listing] = {}
    doubtful: list[Listing] = []
    for visit, entry in all_entries(Folder(place.site.folder, None), sitemaps):
        listing = Listing(entry, visit.sitemap.file, posixpath.dirname(visit.location), visit.sitemap.is_ours)
        if _seems_misplaced(listing, place):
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
    diagnostics = []
    for sitemap, count in strays.items():
        problem = f"{counted(count, 'address', 'addresses')} left out, for not being where the part is served"
        diagnostics.append(Diagnostic(codes.PART_MISPLACED, sitemap, problem))
    return [listings[loc] for loc in sorted(listings)], diagnostics


def _seems_misplaced(listing: Listing, place: Place) -> bool:
    """Outside the site, or from a part in a folder that was built as if it were the top."""
    if (path := urls.path_below(place.base, listing.entry.loc)) is None:
        return True
    is_outside_part = bool(listing.part) and not f"{path}/".startswith(f"{listing.part}/")
    return is_outside_part and bool(urls.served_file(f"{listing.part}/{path}", place.has))


def _combined(one: Entry, other: Entry) -> Entry:
    """A news sitemap, for one, repeats addresses."""
    names = ("changefreq", "priority", "alternates", "images", "videos", "news")
    filled = {name: getattr(other, name) for name in names if getattr(one, name) in (None, [], {})}
    return replace(one, **filled, lastmod=newest([one.lastmod, other.lastmod]))
