"""gitignore-style patterns over a page's address and its source."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple
from unicodedata import normalize
from urllib.parse import unquote

from sitemapkit.basics import urls, values

# The home page's path is empty, which no gitignore pattern matches, so it goes by this name.
_HOME = "\N{HOUSE}"
_WILDCARD = re.compile(r"\[!?\]?[^]]*\]|\\.|[*?/]")
# In "[drafts/]" the brackets make a list, but in "[0-9]" they belong to the pattern.
_BRACKETED_LIST = re.compile(r'\s*\[(\s*["\]].*|[^][]*[/.*][^][]*\]\s*)', re.DOTALL)
_WHOLE_ADDRESS = re.compile(r"(!?)(?:https?:)?//(.+)", re.IGNORECASE)


class Pattern(NamedTuple):
    position: int
    typed: str
    expression: re.Pattern[str]
    is_glob: bool
    takes_back: bool = False  # it starts with `!`
    literal: str = ""  # stands in every name that it matches


class Patterns:
    """A list of patterns. As in git, the last that matches decides, and `!` takes a page back.

    A compiled regular expression is searched in the address, with and without its leading slash.
    """

    def __init__(self, typed: Any = ()) -> None:
        self.typed: list[Any] = typed.typed if isinstance(typed, Patterns) else split_patterns(typed)
        self.patterns: list[Pattern] = []
        # Most patterns spell out a whole folder or file name, so a page need only be tried on a few.
        self._by_segment: dict[str | None, list[Pattern]] = defaultdict(list)
        for position, item in enumerate(self.typed):
            if pattern := _compiled(position, item):
                self.patterns.append(pattern)
                self._by_segment[_whole_segment(pattern)].append(pattern)

    def __bool__(self) -> bool:
        return bool(self.patterns)

    def match(self, addresses: Sequence[str], source: str | None = None) -> bool:
        """Tell whether the list chooses a page."""
        return deciding(self.matching(addresses, source)) is not None

    def matching(self, addresses: Sequence[str], source: str | None = None) -> list[Pattern]:
        """Return every pattern that matches one of a page's names."""
        if not self.patterns:
            return []
        addresses = [normalize("NFC", address) for address in addresses]
        names = [address or _HOME for address in addresses]
        if source:
            names.append(normalize("NFC", source))
        spellings = [*addresses, *(f"/{address}" for address in addresses)]
        found = []
        for pattern in self._worth_trying("/".join(names)):
            if any(map(pattern.expression.search, names if pattern.is_glob else spellings)):
                found.append(pattern)
        return found

    def _worth_trying(self, all_names: str) -> Iterator[Pattern]:
        for segment in {None, *all_names.split("/")}:
            for pattern in self._by_segment.get(segment, ()):
                if pattern.literal in all_names:
                    yield pattern


class FilePatterns:
    """Patterns over the files that pages show: paths below the base URL, and whole addresses on any host."""

    def __init__(self, typed: Any = ()) -> None:
        self.typed: list[Any] = typed.typed if isinstance(typed, FilePatterns) else split_patterns(typed)
        # Each list has a comment in place of the other's patterns, so that positions still tell which is last.
        paths, addresses = [], []
        for item in self.typed:
            whole = _WHOLE_ADDRESS.fullmatch(item.strip()) if isinstance(item, str) else None
            paths.append("#" if whole else item)
            # As a path, an address is one below a folder that is named for its host.
            addresses.append(f"{whole[1]}/{unquote(whole[2])}" if whole else "#")
        self._paths, self._addresses = Patterns(paths), Patterns(addresses)

    def __bool__(self) -> bool:
        return bool(self.typed)

    def matching_file(self, url: str, base: str) -> list[Pattern]:
        """Return every pattern that matches the file at `url`, for a site at `base`."""
        if not self.typed:
            return []
        path, address = urls.path_below(base, url), unquote(urls.schemeless(url))
        local = self._paths.matching([path]) if path else []
        whole = self._addresses.matching([address, address.partition("?")[0]])
        return local + [pattern._replace(typed=self.typed[pattern.position].strip()) for pattern in whole]


def deciding(matches: Sequence[Pattern]) -> Pattern | None:
    """Return the pattern that chooses a page, of all that match it; None if the last takes it back."""
    last = max(matches, default=None)
    return None if last is None or last.takes_back else last


def split_patterns(typed: Any) -> list[Any]:
    """Return the patterns in a list, or in text with one on each line."""
    if isinstance(typed, str) and not _BRACKETED_LIST.fullmatch(typed):
        typed = typed.splitlines()
    return values.items(typed, r"\n")


def _compiled(position: int, typed: Any) -> Pattern | None:
    """Compile one pattern. A comment gives None."""
    if isinstance(typed, re.Pattern):
        return Pattern(position, typed.pattern, typed, is_glob=False)

    from pathspec import GitIgnoreSpec

    text = normalize("NFC", values.word(typed))
    if "://" in text:
        raise ValueError(f"{text!r} is a full address: write only the part below the base URL")
    line = re.sub(r"^(!?)\./", r"\1/", text)
    if line in ("/", "!/"):
        line += _HOME
    try:
        (glob,) = GitIgnoreSpec.from_lines([line]).patterns
    except (ValueError, re.error):
        raise ValueError(f"{text!r} is not a gitignore pattern") from None
    expression = getattr(glob, "regex", None)
    if expression is None:
        return None
    literal = max(_WILDCARD.split(line.removeprefix("!")), key=len)
    return Pattern(position, text, expression, is_glob=True, takes_back=not glob.include, literal=literal)


def _whole_segment(pattern: Pattern) -> str | None:
    """Return the pattern's longest literal text, if that is a whole folder or file name."""
    is_whole = pattern.is_glob and pattern.literal in pattern.typed.removeprefix("!").split("/")
    return pattern.literal if is_whole and pattern.literal else None
