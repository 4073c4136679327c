"""A built page's content, in the forms in which it is compared with files."""

import re
from collections.abc import Iterator, Sequence
from collections.abc import Set as AbstractSet
from dataclasses import dataclass
from functools import cached_property
from itertools import filterfalse, islice

from sitemapkit.history.text import Text, link_key
from sitemapkit.history.words import Words, line_phrases, phrase_of, runs_of, words_of
from sitemapkit.html.content import Content, Link

# A page may spell `Path` as `pathlib.Path`, or put `class` before a name.
_NEARBY_WORDS = re.compile(rb"(?: \S+){1,3}")
_MOST_MENTIONS_TRIED = 200


@dataclass(frozen=True)
class Shown:
    """What a page shows, beside what its own source says. Its cached properties are many times its size."""

    text: str
    links: Sequence[Link]
    phrase: bytes  # its words, each between spaces
    own_phrase: bytes = b""  # the same for its own source
    own_targets: AbstractSet[str] = frozenset()

    @classmethod
    def of(cls, content: Content, own: Text | None = None) -> "Shown":
        phrase = b" %b " % phrase_of(content.text)
        if own is None:
            return cls(content.text, content.links, phrase)
        return cls(content.text, content.links, phrase, b" %b " % b" ".join(own.words), own.targets)

    @cached_property
    def runs(self) -> frozenset[int]:
        return frozenset(runs_of(self.phrase.split()))

    @cached_property
    def lines(self) -> set[bytes]:
        """The words of each element and each line."""
        return line_phrases(self._distinct_lines)

    @cached_property
    def foreign_targets(self) -> frozenset[str]:
        return frozenset(link_key(link.target) for link in self.links) - self.own_targets

    @cached_property
    def file_names(self) -> frozenset[str]:
        """The last part of each target that the page's own source lacks."""
        return frozenset(target.rpartition("/")[2] for target in self.foreign_targets)

    def runs_beyond(self, own: Text | None) -> list[int]:
        """Return the runs that the page's own source lacks, in order."""
        own_runs = own.runs if own else frozenset()
        return list(filterfalse(own_runs.__contains__, runs_of(self.phrase.split())))

    def runs_in_inner_links(self) -> set[int]:
        """Return the runs in the text of links within the site, as if nothing stood between them."""
        return set(runs_of(words_of("\n".join(link.text for link in self.links if "://" not in link.target))))

    def is_foreign(self, phrase: bytes) -> bool:
        """Tell whether the page's own source lacks a phrase."""
        return b" %b " % phrase not in self.own_phrase

    def has_phrase(self, phrase: bytes) -> bool:
        return b" %b " % phrase in self.phrase

    def names(self, name: str) -> bool:
        """Tell whether an element or a line ends in a name, as the heading of a documented object does."""
        return name in self._last_names

    def has_element(self, name: str) -> bool:
        """Tell whether a name is the whole text of an element, as a type in a signature is. It may have a module."""
        return name in self._element_names

    def words_after(self, name: str, expected: Words) -> set[bytes]:
        """Return those of the expected words that follow a name on the page, in order and close together."""
        best: set[bytes] = set()
        every_word = set(expected)
        for end in islice(self._ends_of(phrase_of(name)), _MOST_MENTIONS_TRIED):
            if every_word.isdisjoint(self._next_words(end)):
                continue
            best = max(best, self._words_in_order(end, expected), key=len)
            if best == every_word:
                break
        return best

    def _ends_of(self, phrase: bytes) -> Iterator[int]:
        """Yield the position of the space after each mention of a phrase."""
        spaced = b" %b " % phrase
        start = self.phrase.find(spaced)
        while start >= 0:
            end = start + len(spaced) - 1
            yield end
            start = self.phrase.find(spaced, end)

    def _words_in_order(self, position: int, expected: Words) -> set[bytes]:
        found = set()
        nearby = self._next_words(position)
        for word in expected:
            if word in nearby:
                found.add(word)
                position = self.phrase.index(b" %b " % word, position) + len(word) + 1
                nearby = self._next_words(position)
        return found

    def _next_words(self, position: int) -> Words:
        nearby = _NEARBY_WORDS.match(self.phrase, position)
        return nearby[0].split() if nearby else []

    @cached_property
    def _last_names(self) -> frozenset[str]:
        return frozenset(line.rstrip(" ()").rpartition(" ")[2].rpartition(".")[2] for line in self._distinct_lines)

    @cached_property
    def _element_names(self) -> frozenset[str]:
        return frozenset(line.strip().rpartition(".")[2] for line in self._distinct_lines)

    @cached_property
    def _distinct_lines(self) -> set[str]:
        return set(self.text.splitlines())
