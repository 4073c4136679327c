"""Recognises a page that is encrypted, and asks for a password."""

import re

from selectolax.lexbor import LexborHTMLParser

from sitemapkit.html.nodes import remove

PASSWORD_FIELD = "input[type=password i]"

# A page about login forms has a password field too, but it also has words.
_MOST_WORDS = 60
_CIPHERTEXT = re.compile(rb"[A-Za-z0-9+/]{40}")
_UNSEEN = "nav, script, style, template, form, [hidden], [style*='display:none'], [style*='display: none']"


def is_locked(tree: LexborHTMLParser, data: bytes) -> bool:
    """Tell whether the content is only a password field and a few words, in a page that holds ciphertext."""
    page = tree.clone()
    content = page.css_first("article") or page.css_first("[role=main], main") or page.body
    if content is None or content.css_first(PASSWORD_FIELD) is None:
        return False
    remove(_UNSEEN, [content])
    return len(content.text(separator=" ").split()) <= _MOST_WORDS and bool(_CIPHERTEXT.search(data))
