"""Counts the translated text of each document in gettext catalogs."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise, product
from pathlib import Path
from typing import NamedTuple

_Documents = dict[str, list[Path]]  # each one's sources


class CatalogError(Exception):
    """Holds a catalog that can't be read, and the cause."""


@dataclass(slots=True)
class Tally:
    """In characters of the original."""

    translated: int = 0
    total: int = 0


class _Message(NamedTuple):
    text: str
    is_translated: bool
    locations: list[str]


def tally_documents(catalogs: list[Path], documents: _Documents, srcdir: Path, count_fuzzy: bool) -> dict[str, Tally]:
    """Count each document's messages. `catalogs` are one domain's, and `documents` all that share it."""
    messages: dict[str, _Message] = {}
    for catalog in catalogs:
        for message in _read(catalog, count_fuzzy):
            if message.text not in messages or message.is_translated:
                messages[message.text] = message
    tallies: dict[str, Tally] = defaultdict(Tally)
    for docname, message in _assigned(list(messages.values()), documents, srcdir):
        tallies[docname].total += len(message.text)
        if message.is_translated:
            tallies[docname].translated += len(message.text)
    return tallies


def _read(catalog: Path, count_fuzzy: bool) -> Iterator[_Message]:
    from babel.messages.pofile import read_po

    try:
        with catalog.open("rb") as file:
            messages = read_po(file, ignore_obsolete=True)
    except (OSError, ValueError, LookupError) as error:
        raise CatalogError(catalog, error) from None
    for message in messages:
        if message.id and isinstance(message.id, str):
            is_translated = message.string not in (None, "", message.id) and (count_fuzzy or not message.fuzzy)
            yield _Message(" ".join(message.id.split()), is_translated, [name for name, _ in message.locations])


def _assigned(messages: list[_Message], documents: _Documents, srcdir: Path) -> Iterator[tuple[str, _Message]]:
    """Pair messages with their documents: by their `#:` comments or, where those name no file, by their text."""
    if len(documents) == 1:
        yield from product(documents, messages)
        return
    docnames_by_source: dict[str, set[str]] = defaultdict(set)
    for docname, sources in documents.items():
        for source in sources:
            name = source.relative_to(srcdir).as_posix() if source.is_relative_to(srcdir) else source.name
            docnames_by_source[name].add(docname)
    unplaced = []
    for message in messages:
        docnames: set[str] = set()
        for location in message.locations:
            docnames |= _docnames_at(location, docnames_by_source)
        if not docnames:
            unplaced.append(message)
        for docname in docnames:
            yield docname, message
    if unplaced:
        yield from _by_text(unplaced, documents)


def _docnames_at(location: str, docnames_by_source: dict[str, set[str]]) -> set[str]:
    """A location starts from wherever the templates were made, so its longest known ending counts."""
    parts = location.replace("\\", "/").split("/")
    for start in range(len(parts)):
        ending = "/".join(parts[start:])
        if ending in docnames_by_source:
            return docnames_by_source[ending]
    return set()


def _by_text(messages: list[_Message], documents: _Documents) -> Iterator[tuple[str, _Message]]:
    """Look for each message only in the documents that have its rarest clue."""
    counts = Counter(clue for message in messages for clue in _clues(message))
    by_clue: dict[tuple[str, ...], list[_Message]] = defaultdict(list)
    for message in messages:
        by_clue[min(_clues(message), key=counts.__getitem__)].append(message)
    for docname, sources in documents.items():
        words = " ".join(map(_text_of, sources)).replace('"""', " ").split()
        text = " ".join(words)
        for clue in by_clue.keys() & {*pairwise(words), *zip(words)}:
            for message in by_clue[clue]:
                if message.text in text:
                    yield docname, message


def _clues(message: _Message) -> list[tuple[str, ...]]:
    """Return a message's pairs of words, or else its first word. In the source, markup may cling to the last."""
    words = message.text.split()
    return list(pairwise(words[:-1])) or [tuple(words[:1])]


def _text_of(source: Path) -> str:
    """Return a source's text; nothing for an image."""
    with suppress(OSError, UnicodeDecodeError):
        return source.read_text("utf-8-sig")
    return ""
