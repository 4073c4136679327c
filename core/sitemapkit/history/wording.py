"""The words of a page, or of a part of it, as one text to search."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Self

from sitemapkit.history.words import Words, phrase_of

# A page may spell `Path` as `pathlib.Path`, or put `class` before a name.
_NEARBY = re.compile(rb"(?: \S+){1,3}")
# In a list of bases, it spells out all the packages above each.
_AFTER_PACKAGES = re.compile(rb"(?: \S+){1,7}")
_MOST_MENTIONS_TRIED = 200


@dataclass(frozen=True, slots=True)
class Wording:
    spaced: bytes = b" "  # each word stands between spaces

    @classmethod
    def of(cls, phrase: bytes) -> Self:
        return cls(b" %b " % phrase)

    def __contains__(self, phrase: bytes) -> bool:
        return b" %b " % phrase in self.spaced

    def words(self) -> Words:
        return self.spaced.split()

    def words_after(self, name: str, expected: Words, *, are_bases: bool = False) -> set[bytes]:
        """Return those of the expected words that follow a name, in order and close together."""
        best: set[bytes] = set()
        phrase, every_word = phrase_of(name), set(expected)
        reach = _AFTER_PACKAGES if are_bases else _NEARBY
        for start in islice(self.mentions(phrase), _MOST_MENTIONS_TRIED):
            end = start + 1 + len(phrase)
            if every_word.isdisjoint(self._next_words(end, reach)):
                continue
            best = max(best, self._words_in_order(end, expected, reach), key=len)
            if best == every_word:
                break
        return best

    def mentions(self, phrase: bytes) -> Iterator[int]:
        """Yield the position of the space before each mention of a phrase."""
        wanted = b" %b " % phrase
        start = self.spaced.find(wanted)
        while start >= 0:
            yield start
            start = self.spaced.find(wanted, start + len(wanted) - 1)

    def _words_in_order(self, position: int, expected: Words, reach: re.Pattern[bytes]) -> set[bytes]:
        found = set()
        nearby = self._next_words(position, reach)
        for word in expected:
            if word in nearby:
                found.add(word)
                position = self.spaced.index(b" %b " % word, position) + len(word) + 1
                nearby = self._next_words(position, reach)
        return found

    def _next_words(self, position: int, reach: re.Pattern[bytes]) -> Words:
        nearby = reach.match(self.spaced, position)
        return nearby[0].split() if nearby else []


class Sections:
    """A page, cut before each mention of some phrases."""

    def __init__(self, page: Wording, phrases: Iterable[bytes]) -> None:
        self._page = page
        starts = {start for phrase in phrases for start in page.mentions(phrase)}
        self._bounds = [0, 0, *sorted(starts), len(page.spaced)]

    def mentioning(self, phrases: Iterable[bytes], heading: bytes) -> Wording:
        """Return the sections that mention a phrase. Each starts early, if the one before it mentions the heading."""
        numbers = {bisect_right(self._bounds, start) for phrase in phrases for start in self._page.mentions(phrase)}
        parts = []
        for number in sorted(numbers):
            previous, start, end = self._bounds[number - 2 : number + 1]
            early_start = self._page.spaced.find(b" %b " % heading, previous, start + 1)
            parts.append(self._page.spaced[start if early_start < 0 else early_start : end])
        return Wording(b"".join(parts) + b" ")
