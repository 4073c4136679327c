"""What a build tells its user: warnings, notices and the errors that stop it."""

import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches
from enum import Enum, unique
from pathlib import Path
from typing import Literal

Level = Literal["warning", "notice"]


class SitemapError(ValueError):
    """Stops the work. The message names the file or setting, and the cure."""


class RequestError(SitemapError):
    """A server did not give what was asked for."""


class Coded(Enum):
    """A kind of problem, with its level and its cure."""

    def __init__(self, level: Level, cure: str) -> None:
        self.level = level
        self.cure = cure

    def __str__(self) -> str:
        return self.name.lower().replace("_", "-")


@unique
class Code(Coded):
    """A warning is the author's mistake and fails a strict build. A notice never does."""

    NO_BASE_URL = "warning", "Set it to the site's full address, such as https://example.org/."
    BAD_METADATA = "warning", "Correct or remove the key; until then it is ignored."
    SHARED_CANONICAL = "warning", "Make the theme's canonical link name each page's own address."
    CANONICAL_BASE = "warning", "Build with the generator's own base URL set to where the site is served."
    SELECTOR_UNMATCHED = "warning", "Correct the selector, or remove it to have the content detected."
    BAD_LANGUAGE = "warning", "Use an ISO 639-1 language, with an optional script and country, such as pt-BR."
    LANGUAGE_CONFLICT = "warning", "Give each its own language, or its own translation key."
    BAD_ALTERNATE = (
        "warning",
        "Correct the address or, if it is built separately, add its site to `languages`.",
    )
    MEDIA_MISSING = "warning", "Correct the address, or have the generator copy the file into the site."
    VIDEO_INCOMPLETE = "warning", "Complete the video in the page's metadata, or remove it there."
    NEWS_INCOMPLETE = "warning", "Supply it, or set `sitemap_news: false` on the page."
    SITEMAP_REPLACED = "warning", "Remove your file, or set `filename` to keep both."
    ROBOTS_UNREADABLE = "warning", "Save it as UTF-8."
    OTHER_PLUGIN = "warning", "Keep one sitemap plugin; sitemapkit reads the other's settings."
    PART_MISPLACED = "warning", "Build that part with the base URL of the folder that it is served from."

    DEVELOPMENT_BUILD = "notice", "A build with the site's full address writes one."
    NO_GIT = "notice", "Build from a git clone, or give the pages a `date` or `modified`."
    SHALLOW_CLONE = (
        "notice",
        "Run `git fetch --unshallow` (GitHub Actions: `fetch-depth: 0`), or use `ledger`.",
    )
    BULK_COMMIT = "notice", "If it changed no content, add its hash to .git-blame-ignore-revs."
    STAGING_ROBOTS = "notice", "Remove `Disallow: /` before the site goes live."
    ROBOTS_ELSEWHERE = "notice", "Set `robots` to false once the sitemap is announced."
    REGION_DROPPED = "notice", "Name a country instead, such as es-MX, to aim at one."
    LANGUAGES_UNSET = "notice", "Set `sitemapkit_languages` to each language's base URL."
    EMBED_INCOMPLETE = "notice", "Supply it to have the video listed."
    PAGE_TOO_LARGE = "notice", "Split the page, or declare its media in its metadata."
    FEED_EMPTY = "notice", "Give the pages dates, or remove `atom` from `formats`."
    FILE_REPLACED = "notice", "Set `filename` to keep both."
    KEY_LOCATION = "notice", "Give that address to `sitemapkit submit` as `--key-location`."
    HIDDEN_UNKNOWN = "notice", "Mark such pages `noindex`, or name them in `exclude`."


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


def shown(path: Path) -> str:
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
        where = shown(Path(error.filename))
        raise SitemapError(f"{where}: can't be read ({error.strerror}). Check its permissions.") from None


def suggestion(typed: str, names: Iterable[str]) -> str:
    nearest = get_close_matches(typed, list(names), n=1)
    return f" (did you mean `{nearest[0]}`?)" if nearest else ""


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
