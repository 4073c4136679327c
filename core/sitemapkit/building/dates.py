"""Each page's date. Never the time of the build, and none where it is unknown."""

import os
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import NamedTuple

from sitemapkit.building.build import Build, Candidate
from sitemapkit.codes import Code
from sitemapkit.diagnostics import counted
from sitemapkit.history.git import Change, History, read_history
from sitemapkit.history.ledger import Record
from sitemapkit.model.page import Reason
from sitemapkit.moments import Moment, instant, is_future, newest, zoned

_FEWEST_FOR_BULK = 20
_UNPUBLISHED = (Reason.DRAFT, Reason.HIDDEN, Reason.FUTURE)


class Dated(NamedTuple):
    when: Moment
    source: str


@dataclass
class Dates:
    of: dict[Candidate, Dated] = field(default_factory=dict)
    records: dict[Candidate, Record] = field(default_factory=dict)  # for the ledger


def date_pages(
    candidates: list[Candidate], reasons: Mapping[Candidate, Reason], ledger: Mapping[str, Record], build: Build
) -> Dates:
    listings = [it for it in candidates if it.page.members and it not in reasons]
    by_file = {(it.place, it.page.file): it for it in candidates if reasons.get(it) not in _UNPUBLISHED}
    members = {
        it: [by_file[key] for file in it.page.members if (key := (it.place, file)) in by_file] for it in listings
    }
    # A listing also shows pages that are themselves left out.
    shown = {member for found in members.values() for member in found if member.document}
    pages = [it for it in candidates if it not in reasons or it in shown]
    history = _history(pages, build)
    dates = Dates()
    for page in pages:
        answers = _answers(page, history, build)
        if build.options.ledger and page not in members:
            dated, dates.records[page] = _by_ledger(page, list(answers), ledger.get(page.loc))
        else:
            dated = next(answers, None)
        if dated and (build.options.lastmod or _is_pinned(dated)):
            dates.of[page] = dated
    for listing, found in members.items():
        when = newest(dates.of[member].when for member in found if member in dates.of)
        if when and build.options.lastmod and not _is_pinned(dates.of.get(listing)):
            dates.of[listing] = Dated(when, "newest member")
    _report_gaps([it for it in pages if it not in reasons], dates, history, build)
    return dates


def _answers(page: Candidate, history: History, build: Build) -> Iterator[Dated]:
    """What each source says, in order of preference, less dates in the future."""
    for source in ("sitemap_lastmod", *build.options.lastmod):
        if (when := _ask(source, page, history)) and not is_future(when := zoned(when, build.zone), build.now):
            yield Dated(when, source)


def _ask(source: str, page: Candidate, history: History) -> Moment | None:
    match source:
        case "sitemap_lastmod":
            return page.metadata.lastmod
        case "modified":
            return page.metadata.modified
        case "published":
            return page.metadata.published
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


def _history(pages: list[Candidate], build: Build) -> History:
    """Git is asked only about the pages that no earlier source dates."""
    if "git" not in build.options.lastmod:
        return History()
    order = ("sitemap_lastmod", *build.options.lastmod)
    earlier = order[: order.index("git")]
    if not build.options.ledger:
        unknown = History()
        pages = [it for it in pages if not any(dated.source in earlier for dated in _answers(it, unknown, build))]
    sources = [source for page in pages for source in page.page.sources]
    return read_history(sources, find_uncommitted=bool(build.options.ledger)) if sources else History()


def _is_pinned(dated: Dated | None) -> bool:
    return dated is not None and dated.source == "sitemap_lastmod"


def _by_ledger(page: Candidate, answers: list[Dated], record: Record | None) -> tuple[Dated | None, Record]:
    first = next(iter(answers), None)
    site, content = page.place.base, page.html.content.fingerprint or "empty"
    if record is None or record.lastmod is None or _is_pinned(first):
        return first, Record(site, content, first.when if first else None)
    if record.content == content:
        return Dated(record.lastmod, "ledger"), Record(site, content, record.lastmod)
    latest = max(answers, key=lambda dated: instant(dated.when), default=None)
    if latest and instant(latest.when) > instant(record.lastmod):
        return latest, Record(site, content, latest.when)
    # The old record stays, so that the change gets its date once it is committed.
    return None, Record(site, record.content, record.lastmod)


def _report_gaps(listed: list[Candidate], dates: Dates, history: History, build: Build) -> None:
    undated = [it for it in listed if it not in dates.of and it.page.sources]
    if history.problem and undated:
        build.report(Code.NO_GIT, "lastmod", f"no date for {counted(len(undated), 'page')}: {history.problem}")
    if too_old := [it for it in undated if history.too_old.intersection(it.page.sources)]:
        problem = f"no date for {counted(len(too_old), 'page')}: this shallow clone lacks their history"
        build.report(Code.SHALLOW_CLONE, "lastmod", problem)
    changes = (_last_change(it, history) for it in listed if it in dates.of and dates.of[it].source == "git")
    edits = Counter(change.commit for change in changes if change and not change.created)
    for commit, count in edits.most_common(1):
        if len(listed) >= _FEWEST_FOR_BULK and count > len(listed) / 4:
            build.report(Code.BULK_COMMIT, "lastmod", f"commit {commit} dates {count:,} of {len(listed):,} pages")
