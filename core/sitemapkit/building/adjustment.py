"""The user's last word on each entry: rules, metadata and the hook."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from traceback import extract_tb

from sitemapkit import urls
from sitemapkit.building.build import Build, Candidate, Entries, Reasons
from sitemapkit.building.groups import built_elsewhere
from sitemapkit.building.hreflang import settled
from sitemapkit.diagnostics import SitemapError
from sitemapkit.model.entry import Entry
from sitemapkit.model.page import Page, Reason
from sitemapkit.settings.options import Hook, Rule
from sitemapkit.settings.rules import ruled


def adjust(entries: Entries, reasons: Reasons, build: Build) -> Entries:
    """Adds to `reasons` for each entry that goes."""
    for page, entry in entries.items():
        entry.title = page.headline
        _apply_rules(entry, page, build.options.rules)
    if not build.options.hook:
        return entries
    kept = _apply_hook(build.options.hook, entries, build)
    firsts = {entry.loc: page for page, entry in reversed(kept.items())}
    reasons |= {page: Reason.HOOK for page in entries if page not in kept}
    reasons |= {page: Reason.DUPLICATE for page, entry in kept.items() if firsts[entry.loc] is not page}
    return {page: entry for page, entry in kept.items() if page not in reasons}


def _apply_rules(entry: Entry, page: Candidate, rules: Sequence[Rule]) -> None:
    addresses, source = page.names() if rules else ([], None)
    for name, value in ruled(page.metadata, rules, addresses, source, page.page.kind).items():
        setattr(entry, name, value)


def _apply_hook(hook: Hook, entries: Entries, build: Build) -> Entries:
    """The entries that the hook keeps, with their links mended to whatever it dropped or moved."""
    kept = {}
    fates: dict[str, str | None] = {}
    for candidate, entry in entries.items():
        if result := _call(hook, entry, candidate.page, candidate):
            kept[candidate] = result
        fates[entry.loc] = result.loc if result else None
        # The other builds call the hook on these, and all must agree on the outcome.
        for version in built_elsewhere(candidate, build):
            page = replace(candidate.page, language=version.language)
            result = _call(hook, replace(entry, loc=version.loc), page, candidate)
            fates[version.loc] = result.loc if result else None
    for entry in kept.values():
        moved = {code: fates.get(loc, loc) for code, loc in entry.alternates.items()}
        entry.alternates = settled({code: loc for code, loc in moved.items() if loc})
    return kept


def _call(hook: Hook, entry: Entry, page: Page, candidate: Candidate) -> Entry | None:
    # A copy, since a group shares its links and a hook may change what it is given.
    given = replace(
        entry, alternates=dict(entry.alternates), images=deepcopy(entry.images), videos=deepcopy(entry.videos)
    )
    try:
        result = hook(given, page)
    except Exception as error:
        frame = extract_tb(error.__traceback__)[-1]
        cause = f"{type(error).__name__}: {error} ({frame.filename}, line {frame.lineno})"
        raise SitemapError(f"hook: it failed on {candidate.where} with {cause}.") from None
    if result is None:
        return None
    if not isinstance(result, Entry):
        raise SitemapError(f"hook: it returned {result!r:.80} for {candidate.where}. Return an Entry, or None.")
    loc = urls.absolute(str(result.loc), candidate.place.base) or str(result.loc)
    return replace(
        result, loc=loc, alternates=result.alternates or {}, images=result.images or (), videos=result.videos or ()
    )
