"""Each page's date: when what it shows last changed. Never the time of the build, and none where it is unknown."""

from collections.abc import Mapping
from typing import NamedTuple

from sitemapkit.basics.moments import Moment, instant
from sitemapkit.history.ledger import Record
from sitemapkit.history.workspace import Workspace
from sitemapkit.model.evidence import Evidence, Fact
from sitemapkit.plan.asking_git import SiteHistory
from sitemapkit.plan.candidate import Candidate, Exclusion
from sitemapkit.plan.context import Context
from sitemapkit.plan.date_gaps import git_notes, why_undated
from sitemapkit.plan.lastmod import PINNED, Dated, answers, needs_git, undated
from sitemapkit.plan.notes import Note
from sitemapkit.plan.recording import Recorder
from sitemapkit.plan.selection import UNPUBLISHED

_Members = dict[Candidate, list[Candidate]]


class Dates(NamedTuple):
    of: dict[Candidate, Dated]  # for every listed page
    records: dict[Candidate, Record]  # for the ledger
    notes: list[Note]


def date_pages(listed: list[Candidate], left_out: Mapping[Candidate, Exclusion], context: Context) -> Dates:
    """Date the pages, and then the listings, which follow their members."""
    with Workspace(context.site.export) as workspace:
        history = SiteHistory([*listed, *left_out], workspace, context)
        members = _members(listed, left_out, history)
        # A listing also shows pages that are themselves left out.
        shown = dict.fromkeys([*listed, *(member for found in members.values() for member in found)])
        pages = [page for page in shown if not (page in members and page.is_listing)]
        history.ask({page: () for page in pages if needs_git(page, context)})
        dates, records = _own_dates(pages, history, context)
        dates |= _listing_dates(members, dates, history, context)

        final = {}
        for page in listed:
            dated = dates.get(page) or undated(why_undated(page, history, context))
            is_wanted = context.options.lastmod or dated.evidence.source == PINNED
            final[page] = dated if is_wanted else undated("the `lastmod` option is empty")
        return Dates(final, records, list(git_notes(final, history, context)))


def _members(listed: list[Candidate], left_out: Mapping[Candidate, Exclusion], history: SiteHistory) -> _Members:
    """Return the published members of each page that lists others."""
    published = [*listed, *(page for page, exclusion in left_out.items() if exclusion.value not in UNPUBLISHED)]
    by_file = {(page.place, page.page.file): page for page in published if page.document}
    members = {}
    for page in listed:
        found = [by_file[page.place, file] for file in page.page.members if (page.place, file) in by_file]
        if found and not page.is_listing:
            # For a list inside an ordinary page, the generator only knows which pages it may hold.
            linked = history.linked_pages(page)
            found = [member for member in found if member in linked]
        if found:
            members[page] = found
    return members


def _own_dates(
    pages: list[Candidate], history: SiteHistory, context: Context
) -> tuple[dict[Candidate, Dated], dict[Candidate, Record]]:
    dates, records = {}, {}
    recorder = Recorder(history, context) if context.options.ledger else None
    for page in pages:
        dated: Dated | None
        if recorder and not page.page.entry:
            dated, records[page] = recorder.date(page)
        else:
            dated = next(answers(page, history.change(page), context), None)
        if dated:
            dates[page] = dated
    return dates, records


def _listing_dates(
    members: _Members, dates: Mapping[Candidate, Dated], history: SiteHistory, context: Context
) -> dict[Candidate, Dated]:
    """Give each page that lists others its newest member's date. An edit counts only if the list shows it."""
    follows_text = not context.options.ledger and not history.lacks_contents
    traced = {page for page, dated in dates.items() if follows_text and dated.evidence.source == "git"}
    to_ask = {page: [member for member in found if member in traced] for page, found in members.items()}
    history.ask({page: found for page, found in to_ask.items() if found and needs_git(page, context)})

    listing_dates: dict[Candidate, Dated] = {}
    for page, found in members.items():
        recorded = dates.get(page) if context.options.ledger else None
        own = recorded or next(answers(page, history.change(page), context), None)
        offers = [_offer(member, dates.get(member), member in traced, history, context) for member in found]
        if newest := _pinned_or_newest(own, offers):
            listing_dates[page] = newest
    return listing_dates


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
