"""Reads a built page: what it tells crawlers, and its content."""

import hashlib
import re
from dataclasses import dataclass, field
from itertools import accumulate
from sys import intern

from selectolax.lexbor import LexborHTMLParser, LexborNode

from sitemapkit.basics import urls, values
from sitemapkit.basics.moments import Moment
from sitemapkit.html import linked_data
from sitemapkit.html.content import Content, Wanted, read_content, text_of
from sitemapkit.html.indexing import NO_DIRECTIVES, Directives, from_tag
from sitemapkit.html.passwords import is_locked
from sitemapkit.model.evidence import Evidence

MAX_BYTES = 10_000_000
# The parser's time grows with the square of the depth.
MAX_DEPTH = 2000
# Nothing shorter, or with fewer tags, is slow to parse.
_SMALL_BYTES = 100_000
_FEW_TAGS = 20_000

_HTML_SUFFIXES = (".html", ".htm", ".xhtml")
_HTML_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*<(?:!doctype\s+html|html)", re.IGNORECASE)
_NESTING_TAG = re.compile(
    rb"<(/?)(?!(?:area|base|br|col|dd|dt|embed|hr|img|input|li|link|meta|option|p|source|td|th|tr|track|wbr)\b)"
    rb"[a-z][^<>]*+(?<!/)>",
    re.IGNORECASE,
)
_HEAD_TAG = re.compile(rb"<!--.*?(?:-->|\Z)|<(?:html|base|link|meta)\b[^<>]*>", re.IGNORECASE | re.DOTALL)
_HEAD = 'meta, link[rel~=canonical i], link[hreflang], script[type="application/ld+json" i], script#__config'
_REFRESH = re.compile(r"""\s*[\d.]+\s*[;,\s]\s*(?:url\s*=?\s*)?['"]?([^'"]*)""", re.IGNORECASE)
_FLAT_READERS = re.compile(r"mkdocs-material|zensical", re.IGNORECASE)


@dataclass(slots=True)
class Document:
    base: str  # where its relative links start
    is_html: bool = True
    is_empty: bool = False
    too_large: bool = False
    is_locked: bool = False  # behind a password
    directives: Directives = NO_DIRECTIVES
    canonical: str | None = None
    reads_flat_sitemap: bool = False
    language: str | None = None
    alternates: dict[str, str] = field(default_factory=dict)
    title: str | None = None
    description: str | None = None
    published: Moment | None = None
    modified: Moment | None = None
    content: Content = field(default_factory=Content)


def is_html(name: str, start: bytes = b"") -> bool:
    return name.lower().endswith(_HTML_SUFFIXES) or bool(_HTML_START.match(start))


def read_document(data: bytes, url: str, wanted: Wanted) -> Document:
    """`url` is the address of the file itself."""
    if not data.strip():
        return Document(url, is_empty=True)
    document = Document(url, too_large=len(data) > MAX_BYTES or _is_too_deep(data))
    tree = LexborHTMLParser(b"".join(_HEAD_TAG.findall(data)) if document.too_large else data, encoding=True)
    things = _read_head(tree, document)
    document.is_locked = is_locked(tree, data)
    if document.too_large:
        document.content.fingerprint = hashlib.sha256(data).hexdigest()[:16]
    else:
        document.content = read_content(tree, document.base, wanted)
        if wanted.videos:
            document.content.described_videos = linked_data.videos(things)
    return document


def _is_too_deep(data: bytes) -> bool:
    if len(data) < _SMALL_BYTES or data.count(b"<") < _FEW_TAGS:
        return False
    depths = accumulate(_NESTING_TAG.findall(data), lambda depth, end: max(depth + (-1 if end else 1), 0), initial=0)
    return max(depths) > MAX_DEPTH


def _read_head(tree: LexborHTMLParser, document: Document) -> list[linked_data.Thing]:
    """Looks at the whole page, since crawlers honour these tags in the body too."""
    if tree.root:
        document.language = (tree.root.attrs.sget("lang") or tree.root.attrs.sget("xml:lang")).strip() or None
    if head := tree.head:
        document.title = text_of(head.css_first("title"))
        if base := head.css_first("base[href]"):
            document.base = urls.absolute(base.attrs.sget("href"), document.base) or document.base
    things: list[linked_data.Thing] = []
    for node in tree.css(_HEAD):
        if node.tag == "meta":
            _read_meta(node, document)
        elif node.tag == "link":
            _read_link(node, document)
        elif node.id == "__config":
            document.reads_flat_sitemap = True
        else:
            things += linked_data.things(node.text())
    document.published = document.published or linked_data.page_date(things, "datePublished")
    document.modified = document.modified or linked_data.page_date(things, "dateModified")
    return things


def _read_link(node: LexborNode, document: Document) -> None:
    link = node.attributes
    relations = (link.get("rel") or "").lower().split()
    href = (link.get("href") or "").strip()
    url = urls.absolute(href, document.base) if href else None
    if url and "alternate" in relations and (language := link.get("hreflang")) and "type" not in link:
        # An address recurs in each of its translations, and one copy of it saves a fifth of all memory.
        document.alternates[intern(language)] = intern(url)
    elif "canonical" in relations and not link.keys() & {"hreflang", "lang", "media", "type"}:
        document.canonical = document.canonical or url


def _read_meta(node: LexborNode, document: Document) -> None:
    meta = node.attributes
    content = meta.get("content") or ""
    name = (meta.get("name") or meta.get("property") or meta.get("http-equiv") or "").strip().lower()
    match name:
        case "robots" | "googlebot" | "googlebot-news":
            document.directives |= from_tag(name, content)
        case "refresh" if (target := _REFRESH.match(content)) and target[1].strip():
            address = urls.absolute(target[1], document.base) or target[1]
            document.directives |= Directives(redirect=Evidence("meta refresh", address))
        case "generator":
            document.reads_flat_sitemap |= bool(_FLAT_READERS.search(content))
        case "description":
            document.description = values.optional(values.text, content)
        case "og:title":
            document.title = values.optional(values.text, content) or document.title
        case "article:published_time":
            document.published = values.optional(values.moment, content)
        case "article:modified_time":
            document.modified = values.optional(values.moment, content)
