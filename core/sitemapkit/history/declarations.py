"""What a Python module declares. API pages show that with words added and dropped, which breaks its runs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from sitemapkit.history.markup import strip_markup
from sitemapkit.history.words import RUN_LENGTH, Words, phrase_of, words_of

RESULT = "return"  # as Python names it among a function's annotations

# A signature ends at the colon after its plain brackets, where a body may follow. Or else at one that ends a line.
_SIGNATURE = r"(?:\([^()\n]*\)[^():\n]*)?:|(?:[^:]{0,1000}+:){1,60}?(?=[ \t]*(?:\.\.\.)?[ \t]*(?:#.*)?$)"
_DECLARATION = re.compile(
    rf"\n([ \t]*+)(?:async +)?(def|class) +(\w++)({_SIGNATURE}).*"
    r"""(?:\s*[rRuU]?(?:\"\"\"|\'\'\')\s*((?:(?!\"\"\"|\'\'\').)*))?""",
    re.MULTILINE,
)
_MODULE_PREFIX = re.compile(r"\b[a-z]\w*\.(?=[A-Za-z])")
_NEVER_SHOWN = (b"self", b"cls")
_CAPITALISED = re.compile(r"(?<![\w.])_*[A-Z]\w*")
# At the top of a module, or one level in. Further lines are indented, or close a bracket.
_ASSIGNMENT = re.compile(r"\n( {,4})(_*[A-Z]\w*)(?:: *[\w.]+)? = (.*(?:\n\1[ \])].*)*)")
_IMPORT = re.compile(r"\n[ \t]*from ([\w.]+) import (\([^)]*\)|.*)")
_BRACKET_OR_COMMA = re.compile(r"[][(){},]")
_PARAMETER = re.compile(r"[\s*]*(\w+)\s*[:=](.*)", re.DOTALL)
_RESULT = re.compile(r"\)\s*->(.*)", re.DOTALL)
_SIGN_IN_A_TYPE = re.compile(r"(?<![\w.])(?:\w+\.)?(Optional|Union)\[|[][,]")
_CLOSINGS = {"Optional": " | None", "Union": "", None: "]"}


class Signature(NamedTuple):
    owner: str  # its class, if it has one
    name: str
    is_class: bool
    words: Words  # of its parameters, annotations and bases
    parameters: dict[str, Words]  # the annotation and default of each, and of the RESULT, as a table may show them
    names: set[str]  # that may be aliases or constants
    opening: bytes  # the first words of its docstring

    @property
    def key(self) -> str:
        return f"{self.owner}.{self.name}"

    @property
    def label(self) -> bytes:
        return phrase_of(self.key)

    @property
    def shown_name(self) -> str:
        """The name that a page puts before these parameters. A constructor's is that of its class."""
        return self.owner if self.name == "__init__" else self.name

    def key_of(self, parameter: str) -> str:
        return f"{self.key}({parameter})"


class Value(NamedTuple):
    """What a module assigns to a type alias or a constant."""

    words: Words
    names: set[str]


@dataclass(frozen=True)
class Module:
    """Each part is read when it is first needed. A file in another language has an empty one."""

    source: str = ""

    @cached_property
    def signatures(self) -> list[Signature]:
        return list(_read_signatures(self.source))

    @cached_property
    def signature_words(self) -> dict[str, set[bytes]]:
        """The words of each signature and parameter, with an empty one for its name. Overloads count as one."""
        words: dict[str, set[bytes]] = {}
        for signature in self.signatures:
            words.setdefault(signature.key, {b""}).update(signature.words)
            for name, parameter_words in signature.parameters.items():
                words.setdefault(signature.key_of(name), {b""}).update(parameter_words)
        return words

    @cached_property
    def values(self) -> dict[str, list[Value]]:
        """The values of each capitalised name. A name has several if they depend on a condition."""
        values: dict[str, list[Value]] = {}
        for _, name, written in _ASSIGNMENT.findall(f"\n{self.source}"):
            code = with_plain_unions(re.sub("#.*", "", written))
            values.setdefault(name, []).append(Value(unqualified_words(code), _capitalised_names(code)))
        return values

    @cached_property
    def imports(self) -> dict[str, str]:
        """The module that each capitalised name is imported from, with the dots that make it relative."""
        statements = _IMPORT.findall(f"\n{self.source}")
        return {name: module for module, names in statements for name in _capitalised_names(names)}


def unqualified_words(code: str) -> Words:
    """Return the words of code without the names of modules. An API page spells `t.Any` and `Any` alike."""
    return words_of(_MODULE_PREFIX.sub("", code))


def with_plain_unions(code: str) -> str:
    """Return code with `Optional[A]` as `A | None`, and `Union[A, B]` as `A | B`."""
    opened: list[str | None] = []  # the kind of union that each open bracket is, if it is one

    def respell(sign: re.Match[str]) -> str:
        if sign[0] == ",":
            return " |" if opened[-1:] == ["Union"] else ","
        if sign[0] == "]":
            return _CLOSINGS[opened.pop() if opened else None]
        opened.append(sign[1])
        return "" if sign[1] else "["

    return _SIGN_IN_A_TYPE.sub(respell, code)


def _read_signatures(source: str) -> Iterator[Signature]:
    """Yield each class, function and method, but not the functions inside functions."""
    enclosing: list[tuple[int, str, str]] = []
    for indent, keyword, name, rest, docstring in _DECLARATION.findall(f"\n{source}"):
        enclosing = [outer for outer in enclosing if outer[0] < len(indent)]
        if all(outer_keyword == "class" for _, outer_keyword, _ in enclosing):
            yield _signature(enclosing[-1][2] if enclosing else "", keyword, name, rest, docstring)
        enclosing.append((len(indent), keyword, name))


# Most signatures are the same in every version of their module.
@lru_cache(2048)
def _signature(owner: str, keyword: str, name: str, rest: str, docstring: str) -> Signature:
    # Every class derives from `object`, whether or not it says so.
    code = re.sub("#.*", "", rest.removeprefix("(object)"))
    words = [word for word in unqualified_words(code) if word not in _NEVER_SHOWN]
    typed = filter(None, map(_PARAMETER.match, _between_commas(code)))
    parameters = {found[1]: unqualified_words(found[2]) for found in typed}
    if result := _RESULT.search(code):
        parameters[RESULT] = unqualified_words(result[1])
    opening = b" ".join(words_of(strip_markup(docstring).text)[: 2 * RUN_LENGTH])
    return Signature(owner, name, keyword == "class", words, parameters, _capitalised_names(code), opening)


def _capitalised_names(code: str) -> set[str]:
    return set(_CAPITALISED.findall(code))


def _between_commas(code: str) -> Iterator[str]:
    """Yield the parts of a list in brackets. A part may have lists of its own."""
    depth = start = 0
    for sign in _BRACKET_OR_COMMA.finditer(code):
        if depth == 1 and sign[0] in ",)":
            yield code[start : sign.start()]
        depth += (sign[0] in "([{") - (sign[0] in ")]}")
        if depth == 1 and sign[0] in ",(":
            start = sign.end()
