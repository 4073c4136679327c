"""robots.txt: what it forbids, which sitemaps it names, and our own lines in it."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from sitemapkit import urls

# Crawlers take a lone carriage return for the end of a line too.
_SITEMAP_LINE = re.compile(r"(?<![^\r\n])[ \t]*sitemap[ \t]*:[ \t]*([^\s#]*)[^\r\n]*\r?\n?", re.IGNORECASE)
_EMPTY_BLOCK = re.compile(r"# sitemapkit \(([^)]*)\): begin\s+# sitemapkit \(\1\): end\r?\n?")


class Robots:
    def __init__(self, data: bytes) -> None:
        from protego import Protego

        self._rules = Protego.parse(data.decode("utf-8-sig", "replace"))

    def allows(self, url: str) -> bool:
        return self._rules.can_fetch(url, "Googlebot")

    def is_staging(self, root: str, pages: Iterable[str]) -> bool:
        """Whether it disallows everything."""
        governed = (page for page in pages if page.startswith(root))
        return not (self.allows(root) or self.allows(f"{root}~") or any(map(self.allows, governed)))


def sitemap_lines(data: bytes) -> Iterator[tuple[int, str]]:
    """The number and value of each line that names a sitemap."""
    for number, line in enumerate(data.decode("utf-8-sig", "replace").splitlines(), 1):
        if named := _SITEMAP_LINE.match(line):
            yield number, named[1]


def named_sitemaps(data: bytes) -> list[str]:
    return [url for _, value in sitemap_lines(data) if (url := urls.absolute(value))]


def announced(data: bytes, sitemaps: Sequence[str], family: str, superseded: Collection[str] = ()) -> bytes:
    """`data` with our block naming `sitemaps`. All else is kept, but the lines of those `superseded`."""
    bom = b"\xef\xbb\xbf" if data.startswith(b"\xef\xbb\xbf") else b""
    text = data.decode("utf-8-sig", "surrogateescape")
    newline = "\r\n" if "\r\n" in text else "\n"
    begin, end = (f"# sitemapkit ({family}): {edge}" for edge in ("begin", "end"))
    text = re.sub(rf"{re.escape(begin)}\s+(?:Sitemap: \S+\s+)*{re.escape(end)}\r?\n?", "", text)
    text = _SITEMAP_LINE.sub(lambda line: "" if urls.absolute(line[1]) in superseded else line[0], text)
    text = _EMPTY_BLOCK.sub("", text)
    named = {urls.absolute(line[1]) for line in _SITEMAP_LINE.finditer(text)}
    if lines := [f"Sitemap: {url}" for url in sitemaps if url not in named]:
        text += newline if text and not text.endswith("\n") else ""
        text += newline.join([begin, *lines, end, ""])
    return bom + text.encode("utf-8", "surrogateescape")
