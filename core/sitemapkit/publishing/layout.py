"""Names the files of a sitemap, and drafts them in the order in which they may be published."""

from collections.abc import Iterable, Iterator
from importlib.resources import files
from pathlib import Path

from sitemapkit import protocol
from sitemapkit.diagnostics import SitemapError
from sitemapkit.formats import markup, xml
from sitemapkit.publishing import leftovers
from sitemapkit.publishing.destination import FLAT_FILE, Destination
from sitemapkit.publishing.sorting import Lists
from sitemapkit.publishing.splitting import Part, Splitter
from sitemapkit.publishing.staging import Staging
from sitemapkit.settings.options import Options


class Layout:
    def __init__(self, to: Destination, options: Options, staging: Staging) -> None:
        self._to = to
        self._staging = staging
        self._stylesheet = f"{to.stem}.css" if options.stylesheet else None
        self.prolog = markup.prolog(to.family, self._stylesheet)
        self.names: dict[str, None] = {}  # every file that is to stay
        self.tops: list[str] = []  # those to announce

    def draft(self, lists: Lists) -> None:
        to = self._to
        if lists.sections or lists.flat or lists.news or to.news:
            self._draft_stylesheet()
        self._draft_pages(lists)
        self._draft_text(lists)
        if lists.news or to.news:
            name = f"{to.stem}-news"
            self._draft_list(f"{name}.xml", dict(_numbered(name, lists.news)), split=len(lists.news) > 1)
        if lists.feed:
            name = f"{to.stem}.atom"
            feed = lists.feed.render(to.url(name), to.base, to.name or to.base)
            self.add(name, [(markup.prolog(to.family) + feed).encode()])
            self.tops.append(name)

    def add(self, name: str, pieces: list[bytes | Path], *, twin: bool = False) -> None:
        self._staging.add(name, pieces)
        self.names[name] = None
        if twin and self._to.gzip:
            self._staging.add(f"{name}.gz", pieces, gzipped=True)
            self.names[f"{name}.gz"] = None

    def _draft_stylesheet(self) -> None:
        if self._stylesheet and not leftovers.is_foreign(self._to.folder / self._stylesheet):
            css = files("sitemapkit.formats").joinpath("sitemap.css").read_bytes()
            self.add(self._stylesheet, [f"/* {markup.mark(self._to.family)} */\n".encode(), css])

    def _draft_pages(self, lists: Lists) -> None:
        to = self._to
        children = dict(self._children(lists.sections))
        if len(children) < sum(map(len, lists.sections.values())):
            raise SitemapError("Two sections need the same file: rename the one whose name ends in a number.")
        split = len(children) > 1 or any(lists.sections)
        top = f"{to.stem}-index.xml" if split and to.flat and to.filename == FLAT_FILE else to.filename
        if children:
            self._draft_list(top, children, split=split)
        if lists.flat and FLAT_FILE not in self.names:
            self.add(FLAT_FILE, self._urlset(lists.flat[0]), twin=True)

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
            self.add(leftovers.receipt_name(self._to), [leftovers.receipt(part.body for part in lists.text)])
        if not lists.sections:
            self.tops += named

    def _draft_list(self, top: str, children: dict[str, Part], *, split: bool) -> None:
        if not split:
            self.add(top, self._urlset(next(iter(children.values()), None)), twin=True)
            self.tops.append(top)
            return
        if any((self._to.folder / name).exists() for name in children):
            self._draft_bridge(top, children)
        for name, part in children.items():
            self.add(name, self._urlset(part), twin=True)
        for name, pieces in self._indexes(top, children, ".gz" if self._to.gzip else ""):
            self.add(name, pieces, twin=True)
            self.tops.append(name)

    def _draft_bridge(self, top: str, children: dict[str, Part]) -> None:
        """Pages move between children, so a mix of old and new ones would miss some.

        While they are replaced the index names copies of the new ones, which are then deleted as stale.
        """
        copies = {name.removesuffix("xml") + "next.xml": part for name, part in children.items()}
        for name, part in copies.items():
            self._staging.add(name, self._urlset(part))
        for name, pieces in self._indexes(top, copies, ""):
            self._staging.add(name, pieces)

    def _indexes(
        self, top: str, children: dict[str, Part], suffix: str
    ) -> Iterator[tuple[str, list[bytes | Path]]]:
        start, end = (self.prolog + xml.INDEX_START).encode(), xml.INDEX_END.encode()
        lines = Splitter(self._staging.scratch, protocol.MAX_URLS, protocol.MAX_BYTES - len(start + end))
        for name, part in children.items():
            lines.add(xml.index_line(self._to.url(name + suffix), part.newest).encode())
        stem = top.removesuffix(".xml").removesuffix("-index")
        for number, index in enumerate(lines.finish(), 1):
            yield top if number == 1 else f"{stem}-index-{number}.xml", [start, index.body, end]

    def _urlset(self, part: Part | None) -> list[bytes | Path]:
        prefixes = [prefix for prefix in protocol.EXTENSIONS if prefix in part.prefixes] if part else ["news"]
        start = self.prolog + xml.urlset_start(prefixes)
        return [start.encode(), part.body if part else b"", xml.URLSET_END.encode()]


def _numbered(stem: str, parts: Iterable[Part]) -> Iterator[tuple[str, Part]]:
    return ((f"{stem}-{number}.xml", part) for number, part in enumerate(parts, 1))
