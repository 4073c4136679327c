"""The dates of pages that list others, and so follow them."""

import re
from collections.abc import Collection, Iterator, Mapping

from sitemapkit.basics.moments import Moment, instant
from sitemapkit.model.evidence import Evidence, Fact
from sitemapkit.plan.asking_git import SiteHistory
from sitemapkit.plan.candidate import Candidate, Exclusion
from sitemapkit.plan.context import Context
from sitemapkit.plan.lastmod import PINNED, Dated, answers, late_arrival, needs_git, puts_git_before_published
from sitemapkit.plan.selection import UNPUBLISHED

_Members = dict[Candidate, list[Candidate]]
_Offers = Mapping[Candidate, Fact[Moment] | None]  # the date that each post gives its listings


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
        if found:
            members[page] = found
    return members


def date_listings(
    members: _Members, dates: Mapping[Candidate, Dated], history: SiteHistory, context: Context
) -> dict[Candidate, Dated]:
    """Give each page that lists others its newest member's date. An edit counts only if the list shows it."""
    follows_text = not context.options.ledger and not history.lacks_contents
    traced = {page for page, dated in dates.items() if follows_text and dated.evidence.source == "git"}
    edited = traced.union(_posts_with_unseen_edits(dates, history, context) if follows_text else ())
    to_ask = {page: [member for member in found if member in edited] for page, found in members.items()}
    history.ask({page: found for page, found in to_ask.items() if found and needs_git(page, context)})

    posts = dict.fromkeys(member for found in members.values() for member in found)
    offers = {post: _offer(post, dates.get(post), post in traced, history, context) for post in posts}
    late = _late_posts(posts, history, context) if follows_text else {}

    listing_dates: dict[Candidate, Dated] = {}
    for page, found in members.items():
        recorded = dates.get(page) if context.options.ledger else None
        own = recorded or next(answers(page, history.change(page), context), None)
        shown = _posts_behind_index(page, members, offers, history) if follows_text else []
        offered = [offers[member] for member in shown or found]
        if not late.keys().isdisjoint(found):
            offered += map(late.get, shown or history.linked_among(page, found))
        if newest := _pinned_or_newest(own, offered):
            listing_dates[page] = newest
    return listing_dates


def _posts_with_unseen_edits(
    dates: Mapping[Candidate, Dated], history: SiteHistory, context: Context
) -> Iterator[Candidate]:
    """A new tag or summary leaves a post its `date`, but its listings may show it."""
    for post, dated in dates.items() if puts_git_before_published(context) else ():
        if dated.evidence.source == "published" and history.has_later_commit(post):
            yield post


def _posts_behind_index(page: Candidate, members: _Members, offers: _Offers, history: SiteHistory) -> list[Candidate]:
    """Return the posts that change an index of tags or authors: the first of each, or all if it shows their number.

    Any other listing links to a post, or to a listing with posts that are not its own, and gets none.
    """
    own_members, listings = set(members[page]), {}
    for other, _ in history.links(page):
        if other in own_members or not own_members.issuperset(members.get(other, ())):
            return []
        if other in members:
            listings[other] = {post: instant(offer.value) for post in members[other] if (offer := offers[post])}
    numbers = set(re.findall(r"\d+", page.html.content.text))
    posts = []
    for listing, times in listings.items():
        oldest_first = sorted(times, key=times.__getitem__)
        posts += oldest_first if str(len(listing.page.members)) in numbers else oldest_first[:1]
    return posts


def _late_posts(posts: Collection[Candidate], history: SiteHistory, context: Context) -> _Offers:
    """A post that is committed after its `date` keeps that date. Its listings only change when it comes."""
    late = {}
    if puts_git_before_published(context):
        for post, change in history.added_as_written(posts).items():
            if committed := late_arrival(post, change, context):
                late[post] = committed
    return late


def _pinned_or_newest(own: Dated | None, offers: list[Fact[Moment] | None]) -> Dated | None:
    if own and own.evidence.source == PINNED:
        return own
    known = [offer for offer in offers if offer]
    if own and own.value:
        known.append(Fact(own.value, own.evidence))
    return max(known, key=lambda offer: instant(offer.value), default=None)


def _offer(
    member: Candidate, dated: Dated | None, is_traced: bool, history: SiteHistory, context: Context
) -> Fact[Moment] | None:
    """Return the date that a member gives its listings, apart from the edits that git shows them."""
    change = history.change(member)
    if is_traced and change and not change.is_arrival:
        dated = next(answers(member, None, context), None)
    return Fact(dated.value, Evidence("newest member", member.loc)) if dated and dated.value else None
