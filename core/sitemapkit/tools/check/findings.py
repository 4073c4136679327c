"""Collects what `check` finds."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field, replace

from sitemapkit.basics.diagnostics import Code, Diagnostic, Level
from sitemapkit.tools.check import codes
from sitemapkit.tools.check.listed import Listed

_MOST_KEPT = 100_000  # of each kind
_LONGEST_PROBLEM = 500

Kind = tuple[Code, Level]


@dataclass
class Findings:
    silenced: Collection[str] = ()  # the names of the codes to leave out
    files: int = 0
    entries: int = 0
    remarks: list[str] = field(default_factory=list)  # on what was and was not checked
    counts: Counter[Kind] = field(default_factory=Counter)
    found: dict[Kind, list[Diagnostic]] = field(default_factory=lambda: defaultdict(list))
    by_address: dict[str, list[Diagnostic]] = field(default_factory=lambda: defaultdict(list))

    def add(self, diagnostic: Diagnostic, address: str | None = None) -> None:
        """Record a finding, and the address of the page that it is about."""
        if diagnostic.code.name in self.silenced:
            return
        kind = diagnostic.code, diagnostic.level
        self.counts[kind] += 1
        if self.counts[kind] > _MOST_KEPT:
            return
        if len(diagnostic.problem) > _LONGEST_PROBLEM:
            diagnostic = replace(diagnostic, problem=f"{diagnostic.problem[:300]}…{diagnostic.problem[-150:]}")
        self.found[kind].append(diagnostic)
        if address:
            self.by_address[address].append(diagnostic)

    def add_for(self, listed: Listed, code: Code, problem: str, *, is_advice: bool = False) -> None:
        """Record a finding at an entry's line."""
        self.add(Diagnostic(code, listed.file.name, problem, listed.line, is_advice), listed.loc)

    @property
    def warnings(self) -> int:
        return sum(count for (_, level), count in self.counts.items() if level == "warning")

    def kinds(self) -> list[Kind]:
        """Return the kinds that were found: warnings first, and then in the manual's order."""
        return sorted(self.counts, key=lambda kind: (kind[1] != "warning", codes.CHECK_CODES.index(kind[0])))

    def diagnostics(self) -> list[Diagnostic]:
        return [diagnostic for kind in self.kinds() for diagnostic in self.found[kind]]
