"""Walks back through the commits, to the newest that changed the objects on each API page."""

from collections.abc import Callable, Iterator, Mapping
from datetime import datetime
from heapq import heappop, heappush
from typing import Any, TypeVar

from sitemapkit.history.changes import Change
from sitemapkit.history.log import Edit
from sitemapkit.history.python.api_page import ApiPage
from sitemapkit.history.python.library import UnreadableError
from sitemapkit.history.python.lookup import Lookup
from sitemapkit.history.workspace import Tracked

_Page = TypeVar("_Page")


def last_api_changes(
    pages: Mapping[_Page, ApiPage], known: Callable[[_Page], datetime | None]
) -> Iterator[tuple[_Page, Change]]:
    """Yield each page's newest change, unless a later one is `known`.

    All pages go back in step, so that each version of a module is read once.
    """
    walks = [(key, _Walk(page, known(key))) for key, page in pages.items()]
    waiting: list[tuple[int, int]] = []  # the position of each walk's next commit, and its number
    for number, (_, walk) in enumerate(walks):
        if walk.edits:
            heappush(waiting, (walk.position, number))
    while waiting:
        _, number = heappop(waiting)
        key, walk = walks[number]
        if change := walk.step():
            yield key, change
        elif walk.edits:
            heappush(waiting, (walk.position, number))


class _Walk:
    def __init__(self, page: ApiPage, since: datetime | None) -> None:
        self._page = page
        self._since = since
        self._repository = page.library.repository
        self._states: list[Any] = [None] * len(page.parts)
        self.edits: list[Edit] = []  # of the next commit that touches a module of the page
        self._go_to(0)

    @property
    def position(self) -> int:
        return self.edits[0].commit.position

    def step(self) -> Change | None:
        """Undo the next commit, and return it if that changes the page."""
        edits, later_states = self.edits, self._states
        self._page.library.follow_moves(edits[0].commit)
        self._go_to(self.position + 1)
        counting = [edit for edit in edits if not self._repository.is_ignored(edit)]
        for part, before, after in zip(self._page.parts, self._states, later_states, strict=True):
            if counting and part.is_changed(before, after):
                edit = next((edit for edit in counting if edit.path == after.path), counting[0])
                return Change(edit.commit, Tracked(self._repository, edit.path), is_arrival=edit.before is None)
        return None

    def _go_to(self, position: int) -> None:
        lookup, states = Lookup(self._page.library, position), []
        for part, later_state in zip(self._page.parts, self._states, strict=True):
            try:
                states.append(part.at(lookup))
            except UnreadableError as error:
                # No site was built from that version, so it is passed over.
                states.append(later_state)
                lookup.paths[str(error)] = None
        self._states = states
        nearest = (next(self._repository.log.edits(path, position, self._since), None) for path in lookup.paths)
        edits = sorted(filter(None, nearest), key=lambda edit: edit.commit.position)
        self.edits = [edit for edit in edits if edit.commit is edits[0].commit]
