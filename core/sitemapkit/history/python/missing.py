"""An object that a page's source asks for, and that the code no longer has. Sphinx only warns, and shows nothing."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from sitemapkit.history.python.library import UnreadableError
from sitemapkit.history.python.lookup import Lookup


class Presence(NamedTuple):
    path: str  # of the module that has the object, or none


@dataclass(frozen=True, slots=True)
class Missing:
    name: str

    def at(self, lookup: Lookup) -> Presence:
        found = lookup.find(self.name)
        return Presence(found.module.path if found else "")

    def is_changed(self, before: Presence | None, after: Presence | None) -> bool:
        return before != after


def missing_among(names: Iterable[str], lookup: Lookup) -> Iterator[Missing]:
    for name in names:
        with suppress(UnreadableError):
            if lookup.find(name) is None:
                yield Missing(name)
