"""Applies the `rules` option."""

from collections.abc import Sequence
from typing import Any

from sitemapkit.model.page import Kind
from sitemapkit.settings.options import Rule

_FIELDS = ("priority", "changefreq", "section")


def ruled_fields(
    own: object, rules: Sequence[Rule], addresses: Sequence[str], source: str | None = None, kind: Kind = "page"
) -> dict[str, Any]:
    """Return a page's priority, changefreq and section: its `own`, else those of the last rule that gives them."""
    matching = [rule for rule in rules if rule.kind in (None, kind) and rule.match.match(addresses, source)]
    fields = {}
    for giver in (*matching, own):
        for name in _FIELDS:
            if getattr(giver, name) is not None:
                fields[name] = getattr(giver, name)
    return fields
