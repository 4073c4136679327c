"""Recognises a page that is encrypted, and asks for a password."""

import re

from selectolax.lexbor import LexborHTMLParser

from sitemapkit.html.nodes import remove

# A page about login forms has a password field too, but it also has words.
_MOST_WORDS = 60
_PASSWORD_FIELD = re.compile(rb"""=["']?password\b""", re.IGNORECASE)
_CIPHERTEXT = re.compile(rb"[A-Za-z0-9+/]{40}")
_UNSEEN = "nav, script, style, template, form, [hidden], [style*='display:none'], [style*='display: none']"


def is_locked(tree: LexborHTMLParser, data: bytes) -> bool:
    """Tell whether the content is only a password field and a few words, in a page that holds ciphertext."""
    if b"password" not in data or not _PASSWORD_FIELD.search(data):
        return False
    page = tree.clone()
    content = page.css_first("article") or page.css_first("[role=main], main") or page.body
    if content is None or content.css_first("input[type=password i]") is None:
        return False
    remove(_UNSEEN, [content])
    return len(content.text(separator=" ").split()) <= _MOST_WORDS and bool(_CIPHERTEXT.search(data))
