"""What `check` found, and how it is shown."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from sitemapkit.basics.diagnostics import Code, Diagnostic, counted, printable
from sitemapkit.tools.check import codes

_KEPT = 100_000  # of each fault
_SHOWN = 5


class Spot(NamedTuple):
    file: str
    line: int


@dataclass
class Findings:
    files: int = 0
    entries: int = 0
    remarks: list[str] = field(default_factory=list)  # on what was and was not checked
    counts: Counter[Code] = field(default_factory=Counter)
    found: dict[Code, list[Diagnostic]] = field(default_factory=lambda: defaultdict(list))

    def add(self, fault: Code, spot: Spot, cause: str) -> None:
        self.counts[fault] += 1
        if self.counts[fault] <= _KEPT:
            problem = cause if len(cause) < 500 else f"{cause[:300]}…{cause[-150:]}"
            self.found[fault].append(Diagnostic(fault, spot.file, problem, spot.line))

    @property
    def warnings(self) -> int:
        return sum(count for fault, count in self.counts.items() if fault.level == "warning")

    def lines(self) -> Iterator[str]:
        for fault in filter(self.counts.__contains__, codes.CHECK_CODES):
            count = self.counts[fault]
            yield f"{fault}: {counted(count, fault.level)}"
            for found in self.found[fault][:_SHOWN]:
                yield printable(f"  {found.where}:{found.line}: {found.problem}")
            if count > _SHOWN:
                yield f"  and {count - _SHOWN:,} more; `--format json` lists them"
            yield f"  Fix: {fault.cure}\n"
        yield from self.remarks
        verdict = counted(self.warnings, "fault") if self.warnings else "no faults"
        yield f"{counted(self.entries, 'entry', 'entries')} in {counted(self.files, 'file')}: {verdict}."

    def as_json(self) -> str:
        findings = [
            {
                "code": str(fault),
                "level": fault.level,
                "file": one.where,
                "line": one.line,
                "cause": one.problem,
                "fix": fault.cure,
            }
            for fault, found in self.found.items()
            for one in found
        ]
        counts = {str(fault): count for fault, count in self.counts.items()}
        totals = {"files": self.files, "entries": self.entries, "remarks": self.remarks, "counts": counts}
        return json.dumps({**totals, "findings": findings}, indent=1)
