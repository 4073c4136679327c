"""What a build tells its user: warnings, notices and the errors that stop it."""

import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from sitemapkit.codes import Code


class SitemapError(ValueError):
    """Stops the work. The message names the file or setting, and the cure."""


class RequestError(SitemapError):
    """A server did not give what was asked for."""


@dataclass(frozen=True, slots=True)
class Diagnostic:
    code: Code
    where: str
    problem: str

    def __str__(self) -> str:
        return f"{self.where}: {self.problem}. {self.code.cure} [{self.code}]"


class Diagnostics:
    """Collects each diagnostic once, in order, less the silenced codes."""

    def __init__(self, silenced: Collection[str] = ()) -> None:
        self._silenced = silenced
        self._found: dict[Diagnostic, None] = {}

    def add(self, code: Code, where: str, problem: str) -> None:
        if str(code) not in self._silenced:
            self._found[Diagnostic(code, where, problem)] = None

    def __iter__(self) -> Iterator[Diagnostic]:
        return iter(self._found)


def shown(path: Path | str) -> str:
    """A path as short as the user would type it."""
    return str(path).removeprefix(os.getcwd() + os.sep)


@contextmanager
def file_errors() -> Iterator[None]:
    """Turn a file that can't be read into one line."""
    try:
        yield
    except OSError as error:
        if error.filename is None:
            raise
        where = shown(error.filename)
        raise SitemapError(f"{where}: can't be read ({error.strerror}). Check its permissions.") from None


def suggestion(typed: str, names: Iterable[str]) -> str:
    nearest = get_close_matches(typed, list(names), n=1)
    return f" (did you mean `{nearest[0]}`?)" if nearest else ""


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
