"""What a build did, and why."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from sitemapkit.codes import Code
from sitemapkit.diagnostics import Diagnostic, counted
from sitemapkit.model.entry import Entry
from sitemapkit.model.page import Reason

_NOTICES_SHOWN = 10


@dataclass(slots=True)
class Outcome:
    """One page: either its entry, or the reason that it has none."""

    loc: str
    source: str
    title: str | None = None
    language: str | None = None
    entry: Entry | None = None
    reason: Reason | None = None
    date_source: str | None = None


@dataclass(slots=True)
class Result:
    pages: list[Outcome] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)
    sitemaps: list[str] = field(default_factory=list)  # the addresses to give a search engine
    files: list[Path] = field(default_factory=list)

    @property
    def entries(self) -> list[Entry]:
        return [page.entry for page in self.pages if page.entry]

    @property
    def reasons(self) -> dict[str, Reason]:
        return {page.loc: page.reason for page in self.pages if page.reason}

    @property
    def summary(self) -> str:
        reasons = Counter(page.reason for page in self.pages if page.reason)
        listed = counted(len(self.pages) - reasons.total(), "page")
        line = f"{listed} in {', '.join(self.sitemaps)}" if self.sitemaps else "no pages to list"
        counts = ", ".join(f"{reason}: {count:,}" for reason, count in reasons.most_common())
        return f"{line}; {reasons.total():,} left out ({counts})" if reasons else line

    def log(self, warn: Callable[[str], object], inform: Callable[[str], object]) -> None:
        """Say every warning, the first notices of each kind, and the summary."""
        notices: Counter[Code] = Counter()
        for diagnostic in self.diagnostics:
            if diagnostic.code.level == "warning":
                warn(str(diagnostic))
                continue
            notices[diagnostic.code] += 1
            if notices[diagnostic.code] <= _NOTICES_SHOWN:
                inform(str(diagnostic))
        for code, count in notices.items():
            if count > _NOTICES_SHOWN:
                inform(f"and {count - _NOTICES_SHOWN:,} more; `report` lists them all [{code}]")
        if self.pages:
            inform(self.summary)
