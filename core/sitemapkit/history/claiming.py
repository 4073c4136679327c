"""Works out which parts of one file a page shows."""

from collections.abc import Set as AbstractSet
from enum import Enum, auto

from sitemapkit.history.claims import Claim
from sitemapkit.history.documented import Documented, documented_in
from sitemapkit.history.formats import as_sphinx_shows
from sitemapkit.history.outline import FEWEST_IN_A_LIST, groups_listed
from sitemapkit.history.search import FEWEST_RUNS
from sitemapkit.history.shown import Shown
from sitemapkit.history.text import Text
from sitemapkit.history.words import RUN_LENGTH, holds_no_run, phrase_of, runs_of

# Themes and plugins add and reorder words, so a page never shows all the runs of its sources.
_SHARE_OF_A_WHOLE_FILE = 0.7
_SHARE_OF_A_WHOLE_PASSAGE = 0.5


class Role(Enum):
    """How a file is known to be a source of a page."""

    INCLUDED = auto()  # something names it, and the page shows it as it is
    IMPORTED = auto()  # the generator names it as a module that the page documents
    DOCUMENTED = auto()  # the page's source names the module, or an object in it
    FOUND = auto()  # only by its text, of which a few words may match by chance


def claim_on(text: Text, role: Role, shown: Shown, unexplained: AbstractSet[int]) -> Claim:
    """Return what a page takes from a file."""
    # Sphinx leaves an annotation as it is where it can't import the names in it.
    has_plain_unions = role is Role.IMPORTED and not shown.names("Optional")
    if has_plain_unions:
        text = as_sphinx_shows(text)
    runs = frozenset(text.runs & unexplained)
    if role is Role.FOUND and not runs:
        return Claim()
    shows_most = is_shown_whole(text, shown) and (bool(runs) or not text.runs)
    # An API page may show most of a module, and still none of its imports.
    is_whole = shows_most and role in (Role.INCLUDED, Role.FOUND)
    phrases = _shown_passages(text, shown, runs) | _shown_short_lines(text, role, shown, has_runs=bool(runs))
    signatures = documented_in(text.module, shown)
    # A new file that shares one line with a page is more likely to quote the page than to feed it.
    may_be_chance = role is Role.FOUND and len(runs) < 2 * FEWEST_RUNS and not (phrases or signatures or is_whole)
    return Claim(
        runs,
        phrases,
        targets=text.targets & shown.foreign_targets,
        spare_targets=text.spare_targets & shown.foreign_targets,
        signatures=signatures,
        groups=_groups_documented(text, role, shown, signatures),
        page=shown.wording,
        is_whole=is_whole,
        has_plain_unions=has_plain_unions,
        fewest_runs=1 if role is Role.INCLUDED or shows_most else 2,
        counts_arrival=not may_be_chance,
    )


def is_shown_whole(text: Text, shown: Shown) -> bool:
    if text.is_catalog or not text.words:
        return False
    if not text.runs:
        return b" ".join(text.words) in shown.wording
    return len(text.runs & shown.runs) >= _SHARE_OF_A_WHOLE_FILE * len(text.runs)


def _groups_documented(text: Text, role: Role, shown: Shown, signatures: Documented) -> set[str]:
    """Return the groups that a page shows without naming each item. Otherwise its own source tells of a removal."""
    documented = (signature for signature in text.module.signatures if signature.key in signatures)
    labels = {signature.label for signature in documented if shown.is_foreign(phrase_of(signature.name))}
    # A page for a whole module lists all that it has, even if that is one item.
    fewest = 1 if role is Role.DOCUMENTED else FEWEST_IN_A_LIST
    return groups_listed(text.outline, labels, fewest) if labels else set()


def _shown_short_lines(text: Text, role: Role, shown: Shown, *, has_runs: bool) -> set[bytes]:
    """Return the lines, too short to hold a run, that the page shows."""
    # Beside docstrings and signatures, a line of code such as `self.name = name` would match by chance.
    only_exports = role is Role.IMPORTED and not text.module.signatures
    any_line_counts = (role is Role.INCLUDED or only_exports) and not (text.passages and has_runs)
    phrases = text.phrases if any_line_counts else text.passage_phrases
    short = (phrase for phrase in shown.lines & phrases if holds_no_run(phrase))
    return set(filter(shown.is_foreign, short))


def _shown_passages(text: Text, shown: Shown, runs: AbstractSet[int]) -> set[bytes]:
    """Return the docstrings or messages that the page shows. Of near twins, only the closest counts."""
    ranked = []
    for phrase in text.passage_phrases if runs else ():
        own_runs = set(runs_of(phrase.split()))
        if not own_runs.isdisjoint(runs):
            ranked.append((len(own_runs & shown.runs) / len(own_runs), phrase, own_runs))
    passages, waiting = set(), set(runs)
    for share, phrase, own_runs in sorted(ranked, reverse=True):
        if share == 1 or (share >= _SHARE_OF_A_WHOLE_PASSAGE and len(own_runs & waiting) >= RUN_LENGTH):
            passages.add(phrase)
            waiting -= own_runs
    return passages
