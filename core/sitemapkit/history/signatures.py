"""The signatures in a Python module. API pages show them with words added and dropped, which breaks their runs."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sitemapkit.history.markup import strip_markup
from sitemapkit.history.words import RUN_LENGTH, Words, words_of

_DECLARATION = re.compile(
    r"""\n([ \t]*+)(?:async +)?(def|class) +(\w+)((?:[^:]{0,1000}+:){1,60}?)[ \t]*(?:\.\.\.)?[ \t]*(?:#.*)?$"""
    r"""(?:\s*[rRuU]?(?:\"\"\"|\'\'\')\s*((?:(?!\"\"\"|\'\'\').)*))?""",
    re.MULTILINE,
)
_MODULE_PREFIX = re.compile(r"\b[a-z]\w*\.(?=[A-Za-z])")
_NEVER_SHOWN = (b"self", b"cls")


class Signature(NamedTuple):
    owner: str  # its class, if it has one
    name: str
    words: Words  # of its parameters, annotations and bases
    opening: Words  # of its docstring

    @property
    def key(self) -> str:
        return f"{self.owner}.{self.name}"


def read_signatures(source: str) -> Iterator[Signature]:
    """Yield each class, function and method, but not the functions inside functions."""
    enclosing: list[tuple[int, str, str]] = []
    for indent, keyword, name, rest, docstring in _DECLARATION.findall(f"\n{source}"):
        enclosing = [outer for outer in enclosing if outer[0] < len(indent)]
        if all(outer_keyword == "class" for _, outer_keyword, _ in enclosing):
            words = [word for word in unqualified_words(re.sub("#.*", "", rest)) if word not in _NEVER_SHOWN]
            opening = words_of(strip_markup(docstring).text)[: 2 * RUN_LENGTH]
            yield Signature(enclosing[-1][2] if enclosing else "", name, words, opening)
        enclosing.append((len(indent), keyword, name))


def unqualified_words(code: str) -> Words:
    """Return the words of code without the names of modules. An API page spells `t.Any` and `Any` alike."""
    return words_of(_MODULE_PREFIX.sub("", code))
