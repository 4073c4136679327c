"""Reads what we wrote, without our own reader."""

import gzip
import os
from functools import cache
from pathlib import Path

from lxml import etree

BASE = "https://example.org/"


@cache
def _schema(name):
    folder = os.environ.get("SITEMAPKIT_SCHEMAS")
    return folder and etree.XMLSchema(file=os.path.join(folder, name))


def parse(path):
    """The root element, validated if SITEMAPKIT_SCHEMAS names the folder of XSDs."""
    data = Path(path).read_bytes()
    data = gzip.decompress(data) if str(path).endswith(".gz") else data
    root = etree.fromstring(data, etree.XMLParser(remove_comments=True))
    schema = _schema("siteindex.xsd" if root.tag.endswith("sitemapindex") else "all.xsd")
    if schema and len(root):
        schema.assertValid(root)
    return root


def listed(folder, name="sitemap.xml", base=BASE):
    """Each entry's fields by its address, following an index. Addresses below `base` start with a slash."""
    root = parse(Path(folder, name))
    found = {}
    for record in root:
        loc = record.findtext("{*}loc")
        if root.tag.endswith("sitemapindex"):
            found |= listed(folder, loc.rpartition("/")[2], base)
        else:
            assert _short(loc, base) not in found
            found[_short(loc, base)] = _fields(record, base)
    return found


def column(entries, field):
    """One field of the entries that have it."""
    return {loc: entry[field] for loc, entry in entries.items() if field in entry}


def _short(text, base):
    return text.replace(base, "/", 1) if text.startswith(base) else text


def _fields(record, base):
    fields = {}
    for child in record[1:]:
        name = etree.QName(child).localname
        if name == "link":
            fields.setdefault("links", {})[child.get("hreflang")] = _short(child.get("href"), base)
        elif name in ("image", "video"):
            leaves = _leaves(child, base)
            fields.setdefault(f"{name}s", []).append(leaves["loc"] if list(leaves) == ["loc"] else leaves)
        else:
            fields[name] = _leaves(child, base) if len(child) else child.text
    return fields


def _leaves(element, base):
    leaves = {}
    for leaf in (inner for inner in element.iterdescendants() if not len(inner)):
        name, text = etree.QName(leaf).localname, _short(leaf.text or "", base)
        if name == "tag":
            leaves.setdefault(name, []).append(leaf.text or "")
        else:
            leaves[name] = " ".join([*leaf.attrib.values(), text])
    return leaves
