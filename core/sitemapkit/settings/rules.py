"""Applies the `rules` option."""

from collections.abc import Sequence
from typing import Any

from sitemapkit.model.page import Kind
from sitemapkit.settings.options import Rule

_FIELDS = ("priority", "changefreq", "section")


def ruled(
    own: object, rules: Sequence[Rule], addresses: Sequence[str], source: str | None = None, kind: Kind = "page"
) -> dict[str, Any]:
    """A page's priority, changefreq and section: its `own`, else those of the last rule that gives them."""
    givers = [rule for rule in rules if rule.kind in (None, kind) and rule.match.match(addresses, source)]
    return {name: value for giver in (*givers, own) for name in _FIELDS if (value := getattr(giver, name)) is not None}
