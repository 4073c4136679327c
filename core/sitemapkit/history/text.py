"""One version of a file, as what it can put on a page."""

import json
import re
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import chain
from posixpath import splitext

from sitemapkit.history.declarations import (
    Signature,
    Value,
    read_imports,
    read_signatures,
    read_values,
    unqualified_words,
    with_plain_unions,
)
from sitemapkit.history.header import Header, split_header
from sitemapkit.history.markup import Stripped, strip_markup
from sitemapkit.history.outline import Item, items_in_module, items_in_prose
from sitemapkit.history.words import (
    Words,
    addresses_in,
    holds_no_run,
    letters_of,
    line_phrases,
    phrase_of,
    runs_of,
    words_of,
)
from sitemapkit.html.content import Content, Wanted
from sitemapkit.html.document import read_document

MARKUP_SUFFIXES = frozenset(
    ("", ".md", ".markdown", ".mdx", ".mkd", ".mdown", ".qmd", ".rmd", ".rst", ".rest", ".txt", ".inc", ".adoc")
) | frozenset((".html", ".htm", ".xhtml", ".jinja", ".jinja2", ".j2", ".njk", ".liquid", ".astro", ".vue"))
DATA_SUFFIXES = (".yml", ".yaml", ".json", ".toml", ".csv", ".tsv")

_DOCSTRING = re.compile(r'''"""(.*?)"""|\'\'\'(.*?)\'\'\'|/\*\*(.*?)\*/''', re.DOTALL)
_MESSAGE = re.compile(r'^(#,.*fuzzy)|^msgstr(?:\[\d+\])? ((?:".*"[ \t]*\n?)+)', re.MULTILINE)
_ESCAPE = re.compile(r"\\[nt]")
# Not quotes, commas or brackets, which formatters change.
_CODE_TOKEN = re.compile(r"\w+|[-+*/%<>=!&|^~]")
# These are no words, but change the meaning: ticks, crosses, and currencies.
_SIGN = re.compile("[\u2705\u2713-\u2718\u274c\xa2-\xa5\u20a0-\u20bf]")
_FILE_NAME = re.compile(r"(?<![\w./-])[\w./-]*\w\.[A-Za-z]\w{0,8}(?![\w/(])")
_LINK_NOISE = re.compile(r"^(?:[{|]\w+[|}])?[./]*|(?:/?index)?(?:\.(?:md|rst|html))?/?(?:#.*)?$")
_LINK_TO_A_SOURCE = re.compile(r"[{|]filename[|}].*\.(?:md|rst)(?:#|$)")
_MOST_WORDS_IN_AN_INSTRUCTION = 8

# Most docstrings are the same in every version of their module.
_strip_docstring = lru_cache(2048)(strip_markup)


@dataclass(frozen=True)
class Text:
    stripped: Stripped
    header: Header = field(default_factory=Header)
    passages: tuple[str, ...] = ()  # that a page shows whole or not at all: docstrings, and a catalog's messages
    is_catalog: bool = False
    is_data: bool = False
    module: str = ""  # the source, if it is Python

    @cached_property
    def words(self) -> Words:
        """The words that a page made from this file shows, its title first."""
        title, body = words_of(self.header.title), words_of(self.stripped.text)
        return body if body[: len(title)] == title else title + body

    @cached_property
    def letters(self) -> bytes:
        """The same words, joined."""
        title, body = letters_of(self.header.title), letters_of(self.stripped.text)
        return body if body.startswith(title) else title + body

    @cached_property
    def runs(self) -> frozenset[int]:
        if self.is_catalog:
            return frozenset().union(*(runs_of(phrase.split()) for phrase in self.phrases))
        addresses = addresses_in(self.stripped.text) if self.is_data else ()
        return frozenset(chain(runs_of(self.words), runs_of(words_of(self.header.summary)), addresses))

    @cached_property
    def phrases(self) -> frozenset[bytes]:
        """The passages, and the lines that are too short to hold a run."""
        lines = [] if self.is_catalog else [self.header.title, *self.stripped.text.splitlines()]
        short_lines = filter(holds_no_run, line_phrases(set(lines)))
        return frozenset(filter(None, (*map(phrase_of, self.passages), *short_lines)))

    @cached_property
    def labels(self) -> frozenset[bytes]:
        """The title, headings and tags, by which other pages link to this one and list it."""
        stated = map(phrase_of, (self.header.title, *self.header.tags))
        return frozenset(filter(None, (*stated, *(item.label for item in self.outline))))

    @cached_property
    def outline(self) -> list[Item]:
        # A gallery's example is a module whose docstring has its title.
        prose = "\n".join(self.passages[:1]) if self.module else self.stripped.text
        return [*items_in_prose(prose), *items_in_module(self.signatures)]

    @cached_property
    def signatures(self) -> list[Signature]:
        return list(read_signatures(self.module))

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
        return read_values(self.module)

    @cached_property
    def imports(self) -> dict[str, str]:
        return read_imports(self.module)

    @cached_property
    def unqualified_runs(self) -> frozenset[int]:
        return frozenset(runs_of(unqualified_words(self.stripped.text)))

    @cached_property
    def targets(self) -> frozenset[str]:
        return frozenset(filter(None, map(link_key, self.stripped.targets)))

    @property
    def linked_sources(self) -> set[str]:
        """The targets that name another post's source, and not its address."""
        return {link_key(target) for target in self.stripped.targets if _LINK_TO_A_SOURCE.match(target)}

    def with_plain_unions(self) -> "Text":
        """Return a module as Sphinx shows it, with `A | None` for `Optional[A]`."""
        return self._respelled if "Optional[" in self.module or "Union[" in self.module else self

    @cached_property
    def _respelled(self) -> "Text":
        return _read_code(with_plain_unions(self.module), is_python=True)

    def named_files(self) -> list[str]:
        """Return the paths that stand in instructions rather than in sentences, whatever the include syntax."""
        text, names = self.stripped.text, list[str]()
        # Sentences are passed over quickly, by looking first for a dot inside a word.
        for dot in re.finditer(r"\.[A-Za-z].*", text):
            line = text[text.rfind("\n", 0, dot.start()) + 1 : dot.end()]
            if len(line.split()) <= _MOST_WORDS_IN_AN_INSTRUCTION:
                names += _FILE_NAME.findall(line)
        # The text keeps only the last part of an included path, which files in many folders may share.
        shortened = {path.rpartition("/")[2] for path in self.stripped.included}
        return [*self.stripped.included, *(name for name in names if name not in shortened)]

    def shows_the_same(self, other: "Text") -> bool:
        return self.reads_like(other) and self.targets == other.targets

    def reads_like(self, other: "Text") -> bool:
        """Tell whether two versions have the same words, the same signs and the same code."""
        if self.letters != other.letters:
            return False
        if _SIGN.findall(self.stripped.text) != _SIGN.findall(other.stripped.text):
            return False
        mine, theirs = "\n".join(self.stripped.code), "\n".join(other.stripped.code)
        # If other parts count as code, then only the markup has changed.
        is_other_part = letters_of(mine) != letters_of(theirs)
        return is_other_part or _CODE_TOKEN.findall(mine) == _CODE_TOKEN.findall(theirs)


def read_text(path: str, data: bytes) -> Text:
    """Read a source file by the rules for its suffix."""
    source = data.decode("utf-8-sig", "replace").replace("\r\n", "\n").replace("\r", "\n")
    suffix = splitext(path)[1].lower()
    if suffix == ".ipynb":
        return Text(strip_markup(_notebook_as_markdown(source)))
    if suffix in MARKUP_SUFFIXES:
        header, body = split_header(source)
        return Text(strip_markup(body), header)
    if suffix in DATA_SUFFIXES:
        return Text(Stripped(_ESCAPE.sub(" ", source)), is_data=True)
    return _read_catalog(source) if suffix == ".po" else _read_code(source, is_python=suffix in (".py", ".pyi"))


def read_built_page(data: bytes, selector: str | None) -> Text:
    """Read a built page, of which only the content counts."""
    return text_of_content(read_document(data, "https://site.invalid/", Wanted(selector, text=True)).content)


def text_of_content(content: Content) -> Text:
    return Text(Stripped(content.text, targets=[link.target for link in content.links]))


def link_key(target: str) -> str:
    """Return what the spellings of one link have in common, in a source and in the page built from it."""
    if "://" in target:
        # No generator respells a link to another site.
        return target.partition("#")[0]
    return _LINK_NOISE.sub("", target)


def _read_code(source: str, *, is_python: bool) -> Text:
    passages, targets = [], []

    def replace_docstring(found: re.Match[str]) -> str:
        stripped = _strip_docstring(found[found.lastindex or 0])
        passages.append(stripped.text)
        targets.extend(stripped.targets)
        return stripped.text

    text = _DOCSTRING.sub(replace_docstring, _ESCAPE.sub(" ", source))
    return Text(Stripped(text, [text], targets), passages=tuple(passages), module=source if is_python else "")


def _read_catalog(source: str) -> Text:
    """Read the translations of a gettext catalog. A fuzzy one is not shown."""
    messages, is_fuzzy = [], False
    for fuzzy_mark, lines in _MESSAGE.findall(source):
        if not fuzzy_mark and not is_fuzzy:
            joined = "".join(line.strip()[1:-1] for line in lines.splitlines())
            messages.append(strip_markup(_ESCAPE.sub(" ", joined)))
        is_fuzzy = bool(fuzzy_mark)
    texts = tuple(message.text for message in messages)
    targets = [target for message in messages for target in message.targets]
    return Text(Stripped("\n".join(texts), targets=targets), passages=texts, is_catalog=True)


def _notebook_as_markdown(source: str) -> str:
    """Keep what the cells say and print, and drop the metadata that each run rewrites."""
    blocks = []
    try:
        for cell in json.loads(source)["cells"]:
            text = "".join(cell["source"])
            blocks.append(text if cell["cell_type"] == "markdown" else f"````\n{text}\n````")
            for printed in cell.get("outputs", ()):
                blocks.append("".join(printed.get("text") or printed.get("data", {}).get("text/plain", "")))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return source
    return "\n\n".join(blocks)
