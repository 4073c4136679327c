"""Names the files of a sitemap, and drafts them in the order in which they may be published."""

from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from pkgutil import get_data

from sitemapkit import protocol
from sitemapkit.diagnostics import SitemapError
from sitemapkit.formats import markup, xml
from sitemapkit.publishing import leftovers
from sitemapkit.publishing.destination import FLAT_FILE, Destination
from sitemapkit.publishing.sorting import Lists
from sitemapkit.publishing.splitting import Part, Splitter
from sitemapkit.publishing.staging import Staging
from sitemapkit.settings.options import Options

_Pieces = list[bytes | Path]
_Children = dict[str, Part]  # by file name


class Layout:
    def __init__(self, to: Destination, options: Options, staging: Staging) -> None:
        self._to = to
        self._staging = staging
        self._stylesheet = f"{to.stem}.css" if options.stylesheet else None
        self.prolog = markup.prolog(to.family, self._stylesheet)
        self.names: dict[str, None] = {}  # every file that is to stay
        self.tops: list[str] = []  # those to announce

    def draft(self, lists: Lists) -> None:
        has_news = bool(lists.news or self._to.news)
        if lists.sections or lists.flat or has_news:
            self._draft_stylesheet()
        self._draft_pages(lists)
        self._draft_text(lists)
        if has_news:
            stem = f"{self._to.stem}-news"
            children = dict(_numbered(stem, lists.news))
            self._draft_list(f"{stem}.xml", children, ["news"], split=len(children) > 1)
        if lists.feed:
            self._draft_feed(lists)

    def add(self, name: str, pieces: _Pieces, *, twin: bool = False) -> None:
        self._staging.add(name, pieces)
        self.names[name] = None
        if twin and self._to.gzip:
            self._staging.add(f"{name}.gz", pieces, gzipped=True)
            self.names[f"{name}.gz"] = None

    def _draft_stylesheet(self) -> None:
        """A stylesheet of the user's own stays."""
        if self._stylesheet and not leftovers.is_foreign(self._to.folder / self._stylesheet):
            css = get_data("sitemapkit.formats", "sitemap.css") or b""
            self.add(self._stylesheet, [f"/* {markup.mark(self._to.family)} */\n".encode(), css])

    def _draft_pages(self, lists: Lists) -> None:
        to = self._to
        children = dict(self._children(lists.sections))
        if len(children) < sum(map(len, lists.sections.values())):
            raise SitemapError("Two sections need the same file: rename the one whose name ends in a number.")
        split = len(children) > 1 or any(lists.sections)
        top = f"{to.stem}-index.xml" if split and to.flat and to.filename == FLAT_FILE else to.filename
        if children:
            self._draft_list(top, children, lists.prefixes, split=split)
        if lists.flat and FLAT_FILE not in self.names:
            self.add(FLAT_FILE, self._urlset(lists.flat[0], lists.prefixes), twin=True)

    def _children(self, sections: dict[str, list[Part]]) -> Iterator[tuple[str, Part]]:
        for section, parts in sections.items():
            stem = f"{self._to.stem}-{section}" if section else self._to.stem
            yield from [(f"{stem}.xml", parts[0])] if section and len(parts) == 1 else _numbered(stem, parts)

    def _draft_text(self, lists: Lists) -> None:
        """Text has no index, so further files stand on their own."""
        stem = self._to.stem
        named = {f"{stem}-{n}.txt" if n > 1 else f"{stem}.txt": part for n, part in enumerate(lists.text, 1)}
        for name, part in named.items():
            self.add(name, [part.body], twin=True)
        if named:
            self.add(
                leftovers.receipt_name(self._to), [leftovers.receipt({name: part.body for name, part in named.items()})]
            )
        if not lists.sections:
            self.tops += named

    def _draft_feed(self, lists: Lists) -> None:
        to = self._to
        name = f"{to.stem}.atom"
        feed = lists.feed.render(to.url(name), to.base, to.name or to.base)
        self.add(name, [(markup.prolog(to.family) + feed).encode()])
        self.tops.append(name)

    def _draft_list(self, top: str, children: _Children, prefixes: Collection[str], *, split: bool) -> None:
        if not split:
            self.add(top, self._urlset(next(iter(children.values()), None), prefixes), twin=True)
            self.tops.append(top)
            return
        if any((self._to.folder / name).exists() for name in children):
            self._draft_bridge(top, children, prefixes)
        for name, part in children.items():
            self.add(name, self._urlset(part, prefixes), twin=True)
        for name, pieces in self._indexes(top, children, ".gz" if self._to.gzip else ""):
            self.add(name, pieces, twin=True)
            self.tops.append(name)

    def _draft_bridge(self, top: str, children: _Children, prefixes: Collection[str]) -> None:
        """Pages move between children, so a mix of old and new ones would miss some.

        While they are replaced the index names copies of the new ones, which are then deleted as stale.
        """
        copies = {name.removesuffix("xml") + "next.xml": part for name, part in children.items()}
        for name, part in copies.items():
            self._staging.add(name, self._urlset(part, prefixes))
        for name, pieces in self._indexes(top, copies, ""):
            self.add(name, pieces, twin=True)

    def _indexes(self, top: str, children: _Children, suffix: str) -> Iterator[tuple[str, _Pieces]]:
        start, end = (self.prolog + xml.INDEX_START).encode(), xml.INDEX_END.encode()
        lines = Splitter(self._staging.scratch, protocol.MAX_URLS, protocol.MAX_BYTES - len(start + end))
        for name, part in children.items():
            lines.add(xml.index_line(self._to.url(name + suffix), part.newest).encode())
        stem = top.removesuffix(".xml").removesuffix("-index")
        for number, index in enumerate(lines.finish(), 1):
            yield top if number == 1 else f"{stem}-index-{number}.xml", [start, index.body, end]

    def _urlset(self, part: Part | None, prefixes: Collection[str]) -> _Pieces:
        start = self.prolog + xml.urlset_start(prefixes)
        return [start.encode(), part.body if part else b"", xml.URLSET_END.encode()]


def _numbered(stem: str, parts: Iterable[Part]) -> Iterator[tuple[str, Part]]:
    return ((f"{stem}-{number}.xml", part) for number, part in enumerate(parts, 1))
