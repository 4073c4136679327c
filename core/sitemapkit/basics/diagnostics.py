"""What we tell the user: warnings, notices, and the errors that stop the work."""

import os
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Literal

Level = Literal["warning", "notice"]

# All control characters but the line feed, and the marks that reverse the direction of text.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class SitemapError(ValueError):
    """Stops the work. The message names the file or setting, and the cure."""

    def __str__(self) -> str:
        return printable(super().__str__())


class RequestError(SitemapError):
    """A server did not give what was asked for."""


@dataclass(frozen=True, slots=True)
class Code:
    """A kind of problem, with its meaning for the manual and its cure."""

    name: str
    level: Level
    meaning: str
    cure: str
    is_logged: bool = True  # or else it stands only in the report

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """One problem that a build or `check` found."""

    code: Code
    where: str  # a file or a setting
    problem: str
    line: int | None = None
    is_advice: bool = False  # a notice, whatever its code's usual level

    @property
    def level(self) -> Level:
        return "notice" if self.is_advice else self.code.level

    @property
    def message(self) -> str:
        """The place, the problem and the cure, on one line."""
        place = self.where if self.line is None else f"{self.where}:{self.line}"
        return printable(f"{place}: {self.problem}. {self.code.cure}").replace("\n", " ")

    def __str__(self) -> str:
        return f"{self.message} [{self.code}]"


def unsilenced(diagnostics: Iterable[Diagnostic], silenced: Collection[str]) -> list[Diagnostic]:
    """Return each diagnostic once, in order, except those whose code is silenced."""
    return [diagnostic for diagnostic in dict.fromkeys(diagnostics) if diagnostic.code.name not in silenced]


def printable(text: str) -> str:
    """Replace each character that could control a terminal."""
    return _UNPRINTABLE.sub("?", text)


def shown(path: Path | str) -> str:
    """Return a path as short as the user would type it."""
    return str(path).removeprefix(os.getcwd() + os.sep)


def suggestion(typed: str, names: Iterable[str]) -> str:
    """Return a "did you mean" hint with the nearest of `names`, or nothing if none is near."""
    nearest = get_close_matches(typed, list(names), n=1)
    return f" (did you mean `{nearest[0]}`?)" if nearest else ""


def counted(count: int, noun: str, plural: str = "") -> str:
    """Return a count with its noun, as in "1 page" and "1,200 pages"."""
    if count == 1:
        return f"1 {noun}"
    return f"{count:,} {plural or noun + 's'}"
