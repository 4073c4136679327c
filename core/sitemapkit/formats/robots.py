"""robots.txt: what it forbids, which sitemaps it names, and our own lines in it."""

import re
from collections.abc import Collection, Iterable, Sequence

from sitemapkit import urls

_SITEMAP_LINE = re.compile(r"^[ \t]*sitemap[ \t]*:[ \t]*([^\s#]+).*\n?", re.IGNORECASE | re.MULTILINE)
_EMPTY_BLOCK = re.compile(r"^# sitemapkit \((.*)\): begin\s+# sitemapkit \(\1\): end\r?\n?", re.MULTILINE)


class Robots:
    def __init__(self, data: bytes) -> None:
        from protego import Protego

        self._rules = Protego.parse(data.decode("utf-8-sig", "replace"))

    @property
    def sitemaps(self) -> list[str]:
        return [url for line in self._rules.sitemaps if (url := urls.absolute(line))]

    def allows(self, url: str) -> bool:
        return self._rules.can_fetch(url, "Googlebot")

    def is_staging(self, root: str, pages: Iterable[str]) -> bool:
        """Whether it disallows everything."""
        return not (self.allows(root) or self.allows(f"{root}~") or any(map(self.allows, pages)))


def announced(data: bytes, sitemaps: Sequence[str], family: str, superseded: Collection[str] = ()) -> bytes:
    """`data` with our block naming `sitemaps`. All else is kept, but the lines of those `superseded`."""
    bom = b"\xef\xbb\xbf" if data.startswith(b"\xef\xbb\xbf") else b""
    text = data.decode("utf-8-sig", "surrogateescape")
    newline = "\r\n" if "\r\n" in text else "\n"
    begin, end = (f"# sitemapkit ({family}): {edge}" for edge in ("begin", "end"))
    text = re.sub(rf"{re.escape(begin)}\s+(?:Sitemap: \S+\s+)*{re.escape(end)}\r?\n?", "", text)
    text = _SITEMAP_LINE.sub(lambda line: "" if urls.absolute(line[1]) in superseded else line[0], text)
    text = _EMPTY_BLOCK.sub("", text)
    named = {urls.absolute(line[1]) for line in _SITEMAP_LINE.finditer(text.replace("\r", "\n"))}
    if lines := [f"Sitemap: {url}" for url in sitemaps if url not in named]:
        text += newline if text and not text.endswith("\n") else ""
        text += newline.join([begin, *lines, end, ""])
    return bom + text.encode("utf-8", "surrogateescape")
