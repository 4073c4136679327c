"""Finds `sitemap: false` in front matter that the generator failed to parse."""

import re
from pathlib import Path

from sitemapkit.basics.disk import read_if_present

_HEAD_BYTES = 8192
# A block between fences or, where there is no closing fence, the first paragraph.
_FRONT_MATTER = re.compile(r"\s*(?:(?:-{2,}|\+{3})[ \t]*\n.*?\n(?:-{2,}|\.{3}|\+{3})|.*?(?:\n[ \t]*\n|\Z))", re.DOTALL)
_EXCLUSION = re.compile(
    r"""^[ ]?:?sitemap(?:
        [ \t]*[:=][ \t]*["']?(?:false|no|off)
        | (?:[_-]|[ \t]*:\s*\{?\s*)exclude[ \t]*[:=][ \t]*["']?(?:true|yes|on)
    )["'}\s]*?(?:\#.*)?$""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


def asks_to_be_left_out(source: Path) -> bool:
    """Tell whether the top of a source file plainly excludes its page."""
    head = read_if_present(source, _HEAD_BYTES)
    if b"sitemap" not in head.lower():
        return False
    text = head.decode("utf-8-sig", "replace").replace("\r\n", "\n")
    front_matter = _FRONT_MATTER.match(text)
    return bool(front_matter and _EXCLUSION.search(front_matter[0]))
