"""The objects that an API page documents. Generators give each an anchor with its dotted name."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from sitemapkit.html.nodes import ancestors, find, text_in_lines

# A package's name has no dot. Sphinx leaves the anchor out where an object is documented a second time.
# Each line of a source may have an anchor too, with a dash.
_HEADINGS = "[id*='.']:not([id*='-']), [id^='module-'], .doc-module > [id], dl.py > dt:first-child"
_LINKS_IN_LISTS = "td:first-child a[href*='#'], li > a[href*='#'], li.doc-section-item > b a[href*='#']"
# A row has no link if no page documents its object.
_NAMES_IN_SUMMARIES = "table.autosummary td:first-child > p > code:first-child"
_TYPE_AS_WRITTEN = ".sphinx_autodoc_typehints-type"
_DOTTED_NAME = re.compile(r"module-(\w+(?:\.\w+){,30})|([^\W\d]\w*(?:\.[^\W\d]\w*){1,30})")
_MARK = "\ufdd0"  # not a character, so no page has it
# The heading of an `__init__`, or that of a class with a bracket after its name.
_CONSTRUCTOR = re.compile(rf"{_MARK}\S*\.(?:__init__ |([A-Z]\w*) [^{_MARK}(]{{0,200}}\b\1\s*\()")


class Section(NamedTuple):
    """What a page says of one object."""

    name: str
    text: str
    is_summary: bool = False  # a link in a list, or a table's row, which may have the first sentence too
    has_plain_unions: bool = False  # it shows `Optional[A]` as `A | None`
    shows_constructors: bool = False  # the page gives each class its parameters, or its `__init__`


def read_sections(roots: list[LexborNode]) -> list[Section]:
    """Return each object's text, which runs up to the next one's. This leaves marks in the tree."""
    return [*_summaries(roots), *_headed_sections(roots)]


def _headed_sections(roots: list[LexborNode]) -> Iterator[Section]:
    headings = {node.mem_id: (node, name) for node in find(_HEADINGS, roots) if (name := _name_at(node))}
    if not headings:
        return
    for node, name in headings.values():
        node.insert_before(f"{_MARK}{name} ")
    marked = text_in_lines(roots)
    is_sphinx = any(node.tag == "dt" for node, _ in headings.values())
    as_written = set(map(_owner_of, find(_TYPE_AS_WRITTEN, roots))) if is_sphinx else set()
    shows_constructors = is_sphinx or bool(_CONSTRUCTOR.search(marked))
    for part in marked.split(_MARK)[1:]:
        name, _, text = part.partition(" ")
        # Sphinx respells unions, unless it can't import the names in them, or an extension writes the types.
        has_plain_unions = is_sphinx and "\nOptional" not in text and name not in as_written
        yield Section(name, text, has_plain_unions=has_plain_unions, shows_constructors=shows_constructors)


def _summaries(roots: list[LexborNode]) -> Iterator[Section]:
    """A table's row is about the first object that it names."""
    rows_seen = set()
    for item in find(f"{_LINKS_IN_LISTS}, {_NAMES_IN_SUMMARIES}", roots):
        anchor = item.attrs.sget("href").partition("#")[2] if item.tag == "a" else f"{_owner_of(item)}.{item.text()}"
        if name := _dotted_name(anchor):
            holder = next((node for node in ancestors(item) if node.tag in ("tr", "li")), item)
            # An item in a table of contents holds those below it too.
            row = holder if holder.tag == "tr" or "doc-section-item" in holder.attrs.sget("class") else item
            if row.mem_id not in rows_seen:
                rows_seen.add(row.mem_id)
                yield Section(name, row.text(separator="\n"), is_summary=True)


def _owner_of(node: LexborNode) -> str:
    """Return the name of the object in whose part of the page a node stands."""
    headings = (above.css_first("dt") if above.tag == "dl" else above for above in ancestors(node))
    return next(filter(None, (_dotted_name(heading.id) for heading in headings if heading and heading.id)), "")


def _name_at(heading: LexborNode) -> str | None:
    anchor = heading.id or ""
    if name := _dotted_name(anchor):
        return name
    if heading.tag != "dt":
        return anchor if anchor.isidentifier() else None
    # A member's list lies inside that of its class.
    terms = [above.css_first("dt") for above in ancestors(heading) if above.tag == "dl"]
    names = ["".join(part.text() for part in term.css(".descclassname, .descname")) for term in terms if term]
    return _dotted_name(".".join(filter(None, reversed(names))))


def _dotted_name(anchor: str) -> str | None:
    found = _DOTTED_NAME.fullmatch(anchor)
    return found and (found[1] or found[2])
