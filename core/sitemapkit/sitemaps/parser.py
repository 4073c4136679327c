"""Parses a sitemap in any format into records shaped like those of an XML sitemap."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from io import BytesIO, TextIOWrapper
from itertools import chain
from typing import Any, Literal

from lxml import etree

from sitemapkit.basics import limits, protocol, values
from sitemapkit.basics.limits import LimitError, MalformedError
from sitemapkit.basics.moments import w3c
from sitemapkit.sitemaps import markup

Format = Literal["urlset", "sitemapindex", "text", "rss", "feed"]
_Events = Iterator[tuple[str, Any]]

_ROOTS: dict[str, Format] = {"urlset": "urlset", "sitemapindex": "sitemapindex", "rss": "rss", "feed": "feed"}
_CHUNK = 1 << 16


@dataclass(slots=True)
class Node:
    name: str
    line: int
    text: str = ""
    namespace: str | None = protocol.SITEMAP_NAMESPACE
    attributes: Mapping[str, str] = field(default_factory=dict)
    children: list["Node"] = field(default_factory=list)

    def all(self, name: str) -> list["Node"]:
        return [child for child in self.children if child.name == name]

    def value(self, name: str) -> str | None:
        return next((child.text for child in self.children if child.name == name), None) or None


@dataclass(slots=True)
class Sitemap:
    file: str  # as to be shown
    format: Format
    records: Iterator[Node]  # raises MalformedError where the file breaks off
    size: int
    encoding: str
    is_ours: bool = False
    root: Node | None = None  # without its children
    starts_with_space: bool = False
    declares_news: bool = False


def is_web_page(data: bytes) -> bool:
    return bool(re.search(rb"<(!doctype\s+html|html|head|body)\b", data[:1024], re.IGNORECASE))


def parse(packed: bytes, file: str) -> Sitemap:
    data = limits.unpacked(packed, file)
    encoding = values.encoding_of(data)
    start = data[:_CHUNK].decode(encoding, "ignore")
    if not start.lstrip().startswith("<"):
        return Sitemap(file, "text", _limited(_lines(data, encoding, file), file), len(data), encoding)
    space = start[: len(start) - len(start.lstrip())] if start.lstrip().startswith("<?xml") else ""
    declared = re.match(r"""\s*<\?xml[^>]*encoding=["']([^"']+)""", start)
    # Parsers refuse space before the declaration, so it is moved behind it, where the lines still add up.
    mended = data.decode(encoding, "replace").lstrip().replace("?>", f"?>{space}", 1).encode() if space else data
    events = _events(mended, file, "utf-8" if space else None)
    root = _root(events, data, file)
    name = etree.QName(root)
    kind = _ROOTS[name.localname]
    records = _elements(events, 2 if kind == "rss" else 1, file)
    return Sitemap(
        file,
        kind,
        _limited(_feed_items(records) if kind in ("rss", "feed") else records, file),
        len(data),
        declared[1] if declared and encoding.startswith("utf-8") else encoding,
        markup.is_marked(data),
        Node(name.localname, root.sourceline or 1, namespace=name.namespace),
        starts_with_space=bool(space),
        declares_news=protocol.EXTENSIONS["news"] in root.nsmap.values(),
    )


def _limited(records: Iterator[Node], file: str) -> Iterator[Node]:
    for count, record in enumerate(records, 1):
        if count > limits.MAX_RECORDS:
            raise LimitError(file, f"{limits.MAX_RECORDS:,} entries in a file")
        yield record


def _events(data: bytes, file: str, encoding: str | None) -> _Events:
    parser = etree.XMLPullParser(
        ("start", "end"),
        encoding=encoding,
        resolve_entities=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        for offset in range(0, len(data), _CHUNK):
            parser.feed(data[offset : offset + _CHUNK])
            yield from parser.read_events()
            # Feeding does not raise for an undefined entity, and would go on as if with a new file.
            for error in parser.feed_error_log.filter_from_errors():
                raise MalformedError(file, error.line, _cause(error.message))
        parser.close()
        yield from parser.read_events()
    except etree.XMLSyntaxError as error:
        yield from parser.read_events()
        raise MalformedError(file, error.lineno or 1, _cause(error.msg)) from None


def _cause(message: str) -> str:
    cause = re.sub(r", line \d+, column \d+$", "", message).strip()
    return f"the XML is malformed: {cause}" + (
        "; write each & as &amp;" if re.search("EntityRef|Entity '", cause) else ""
    )


def _root(events: _Events, data: bytes, file: str) -> Any:
    try:
        _, root = next(events)
    except MalformedError:
        if not is_web_page(data):
            raise
        root = etree.Element("html")
    name = root.tag.rpartition("}")[2]
    if name not in _ROOTS:
        what = "a web page" if is_web_page(data) else f"<{name}>"
        raise MalformedError(file, root.sourceline or 1, f"this is {what}, not a sitemap or a feed")
    doctype = root.getroottree().docinfo
    if doctype.system_url or (doctype.internalDTD is not None and doctype.internalDTD.entities()):
        raise MalformedError(file, 1, "its DOCTYPE declares entities, which are never expanded; remove it")
    return root


def _elements(events: _Events, record_depth: int, file: str) -> Iterator[Node]:
    depth = elements = 0
    for event, element in events:
        if event == "start":
            depth, elements = depth + 1, elements + 1
            if elements > limits.MAX_ELEMENTS:
                raise LimitError(file, f"{limits.MAX_ELEMENTS:,} elements in an entry", "Check its closing tags")
            continue
        if depth == record_depth:
            yield _node(element)
            elements = 0
            element.clear()
            while element.getprevious() is not None:
                del element.getparent()[0]
        depth -= 1


def _node(element: Any) -> Node:
    namespace, _, name = element.tag.rpartition("}")
    children = [_node(child) for child in element if isinstance(child.tag, str)]
    return Node(
        name, element.sourceline, (element.text or "").strip(), namespace[1:] or None, dict(element.items()), children
    )


def _record(line: int, loc: str | None, lastmod: str | None = None) -> Node:
    fields = {"loc": loc, "lastmod": lastmod}
    return Node("url", line, children=[Node(name, line, text) for name, text in fields.items() if text])


def _feed_items(nodes: Iterator[Node]) -> Iterator[Node]:
    for item in (node for node in nodes if node.name in ("item", "entry")):
        links = (link for link in item.all("link") if link.attributes.get("rel", "alternate") == "alternate")
        loc = next((link.attributes.get("href", link.text).strip() for link in links), None)
        date = item.value("updated") or item.value("modified") or item.value("published") or item.value("pubDate")
        yield _record(item.line, loc, date and (values.optional(_mail_date, date) or date))


def _mail_date(text: str) -> str:
    return w3c(values.mail_date(text))


def _lines(data: bytes, encoding: str, file: str) -> Iterator[Node]:
    lines = enumerate(TextIOWrapper(BytesIO(data), encoding, "replace"), 1)
    filled = ((number, line.strip()) for number, line in lines if not line.isspace())
    if (first := next(filled, None)) is None:
        return
    if "/" not in first[1] or "\0" in first[1]:
        raise MalformedError(file, first[0], "this is neither XML nor a list of addresses")
    for number, line in chain([first], filled):
        if "\ufffd" in line:
            raise MalformedError(file, number, "the text is not UTF-8; save it as that")
        yield _record(number, line)
