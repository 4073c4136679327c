"""gitignore-style patterns over a page's address and its source."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from sitemapkit.settings import values

# The home page's path is empty, which no gitignore pattern matches, so it goes by this name.
_HOME = "\N{HOUSE}"


class Patterns:
    """As in git, the last pattern that matches decides, and `!` takes a page back.

    A compiled regular expression is searched in the address, with and without its leading slash.
    """

    def __init__(self, typed: Any = ()) -> None:
        self.typed: list[Any] = typed.typed if isinstance(typed, Patterns) else values.items(typed, r"\n")
        self._tests = [_test(pattern) for pattern in reversed(self.typed)]

    def __bool__(self) -> bool:
        return bool(self._tests)

    def match(self, addresses: Sequence[str], source: str | None = None) -> bool:
        verdicts = (test(addresses, source) for test in self._tests)
        return next((verdict for verdict in verdicts if verdict is not None), False)


def _test(pattern: Any) -> Callable[[Sequence[str], str | None], bool | None]:
    if isinstance(pattern, re.Pattern):
        return lambda addresses, _: any(pattern.search(a) or pattern.search(f"/{a}") for a in addresses) or None

    from pathspec import GitIgnoreSpec

    line = values.word(pattern)
    if "://" in line:
        raise ValueError(f"{line!r} is a full address: write only the part below the base URL")
    line = re.sub(r"^(!?)\./", r"\1/", line)
    try:
        spec = GitIgnoreSpec.from_lines([line + _HOME if line in ("/", "!/") else line])
    except (ValueError, re.error):
        raise ValueError(f"{line!r} is not a gitignore pattern") from None

    def test(addresses: Sequence[str], source: str | None) -> bool | None:
        names = [address or _HOME for address in addresses] + ([source] if source else [])
        verdicts = (spec.check_file(name).include for name in names)
        return next((verdict for verdict in verdicts if verdict is not None), None)

    return test
