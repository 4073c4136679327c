"""Each page's date. Never the time of the build, and none where it is unknown."""

import os
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from sitemapkit.basics import codes
from sitemapkit.basics.diagnostics import counted
from sitemapkit.basics.moments import Moment, instant, is_future, newest, zoned
from sitemapkit.history.git import Change, History, read_history
from sitemapkit.history.ledger import LedgerUpdate, Record, read_ledger
from sitemapkit.model.evidence import ITS_SITEMAP, Evidence, Fact
from sitemapkit.model.page import Reason
from sitemapkit.plan.candidate import Candidate, Exclusion
from sitemapkit.plan.context import Context
from sitemapkit.plan.notes import Note

_FEWEST_FOR_BULK = 20
_UNPUBLISHED = (Reason.DRAFT, Reason.HIDDEN, Reason.FUTURE)


Dated = Fact[Moment | None]
_UNDATED = Fact(None, Evidence("none"))


@dataclass
class Dates:
    of: dict[Candidate, Dated] = field(default_factory=dict)
    records: dict[Candidate, Record] = field(default_factory=dict)  # for the ledger
    notes: list[Note] = field(default_factory=list)


def date_pages(listed: list[Candidate], left_out: Mapping[Candidate, Exclusion], context: Context) -> Dates:
    candidates, reasons = [*listed, *left_out], {page: why.value for page, why in left_out.items()}
    ledger = read_ledger(context.options.ledger) if context.options.ledger else {}
    listings = [it for it in candidates if it.page.members and it not in reasons]
    by_file = {(it.place, it.page.file): it for it in candidates if reasons.get(it) not in _UNPUBLISHED}
    members = {
        it: [by_file[key] for file in it.page.members if (key := (it.place, file)) in by_file] for it in listings
    }
    # A listing also shows pages that are themselves left out.
    shown = {member for found in members.values() for member in found if member.document}
    pages = [it for it in candidates if it not in reasons or it in shown]
    history = _history(pages, context)
    dates = Dates()
    for page in pages:
        answers = _answers(page, history, context)
        if context.options.ledger and page not in members:
            dated, dates.records[page] = _by_ledger(page, list(answers), ledger.get(page.loc))
        else:
            dated = next(answers, None)
        if dated and (context.options.lastmod or _is_pinned(dated)):
            dates.of[page] = dated
    for listing, found in members.items():
        when = newest(dates.of[member].value for member in found if member in dates.of)
        if when and context.options.lastmod and not _is_pinned(dates.of.get(listing)):
            dates.of[listing] = Fact(when, Evidence("newest member"))
    _report_gaps([it for it in pages if it not in reasons], dates, history, context, dates.notes)
    return replace(dates, of={page: dates.of.get(page, _UNDATED) for page in listed})


def ledger_update(dates: Dates, listed: Collection[Candidate], context: Context) -> LedgerUpdate | None:
    if not context.options.ledger or context.site.preview:
        return None
    records = {page.loc: record for page, record in dates.records.items() if page in listed}
    return LedgerUpdate(context.options.ledger, {place.base for place in context.places}, records)


def _answers(page: Candidate, history: History, context: Context) -> Iterator[Fact[Moment]]:
    """What each source says, in order of preference, less dates in the future."""
    if page.page.entry:
        when = page.page.entry.lastmod and zoned(page.page.entry.lastmod, context.zone)
        if when and not is_future(when, context.now):
            yield Fact(when, ITS_SITEMAP)
        return
    for source in ("sitemap_lastmod", *context.options.lastmod):
        if (when := _ask(source, page, history)) and not is_future(when := zoned(when, context.zone), context.now):
            yield Fact(when, Evidence(source))


def _ask(source: str, page: Candidate, history: History) -> Moment | None:
    match source:
        case "sitemap_lastmod":
            return page.metadata.lastmod
        case "modified":
            return page.modified.value if page.modified else None
        case "published":
            return page.published.value if page.published else None
        case "git":
            change = _last_change(page, history)
            return change.when if change else None
    site = page.place.site
    files = page.page.sources or ([site.folder / page.page.file] if site.html_only else [])
    return newest(datetime.fromtimestamp(os.path.getmtime(file), UTC) for file in files if os.path.exists(file))


def _last_change(page: Candidate, history: History) -> Change | None:
    # The ledger would tie an earlier commit's date to the present content, for good.
    if not history.uncommitted.isdisjoint(page.page.sources):
        return None
    return max(filter(None, map(history.changes.get, page.page.sources)), default=None)


def _history(pages: list[Candidate], context: Context) -> History:
    """Git is asked only about the pages that no earlier source dates."""
    if "git" not in context.options.lastmod:
        return History()
    order = ("sitemap_lastmod", *context.options.lastmod)
    earlier = order[: order.index("git")]
    if not context.options.ledger:
        unknown = History()
        pages = [
            it for it in pages if not any(dated.evidence.source in earlier for dated in _answers(it, unknown, context))
        ]
    sources = [source for page in pages for source in page.page.sources]
    return read_history(sources, find_uncommitted=bool(context.options.ledger)) if sources else History()


def _is_pinned(dated: Dated | None) -> bool:
    return dated is not None and dated.evidence.source == "sitemap_lastmod"


def _by_ledger(page: Candidate, answers: list[Fact[Moment]], record: Record | None) -> tuple[Dated | None, Record]:
    first = next(iter(answers), None)
    site, content = page.place.base, page.html.content.fingerprint or "empty"
    if record is None or record.lastmod is None or _is_pinned(first):
        return first, Record(site, content, first.value if first else None)
    if record.content == content:
        return Fact(record.lastmod, Evidence("ledger")), Record(site, content, record.lastmod)
    latest = max(answers, key=lambda dated: instant(dated.value), default=None)
    if latest and instant(latest.value) > instant(record.lastmod):
        return latest, Record(site, content, latest.value)
    # The old record stays, so that the change gets its date once it is committed.
    return None, Record(site, record.content, record.lastmod)


def _report_gaps(listed: list[Candidate], dates: Dates, history: History, context: Context, notes: list[Note]) -> None:
    undated = [it for it in listed if it not in dates.of and it.page.sources]
    if history.problem and undated:
        notes.append(Note(codes.NO_GIT, "lastmod", f"no date for {counted(len(undated), 'page')}: {history.problem}"))
    if too_old := [it for it in undated if history.too_old.intersection(it.page.sources)]:
        problem = f"no date for {counted(len(too_old), 'page')}: this shallow clone lacks their history"
        notes.append(Note(codes.SHALLOW_CLONE, "lastmod", problem))
    changes = (_last_change(it, history) for it in listed if it in dates.of and dates.of[it].evidence.source == "git")
    edits = Counter(change.commit for change in changes if change and not change.created)
    for commit, count in edits.most_common(1):
        if len(listed) >= _FEWEST_FOR_BULK and count > len(listed) / 4:
            notes.append(
                Note(codes.BULK_COMMIT, "lastmod", f"commit {commit} dates {count:,} of {len(listed):,} pages")
            )
