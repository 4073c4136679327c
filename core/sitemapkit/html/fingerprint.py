"""The fingerprint of a page's content. Ledgers store it, so a change to what goes in needs a new ledger format."""

import hashlib

from selectolax.lexbor import LexborNode

from sitemapkit.basics import urls
from sitemapkit.html.nodes import find, remove

_DIGITS = 16
_ADDRESS_ATTRIBUTES = ("href", "src", "srcset", "data-src", "poster")
_NESTED_HEADER = "header:not(:is(article, main, section, [role=main]) > *)"


def fingerprint_of_content(roots: list[LexborNode], base: str) -> str:
    if find(_NESTED_HEADER, roots):
        # Format 1 leaves these out, though they are content.
        roots = [root.clone() for root in roots]
        remove(_NESTED_HEADER, roots)
    parts = [squeezed(root) for root in roots]
    for node in find("a, img, video, audio, source, iframe", roots):
        for reference in map(node.attributes.get, _ADDRESS_ATTRIBUTES):
            if reference and not reference.startswith("#"):
                parts.append(urls.absolute(reference, base) or reference)
    return fingerprint_of_bytes("\n".join(parts).encode())


def fingerprint_of_bytes(data: bytes) -> str:
    return shortened(hashlib.sha256(data).hexdigest())


def shortened(digest: str) -> str:
    return digest[:_DIGITS]


def squeezed(node: LexborNode) -> str:
    """Return a node's text without any white space, which minifiers and formatters move."""
    return "".join(node.text().split())
