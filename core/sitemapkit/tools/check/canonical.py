"""Checks each listed page's canonical link against its address."""

from collections import Counter
from collections.abc import Mapping
from urllib.parse import unquote

from sitemapkit.basics import urls
from sitemapkit.tools.check import codes
from sitemapkit.tools.check.findings import Findings
from sitemapkit.tools.check.listed import Listed, Pages

# So many pages that name one address do so because of their theme.
_FEWEST_FROM_A_THEME = 3


def check_canonicals(canonicals: Mapping[str, str], pages: Pages, findings: Findings) -> None:
    """Check the canonical links, which are given by the address of their page."""
    listed_keys = set(map(urls.page_key, pages)) if canonicals else set()
    times_named = Counter(canonical for loc, canonical in canonicals.items() if not urls.is_same_page(loc, canonical))
    for loc, canonical in canonicals.items():
        if unquote(canonical) == unquote(loc):
            continue
        first = pages[loc][0]
        problem = f"{loc} names {canonical} as canonical"
        if urls.is_same_page(loc, canonical):
            findings.add_for(first, codes.CANONICAL_SPELLING, problem)
            continue
        # Our build keeps a page only if it finds the link wrong. A plain copy of a listed page is a later change.
        is_plain_copy = (
            urls.page_key(canonical) in listed_keys
            and times_named[canonical] < _FEWEST_FROM_A_THEME
            and not _is_translation(pages[loc], canonical)
        )
        was_kept = not is_plain_copy and all(listed.file.is_ours for listed in pages[loc])
        findings.add_for(first, codes.CANONICAL_CONFLICT, problem, is_advice=was_kept)


def _is_translation(entries: list[Listed], url: str) -> bool:
    return any(urls.is_same_page(url, other) for listed in entries for other in listed.entry.alternates.values())
