"""robots.txt as Google reads it: what it forbids, and which sitemaps it names."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, Literal

from sitemapkit.basics import urls

Crawler = Literal["googlebot", "googlebot-image", "googlebot-video", "googlebot-news"]

MAX_BYTES = 500 * 1024  # Google ignores the rest

# Crawlers take a lone carriage return for the end of a line too.
SITEMAP_LINE = re.compile(r"(?<![^\r\n])[ \t]*sitemap[ \t]*:[ \t]*([^\s#]*)[^\r\n]*\r?\n?", re.IGNORECASE)
_AGENT_LINE = re.compile(r"\s*user[- ]?agent\s*[:\s]\s*(\*(?![^\s#])|[a-z_-]*)", re.IGNORECASE)


class Robots:
    """The rules of one host."""

    def __init__(self, data: bytes) -> None:
        self._lines = _lines(data[:MAX_BYTES])
        self._parsers: dict[Crawler, Any] = {}

    def allows(self, url: str, crawler: Crawler = "googlebot") -> bool:
        return bool(self._parser(crawler).can_fetch("*", url))

    def blocking_rule(self, url: str, crawler: Crawler = "googlebot") -> str | None:
        """Return the line that forbids an address, or None if it is allowed."""
        from robots import RobotsParser

        if self.allows(url, crawler):
            return None
        alone = RobotsParser()
        for rule in self._parser(crawler).find_rules("*"):
            alone.agents_rules = {"*": [rule]}
            if not alone.can_fetch("*", url):
                return f"Disallow: {rule.path}"
        return None

    def is_staging(self, root: str, pages: Iterable[str]) -> bool:
        """Tell whether it forbids the whole site, as the copy on a test server does."""
        if self.allows(root) or self.allows(f"{root}~"):
            return False
        return not any(self.allows(page) for page in pages if page.startswith(root))

    def _parser(self, crawler: Crawler) -> Any:
        if crawler not in self._parsers:
            from robots import RobotsParser

            self._parsers[crawler] = RobotsParser()
            self._parsers[crawler].parse_tokens(self._tokens(crawler))
        return self._parsers[crawler]

    def _tokens(self, crawler: Crawler) -> Iterator[Any]:
        """Yield the library's tokens, with `*` for the agent that `crawler` obeys and a number for any other.

        The library skips names such as `360Spider`, and so gives their rules to the group above. It also mixes
        the rules of agents that share one group of several.
        """
        from robots.parser import Token, TokenType, gen_tokens

        agents = {}
        for number, line in enumerate(self._lines):
            if named := _AGENT_LINE.match(line):
                agents[number] = named[1].lower()
        obeyed = next((name for name in (crawler, "googlebot") if name in agents.values()), "*")
        for number, line in enumerate(self._lines):
            if number in agents:
                yield Token(TokenType.AGENT, "*" if agents[number] == obeyed else str(number), number)
            else:
                yield from gen_tokens(iter, [line])


def sitemap_lines(data: bytes) -> Iterator[tuple[int, str]]:
    """Yield the number and value of each line that names a sitemap."""
    for number, line in enumerate(_lines(data), 1):
        if named := SITEMAP_LINE.match(line):
            yield number, named[1]


def named_sitemaps(data: bytes) -> list[str]:
    """Return the address of each sitemap that a robots.txt names."""
    addresses = (urls.absolute(value) for _, value in sitemap_lines(data))
    return [address for address in addresses if address]


def _lines(data: bytes) -> list[str]:
    return re.split(r"\r\n?|\n", data.decode("utf-8-sig", "replace"))
