"""A page's own content, told apart from its theme."""

import hashlib
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple
from zlib import crc32

from selectolax.lexbor import LexborHTMLParser, LexborNode

from sitemapkit.basics import urls, values
from sitemapkit.html import embeds
from sitemapkit.html.embeds import Embed

_LANDMARKS = ("article:not(article article)", "[role=main]", "main")
# The classes are permalinks, edit buttons and revision dates, which themes put inside the article.
_FURNITURE = (
    "nav, script, style, [role=navigation], [role=banner], [role=contentinfo], "
    ":is(header, footer):not(:is(article, main, section, [role=main]) *), "
    ".headerlink, .md-content__button, .md-source-file, .md-feedback"
)
# Bylines, dates and tags, and the blogroll of Pelican's default theme: a theme may reword them at any time.
_ABOUT_THE_PAGE = "footer, section#extras"
_LINKED = ("href", "src", "srcset", "data-src", "poster")


class Wanted(NamedTuple):
    """What to take from the content."""

    selector: str | None = None
    images: bool = False
    videos: bool = False
    fingerprint: bool = False
    paragraphs: bool = False


@dataclass(slots=True)
class Content:
    selected: bool = False  # by the user's selector
    headline: str | None = None
    images: Sequence[list[str]] = ()  # each image's addresses, best first
    videos: Sequence[Embed] = ()
    described_videos: Sequence[dict[str, Any]] = ()  # in JSON-LD
    fingerprint: str | None = None
    paragraphs: Sequence[int] = ()  # checksum and length of each


def read_content(tree: LexborHTMLParser, base: str, wanted: Wanted) -> Content:
    selected = _outermost(tree.css(wanted.selector)) if wanted.selector else []
    roots = selected or _detected(tree)
    _remove(_FURNITURE, roots)

    def find(selector: str) -> list[LexborNode]:
        return [node for root in roots for node in root.css(selector)]

    # One search serves all three, since each costs a walk of the tree.
    nodes = find(f"h1, img, {embeds.VIDEO_SELECTOR}")
    content = Content(selected=bool(selected), headline=text_of(next((it for it in nodes if it.tag == "h1"), None)))
    if wanted.images:
        content.images = [found for it in nodes if it.tag == "img" and (found := embeds.image_addresses(it, base))]
    if wanted.videos:
        players = (it for it in nodes if it.tag not in ("h1", "img"))
        content.videos = [video for it in players if (video := embeds.video(it, base, _caption(it)))]
    if wanted.fingerprint or wanted.paragraphs:
        _remove(_ABOUT_THE_PAGE, roots)
    if wanted.fingerprint:
        content.fingerprint = _fingerprint(roots, base)
    if wanted.paragraphs:
        texts = (_squeezed(node).encode() for node in find("p") or roots)
        content.paragraphs = array("Q", (crc32(text) << 32 | len(text) for text in texts if text))
    return content


def differing_share(copy: Content, original: Content) -> float:
    """How much of the paragraph text in `copy` does not stand in `original`."""
    known = set(original.paragraphs)
    total = sum(paragraph & 0xFFFFFFFF for paragraph in copy.paragraphs)
    differing = sum(paragraph & 0xFFFFFFFF for paragraph in copy.paragraphs if paragraph not in known)
    return differing / total if total else 1.0


def text_of(node: LexborNode | None) -> str | None:
    return None if node is None else values.optional(values.text, node.text())


def _detected(tree: LexborHTMLParser) -> list[LexborNode]:
    for landmark in _LANDMARKS:
        if len(found := tree.css(landmark)) == 1:
            return found
    return [tree.body] if tree.body else []


def _ancestors(node: LexborNode) -> Iterator[LexborNode]:
    while (parent := node.parent) is not None:
        yield (node := parent)


def _outermost(nodes: list[LexborNode]) -> list[LexborNode]:
    unique = {node.mem_id: node for node in nodes}
    return [node for node in unique.values() if not any(above.mem_id in unique for above in _ancestors(node))]


def _remove(selector: str, roots: list[LexborNode]) -> None:
    for root in roots:
        # Only the outermost, since what they hold is freed with them.
        for node in _outermost([node for node in root.css(selector) if node.mem_id != root.mem_id]):
            node.decompose()


def _caption(node: LexborNode) -> str | None:
    figure = next((above for above in _ancestors(node) if above.tag == "figure"), None)
    return None if figure is None else text_of(figure.css_first("figcaption"))


def _squeezed(node: LexborNode) -> str:
    """Without any white space, which minifiers and formatters move."""
    return "".join(node.text().split())


def _fingerprint(roots: list[LexborNode], base: str) -> str:
    """Ledgers store these: a change to what goes in moves every user's dates, and needs a new format."""
    parts = [_squeezed(root) for root in roots]
    for root in roots:
        for node in root.css("a, img, video, audio, source, iframe"):
            references = filter(None, map(node.attributes.get, _LINKED))
            parts += (urls.absolute(link, base) or link for link in references if not link.startswith("#"))
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:16]
