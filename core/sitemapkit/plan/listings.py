"""The dates of pages that list others, and so follow them."""

import re
from collections.abc import Iterable, Mapping

from sitemapkit.basics.moments import instant
from sitemapkit.html.theme import without_theme
from sitemapkit.model.evidence import Fact
from sitemapkit.plan.asking_git import SiteHistory
from sitemapkit.plan.candidate import Candidate, Exclusion
from sitemapkit.plan.context import Context
from sitemapkit.plan.lastmod import PINNED, Dated, answers, committed, needs_git
from sitemapkit.plan.offers import Offers
from sitemapkit.plan.selection import UNPUBLISHED

_Members = dict[Candidate, list[Candidate]]


def find_members(listed: list[Candidate], left_out: Mapping[Candidate, Exclusion], history: SiteHistory) -> _Members:
    """Return the published members of each page that lists others."""
    published = [*listed, *(page for page, exclusion in left_out.items() if exclusion.value not in UNPUBLISHED)]
    by_file = {(page.place, page.page.file): page for page in published if page.document}
    members = {}
    for page in listed:
        found = [by_file[page.place, file] for file in page.page.members if (page.place, file) in by_file]
        if found and not page.is_listing:
            # For a list inside an ordinary page, the generator only knows which pages it may hold.
            found = history.linked_among(page, found)
        # A generator hands the home page every post, but its template may be a landing page.
        if found and not (page.is_home and _shows_no_post(page, found, history)):
            members[page] = found
    return members


def _shows_no_post(page: Candidate, posts: list[Candidate], history: SiteHistory) -> bool:
    """Tell whether a page's text was read, and has neither a link to a post nor a post's title."""
    if not page.html.content.text or history.linked_among(page, posts):
        return False
    lines = set(map(str.strip, without_theme(page.html.content).text.splitlines()))
    return all(post.headline not in lines for post in posts)


def date_listings(
    members: _Members, dates: Mapping[Candidate, Dated], history: SiteHistory, context: Context
) -> dict[Candidate, Dated]:
    """Give each page that lists others its newest member's date. An edit counts only if the list shows it."""
    posts = dict.fromkeys(member for found in members.values() for member in found)
    offers = Offers(posts, dates, history, context)
    to_ask = {page: [member for member in found if member in offers.edited] for page, found in members.items()}
    history.ask({page: found for page, found in to_ask.items() if found and needs_git(page, context)})

    listing_dates: dict[Candidate, Dated] = {}
    for page, found in members.items():
        recorded = dates.get(page) if context.options.ledger else None
        own = recorded or next(answers(page, history.change(page), context), None)
        counted = _posts_behind_index(page, members, offers, history) if offers.follows_text else []
        if newest := _pinned_or_newest(own, offers.to_listing(page, found, counted)):
            listing_dates[page] = newest
    if offers.sees_dated_posts:
        listing_dates |= _after_regroupings(listing_dates, members, history, context)
    return listing_dates


def _after_regroupings(
    dates: Mapping[Candidate, Dated], members: _Members, history: SiteHistory, context: Context
) -> dict[Candidate, Dated]:
    """A listing that loses or gains an old post has changed, and so has an index that counts its posts."""
    listings = {page: members[page] for page in dates if page.kind == "listing"}
    times = [instant(when) for page in listings if (when := dates[page].value)]
    regrouped = history.regroupings(listings, min(times)) if times else {}
    later = {}
    for page in listings if regrouped else ():
        changes = [regrouped[page].on_first_page] if page in regrouped else []
        for listing, is_counted in _indexed_by(page, members, history).items():
            if is_counted and listing in regrouped:
                changes.append(regrouped[listing].on_any_page)
        offers = [committed(change, context) for change in changes if change]
        later[page] = _pinned_or_newest(dates[page], offers) or dates[page]
    return later


def _posts_behind_index(page: Candidate, members: _Members, offers: Offers, history: SiteHistory) -> list[Candidate]:
    """Return the posts that change an index of tags or authors: the first of each, or all if it shows their number."""
    if _is_empty_index(page, members[page], history):
        return _oldest_first(members[page], offers)[:1]
    posts = []
    for listing, is_counted in _indexed_by(page, members, history).items():
        oldest_first = _oldest_first(members[listing], offers)
        posts += oldest_first if is_counted else oldest_first[:1]
    return posts


def _indexed_by(page: Candidate, members: _Members, history: SiteHistory) -> dict[Candidate, bool]:
    """Return the listings in an index of tags or authors, each with whether the index shows its number of posts.

    Any other page links to a post, or to a listing with posts that are not its own, and gets none.
    """
    own_members, listings = set(members[page]), []
    for other, _ in history.links(page):
        if other in own_members or not own_members.issuperset(members.get(other, ())):
            return {}
        if other in members:
            listings.append(other)
    numbers = set(re.findall(r"\d+", page.html.content.text))
    return {listing: str(len(listing.page.members)) in numbers for listing in listings}


def _is_empty_index(page: Candidate, posts: list[Candidate], history: SiteHistory) -> bool:
    """A blog without tags still gets a page of them, which came with its first post."""
    content = without_theme(page.html.content)
    has_only_a_heading = "\n" not in content.text.strip() and not content.links
    return page.is_listing and has_only_a_heading and _shows_no_post(page, posts, history)


def _oldest_first(posts: Iterable[Candidate], offers: Offers) -> list[Candidate]:
    times = {post: instant(offer.value) for post in posts if (offer := offers.to_all[post])}
    return sorted(times, key=times.__getitem__)


def _pinned_or_newest(own: Dated | None, offers: Iterable[Dated | None]) -> Dated | None:
    if own and own.evidence.source == PINNED:
        return own
    known = [Fact(dated.value, dated.evidence) for dated in (*offers, own) if dated and dated.value]
    return max(known, key=lambda offer: instant(offer.value), default=None)
