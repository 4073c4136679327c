"""Works out which files one page's text comes from."""

import os
import posixpath
import re
from array import array
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from collections.abc import Set as AbstractSet
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from sitemapkit.history.claims import Claim, claim_on, claim_on_listed, is_shown_whole
from sitemapkit.history.repository import Repository
from sitemapkit.history.search import FEWEST_RUNS, MAX_FILE_BYTES, best_holders
from sitemapkit.history.shown import Shown
from sitemapkit.history.subjects import Subject
from sitemapkit.history.text import MARKUP_SUFFIXES, Text, link_key
from sitemapkit.history.words import addresses_in, letters_of, phrase_of
from sitemapkit.history.workspace import Tracked, Workspace
from sitemapkit.html.content import Content

PICTURE = re.compile(r"\.(?:png|jpe?g|gif|webp|avif|svg|mp4|webm)$", re.IGNORECASE)

# A file that a page shows whole is that page's own source, if it makes up this much of the page.
_SHARE_OF_OWN_SOURCE = 0.4
_MOST_MENTIONS = 500


class Attribution:
    """One page, with the text that no file explains yet, and its claims on the files that explain the rest."""

    def __init__(self, subject: Subject, own: Tracked | None, known: datetime | None, workspace: Workspace) -> None:
        """`known` is the date that the page has so far."""
        self.subject = subject
        self.own = own
        self._known = known
        self._workspace = workspace
        self.claims: dict[Tracked, Claim] = {}
        self.unexplained: Sequence[int] = ()
        self._mentions: list[str] = []
        self._compact: Shown | None = None  # none for most pages, which show only their own source
        assert subject.content is not None
        self._compare(subject.content, own.repository.present_text(own.path, keep=False) if own else None)

    def _compare(self, content: Content, own: Text | None) -> None:
        """Find the runs and the outside addresses that the page's own source lacks."""
        outside = [link.target for link in content.links if "://" in link.target]
        foreign = [url for url in outside if not (own and link_key(url) in own.targets)]
        if own and len(foreign) < FEWEST_RUNS and letters_of(content.text) in own.letters:
            return
        self._compact = Shown.of(content, own)
        self._mentions = own.named_files() if own else []
        if self.subject.may_be_searched or own:
            self.unexplained = array("q", [*self._compact.runs_beyond(own), *addresses_in(" ".join(foreign))])

    def claim_known_files(self, theme: AbstractSet[int], project: Repository | None) -> None:
        """Claim from the files that the generator names, and then from those that the source names."""
        if not (self._compact and (self.subject.named or self._mentions)):
            self._explain(theme)
            return
        shown = self._shown()
        self._claim_best(self._named_files(project), shown, is_named=True)
        self._explain(theme)
        self._claim_best(self._mentioned_files(), shown, is_named=True)

    def claim_listed_pages(self, source_of: Callable[[Path], Tracked | None]) -> None:
        """Claim the titles and excerpts that the page shows of others."""
        others = {*self.subject.linked, *self.subject.members}
        if others and self._compact:
            shown = self._shown()
            for other in others:
                self._claim_listed(other, source_of(other), shown)

    def claim_found_files(self, files: Iterable[Tracked]) -> None:
        if len(self.unexplained) >= FEWEST_RUNS:
            self._claim_best(files, self._shown(), is_named=False)

    def likely_own_source(self, hits: Mapping[Tracked, int]) -> tuple[float, Tracked] | None:
        """Return the file that this page was made from, with the share of the page that it explains."""
        suffixes = (*MARKUP_SUFFIXES, ".ipynb")
        files = [file for file in hits if posixpath.splitext(file.path)[1].lower() in suffixes]
        most = max(map(hits.__getitem__, files), default=0)
        prose = {file: _text(file) for file in files if hits[file] >= most / 3}
        runs = set(self.unexplained)
        best = next(best_holders(prose, runs, FEWEST_RUNS), None)
        if best is None or not is_shown_whole(prose[best], self._shown()):
            return None
        share = len(prose[best].runs & runs) / len(runs)
        return (share, best) if share >= _SHARE_OF_OWN_SOURCE else None

    def _shown(self) -> Shown:
        """Return a copy to work with, whose caches go with it. Those of every page would take too much memory."""
        assert self._compact is not None
        return replace(self._compact)

    def _explain(self, runs: AbstractSet[int]) -> None:
        if runs and self.unexplained:
            self.unexplained = array("q", [run for run in self.unexplained if run not in runs])

    def _claim_best(self, files: Iterable[Tracked], shown: Shown, *, is_named: bool) -> None:
        """Give each run to one file. A named file that holds no run may still hold a few words."""
        texts = {file: _text(file) for file in files if file != self.own and file not in self.claims}
        left = set(self.unexplained)
        holders = list(best_holders(texts, left, 1 if is_named else FEWEST_RUNS))
        explained: set[int] = set()
        for file in dict.fromkeys([*holders, *texts] if is_named else holders):
            if self._may_have_changed(file):
                claim = claim_on(texts[file], shown, left, is_named=is_named)
            else:
                claim = Claim(runs=texts[file].runs & left)
            if claim:
                self.claims[file] = claim
                left -= claim.runs
                explained |= claim.runs
        self._explain(explained)

    def _may_have_changed(self, file: Tracked) -> bool:
        """Most files have no commit after the page's own, and then serve only to explain its text."""
        return any(file.repository.log.edits(file.path, 0, self._known))

    def _named_files(self, project: Repository | None) -> Iterator[Tracked]:
        for path in self.subject.named:
            if PICTURE.search(path.name):
                continue
            if file := self._workspace.tracked(path):
                yield from _readable([file])
            elif project:
                # A package that is installed as a copy has its original in the repository.
                yield from _readable(Tracked(project, twin) for twin in project.files_named(path.as_posix()))

    def _mentioned_files(self) -> Collection[Tracked]:
        """Return the files that the source names, and those that they name in turn."""
        found: dict[Tracked, None] = {}
        waiting = [(self.own, name) for name in self._mentions] if self.own else []
        while waiting and len(found) < _MOST_MENTIONS:
            naming, name = waiting.pop()
            for file in _readable(_files_called(name, naming)):
                if file not in found and file != self.own:
                    found[file] = None
                    if posixpath.splitext(file.path)[1] in MARKUP_SUFFIXES:
                        waiting += [(file, inner) for inner in _text(file).named_files()]
        return found

    def _claim_listed(self, path: Path, file: Tracked | None, shown: Shown) -> None:
        is_member = path in self.subject.members
        link_texts = list(filter(shown.is_foreign, map(phrase_of, self.subject.linked.get(path, ()))))
        if file is None or file == self.own or not (link_texts or is_member):
            return
        claim = claim_on_listed(_text(file), shown, link_texts, with_excerpt=is_member)
        if claim:
            earlier = self.claims.get(file, claim)
            is_dated = path in self.subject.dated_members
            self.claims[file] = replace(
                earlier, runs=earlier.runs | claim.runs, labels=claim.labels, counts_arrival=not is_dated
            )


def _text(file: Tracked) -> Text:
    return file.repository.present_text(file.path)


def _readable(files: Iterable[Tracked]) -> Iterator[Tracked]:
    for file in files:
        on_disk = os.path.join(file.repository.root, file.path)
        is_too_large = os.path.isfile(on_disk) and os.path.getsize(on_disk) > MAX_FILE_BYTES
        if not PICTURE.search(file.path) and not is_too_large:
            yield file


def _files_called(name: str, naming: Tracked) -> list[Tracked]:
    """Return the file at a path from the file that names it, or else those whose paths end most like it."""
    repository = naming.repository
    beside = posixpath.normpath(posixpath.join(posixpath.dirname(naming.path), name))
    paths = [beside] if beside in repository.blobs else repository.files_named(name)
    return [Tracked(repository, path) for path in paths]
