"""What `check` can find, and how it is shown."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import unique
from typing import NamedTuple

from sitemapkit.diagnostics import Coded, counted

_KEPT = 100_000  # of each fault
_SHOWN = 5


@unique
class Fault(Coded):
    """Warnings make `check` fail. Notices are only advice."""

    MALFORMED = "warning", "Make the file well-formed XML, or text with one address on each line."
    NOT_UTF8 = "warning", "Save the file as UTF-8."
    LEADING_SPACE = "warning", "Remove everything before `<?xml`."
    WRONG_NAMESPACE = "warning", "Use the namespace exactly as published, with http."
    TOO_LARGE = "warning", "Split the file, and list the parts in an index."
    EMPTY = "warning", "List at least one page, or publish no sitemap."
    SITEMAP_MISSING = "warning", "Publish that sitemap, or stop naming it."
    NESTED_INDEX = "warning", "Name each index in robots.txt instead."
    UNKNOWN_ELEMENT = "warning", "Correct its name, or remove it."
    MISSING_ELEMENT = "warning", "Add what is missing, or remove the whole item."
    REPEATED_ELEMENT = "warning", "Remove the surplus."
    WRONG_ORDER = "warning", "Put the elements in the schema's order."
    BAD_ADDRESS = "warning", "Write the full address, percent-encoded, with no fragment."
    BAD_DATE = "warning", "Write 2024-03-05, or 2024-03-05T14:00:00+02:00."
    BAD_VALUE = "warning", "Use a value that the protocol allows."
    FUTURE_DATE = "warning", "Give the date of the last real change."
    BUILD_DATES = "warning", "Give each page the date of its last real change, or none."
    OUT_OF_SCOPE = "warning", "List only addresses on the sitemap's own host, in or below its folder."
    LISTED_TWICE = "warning", "List each address once."
    BAD_HREFLANG = (
        "warning",
        "Use an ISO 639-1 language, with an optional script and country, once for each page.",
    )
    HREFLANG_NO_SELF = "warning", "Add a link to the page itself."
    HREFLANG_ONE_WAY = "warning", "List every version, each with the same links."
    HREFLANG_UNTRANSLATED = "warning", "Link only real translations, and leave copies out."
    BAD_VIDEO = "warning", "Name the video's own file or player, and an image as its thumbnail."
    OLD_NEWS = "warning", "Rebuild the site, so that articles leave after two days."
    DEAD_ADDRESS = "warning", "List the address at which it is really served, or remove it."
    NOINDEX = "warning", "Remove the entry, or the page's robots directive."
    REDIRECT = "warning", "List the address that it leads to."
    CANONICAL_CONFLICT = "warning", "List only canonical addresses, or correct the page's link."
    ERROR_PAGE = "warning", "Leave error pages out."
    BLOCKED = "warning", "Remove the entry, or the rule in robots.txt."
    BAD_ROBOTS = "warning", "Keep robots.txt in UTF-8 and under 500 KiB, with full addresses for sitemaps."

    DEPRECATED = "notice", "Google has ignored it since 2022; it does no harm."
    IMAGE_FORMAT = "notice", "Google reads AVIF, BMP, GIF, JPEG, PNG, SVG and WebP."
    CANONICAL_SPELLING = "notice", "Spell the address the same way in both."
    ALL_BLOCKED = "notice", "Remove `Disallow: /` before the site goes live."


class Spot(NamedTuple):
    file: str
    line: int


@dataclass
class Findings:
    files: int = 0
    entries: int = 0
    remarks: list[str] = field(default_factory=list)  # on what was and was not checked
    counts: Counter[Fault] = field(default_factory=Counter)
    found: dict[Fault, list[tuple[Spot, str]]] = field(default_factory=lambda: defaultdict(list))

    def add(self, fault: Fault, spot: Spot, cause: str) -> None:
        self.counts[fault] += 1
        if self.counts[fault] <= _KEPT:
            self.found[fault].append((spot, cause if len(cause) < 500 else f"{cause[:300]}…{cause[-150:]}"))

    @property
    def warnings(self) -> int:
        return sum(count for fault, count in self.counts.items() if fault.level == "warning")

    def lines(self) -> Iterator[str]:
        for fault in filter(self.counts.__contains__, Fault):
            count = self.counts[fault]
            yield f"{fault}: {counted(count, fault.level)}"
            for spot, cause in self.found[fault][:_SHOWN]:
                # A sitemap's text must not drive the terminal.
                yield "".join(c if c.isprintable() else "?" for c in f"  {spot.file}:{spot.line}: {cause}")
            if count > _SHOWN:
                yield f"  and {count - _SHOWN:,} more; `--format json` lists them"
            yield f"  Fix: {fault.cure}\n"
        yield from self.remarks
        verdict = counted(self.warnings, "fault") if self.warnings else "no faults"
        yield f"{counted(self.entries, 'entry', 'entries')} in {counted(self.files, 'file')}: {verdict}."

    def as_json(self) -> str:
        findings = [
            {"code": str(fault), "level": fault.level, **spot._asdict(), "cause": cause, "fix": fault.cure}
            for fault, found in self.found.items()
            for spot, cause in found
        ]
        counts = {str(fault): count for fault, count in self.counts.items()}
        totals = {"files": self.files, "entries": self.entries, "remarks": self.remarks, "counts": counts}
        return json.dumps({**totals, "findings": findings}, indent=1)
