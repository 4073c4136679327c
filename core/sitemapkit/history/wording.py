"""The words of a page, or of a part of it, as one text to search."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import Self

from sitemapkit.history.words import Words, phrase_of

# A page may spell `Path` as `pathlib.Path`, or put `class` before a name.
_NEARBY_WORDS = re.compile(rb"(?: \S+){1,3}")
_MOST_MENTIONS_TRIED = 200


@dataclass(frozen=True, slots=True)
class Wording:
    spaced: bytes = b" "  # each word stands between spaces

    @classmethod
    def of(cls, phrase: bytes) -> Self:
        return cls(b" %b " % phrase)

    def __contains__(self, phrase: bytes) -> bool:
        return b" %b " % phrase in self.spaced

    def __add__(self, other: "Wording") -> "Wording":
        return Wording(self.spaced.removesuffix(b" ") + other.spaced)

    def starting_at(self, phrase: bytes) -> "Wording":
        """Return what stands from the first mention of a phrase on, or all if there is none."""
        return Wording(self.spaced[next(self._starts_of(phrase), 0) :])

    def words(self) -> Words:
        return self.spaced.split()

    def cut_before(self, phrases: Iterable[bytes]) -> list["Wording"]:
        """Return the parts that begin at the start, and at each mention of a phrase."""
        starts = {start for phrase in phrases for start in self._starts_of(phrase)}
        bounds = sorted({0, *starts, len(self.spaced)})
        return [Wording(self.spaced[start : end + 1]) for start, end in pairwise(bounds)]

    def words_after(self, name: str, expected: Words) -> set[bytes]:
        """Return those of the expected words that follow a name, in order and close together."""
        best: set[bytes] = set()
        phrase, every_word = phrase_of(name), set(expected)
        for start in islice(self._starts_of(phrase), _MOST_MENTIONS_TRIED):
            end = start + 1 + len(phrase)
            if every_word.isdisjoint(self._next_words(end)):
                continue
            best = max(best, self._words_in_order(end, expected), key=len)
            if best == every_word:
                break
        return best

    def _starts_of(self, phrase: bytes) -> Iterator[int]:
        """Yield the position of the space before each mention of a phrase."""
        wanted = b" %b " % phrase
        start = self.spaced.find(wanted)
        while start >= 0:
            yield start
            start = self.spaced.find(wanted, start + len(wanted) - 1)

    def _words_in_order(self, position: int, expected: Words) -> set[bytes]:
        found = set()
        nearby = self._next_words(position)
        for word in expected:
            if word in nearby:
                found.add(word)
                position = self.spaced.index(b" %b " % word, position) + len(word) + 1
                nearby = self._next_words(position)
        return found

    def _next_words(self, position: int) -> Words:
        nearby = _NEARBY_WORDS.match(self.spaced, position)
        return nearby[0].split() if nearby else []
