"""Counts the translated text of each document in gettext catalogs."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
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
    """`catalogs` are one domain's, and `documents` all that share it."""
    messages: dict[str, _Message] = {}
    for message in (message for catalog in catalogs for message in _read(catalog, count_fuzzy)):
        if message.text not in messages or message.is_translated:
            messages[message.text] = message
    tallies: dict[str, Tally] = defaultdict(Tally)
    for docname, message in _assigned(list(messages.values()), documents, srcdir):
        tallies[docname].total += len(message.text)
        tallies[docname].translated += len(message.text) * message.is_translated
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
    """By their `#:` comments or, where those name no file, by their text."""
    if len(documents) == 1:
        yield from ((docname, message) for docname in documents for message in messages)
        return
    users: dict[str, set[str]] = defaultdict(set)
    for docname, sources in documents.items():
        for source in sources:
            users[source.relative_to(srcdir).as_posix() if source.is_relative_to(srcdir) else source.name].add(docname)
    unplaced = []
    for message in messages:
        docnames = {docname for location in message.locations for docname in _users_of(location, users)}
        yield from ((docname, message) for docname in docnames)
        unplaced += [] if docnames else [message]
    if unplaced:
        yield from _by_text(unplaced, documents)


def _users_of(location: str, users: dict[str, set[str]]) -> set[str]:
    """A location starts from wherever the templates were made, so its longest known ending counts."""
    parts = location.replace("\\", "/").split("/")
    return next((users[path] for n in range(len(parts)) if (path := "/".join(parts[n:])) in users), set())


def _by_text(messages: list[_Message], documents: _Documents) -> Iterator[tuple[str, _Message]]:
    by_opening: dict[tuple[str, ...], list[_Message]] = defaultdict(list)
    for message in messages:
        by_opening[tuple(message.text.split()[:2])].append(message)
    for docname, sources in documents.items():
        words = [word for source in sources for word in _text_of(source).replace('"""', " ").split()]
        text = " ".join(words)
        for opening in {*pairwise(words), *zip(words)} & by_opening.keys():
            yield from ((docname, message) for message in by_opening[opening] if message.text in text)


def _text_of(source: Path) -> str:
    """Nothing, for an image."""
    with suppress(OSError, UnicodeDecodeError):
        return source.read_text("utf-8-sig")
    return ""
