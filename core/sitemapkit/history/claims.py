"""What a page takes from one file, and so which edits of that file change the page."""

from collections.abc import Set as AbstractSet
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from sitemapkit.history.documented import Documented, documented_in, has_new_value, is_altered
from sitemapkit.history.formats import as_sphinx_shows
from sitemapkit.history.outline import FEWEST_IN_A_LIST, groups_listed
from sitemapkit.history.search import FEWEST_RUNS
from sitemapkit.history.shown import Shown
from sitemapkit.history.text import Text
from sitemapkit.history.wording import Wording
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


@dataclass(frozen=True, slots=True)
class Claim:
    """The parts of a file's present text that a page shows."""

    runs: AbstractSet[int] = frozenset()
    phrases: AbstractSet[bytes] = frozenset()
    labels: AbstractSet[bytes] = frozenset()
    targets: AbstractSet[str] = frozenset()
    spare_targets: AbstractSet[str] = frozenset()
    signatures: Documented = field(default_factory=dict)
    values: AbstractSet[str] = frozenset()  # the aliases and constants whose values the page shows
    groups: AbstractSet[str] = frozenset()  # of the file's outline, of which the page shows every item
    page: Wording = Wording()
    is_whole: bool = False  # the page shows nearly all of the file
    has_plain_unions: bool = False  # the page shows `Optional[A]` as `A | None`
    fewest_runs: int = 1  # that an edit must bring in
    counts_arrival: bool = True  # the commit that brought the file into the repository is a change

    def __bool__(self) -> bool:
        parts = (self.runs, self.phrases, self.labels, self.spare_targets, self.signatures, self.values)
        return self.is_whole or any(parts)

    def with_listed(self, listed: "Claim") -> "Claim":
        """Return this claim, and what the page shows of the same file as the source of another page."""
        return replace(self, runs=self.runs | listed.runs, labels=listed.labels, counts_arrival=listed.counts_arrival)

    def runs_added(self, before: Text | None, after: Text) -> AbstractSet[int]:
        return (self.runs & after.runs) - (before.runs if before else frozenset())

    def is_changed(self, before: Text, after: Text) -> bool:
        """Tell whether an edit changes what the page shows."""
        if self.has_plain_unions:
            before, after = as_sphinx_shows(before), as_sphinx_shows(after)
        if self._gains_runs(before, after):
            return True
        if self.phrases and self._gains_phrases(before, after):
            return True
        if self.labels and (after.publishes(before) or (self.labels & after.labels) - before.labels):
            return True
        if (self.targets & after.targets) - before.targets:
            return True
        if (self.spare_targets & after.spare_targets) - before.spare_targets:
            return True
        if is_altered(self.signatures, before.module, after.module):
            return True
        if any(has_new_value(name, before.module, after.module) for name in self.values):
            return True
        if self.groups and self._loses_item(before, after):
            return True
        # A deletion at either end, a changed operator and a removed link leave no new run to look for.
        leaves_no_trace = self.is_whole and after.runs <= before.runs
        return leaves_no_trace and (not after.reads_like(before) or after.targets < before.targets)

    def _loses_item(self, before: Text, after: Text) -> bool:
        """An item that is still on the page has only moved to another file."""
        kept = {(item.group, item.label) for item in after.outline}
        lost = (item for item in before.outline if item.group in self.groups and (item.group, item.label) not in kept)
        return any((item.opening or item.label) not in self.page for item in lost)

    def _gains_phrases(self, before: Text, after: Text) -> bool:
        """A docstring that is cut down to its first line is a new passage, but no new line."""
        gained = (after.phrases - before.phrases) | (after.passage_phrases - before.passage_phrases)
        return not gained.isdisjoint(self.phrases)

    def _gains_runs(self, before: Text, after: Text) -> bool:
        added = self.runs_added(before, after) if self.runs else frozenset()
        if added and self.signatures and not self.is_whole:
            added = added - before.unqualified_runs
        return len(added) >= self.fewest_runs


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
