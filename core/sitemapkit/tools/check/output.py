"""Shows the findings of `check` as text or as JSON."""

import json
from collections import Counter
from collections.abc import Iterator

from sitemapkit.basics.diagnostics import Diagnostic, counted, printable
from sitemapkit.tools.check.findings import Findings

_SHOWN = 5  # of each kind


def as_text(findings: Findings) -> str:
    """Return the first few findings of each kind, and a summary."""
    return "\n".join(printable(line.replace("\n", " ")) for line in _lines(findings))


def _lines(findings: Findings) -> Iterator[str]:
    for kind in findings.kinds():
        code, level = kind
        count = findings.counts[kind]
        yield f"{code}: {counted(count, level)}"
        for diagnostic in findings.found[kind][:_SHOWN]:
            yield f"  {diagnostic.where}:{diagnostic.line}: {diagnostic.problem}"
        if count > _SHOWN:
            yield f"  and {count - _SHOWN:,} more; `--format json` lists them"
        yield f"  Fix: {code.cure}"
        yield ""
    yield from findings.remarks
    verdict = counted(findings.warnings, "fault") if findings.warnings else "no faults"
    notices = findings.counts.total() - findings.warnings
    if notices:
        verdict += f", {counted(notices, 'notice')}"
    yield f"{counted(findings.entries, 'entry', 'entries')} in {counted(findings.files, 'file')}: {verdict}."


def as_json(findings: Findings) -> str:
    """Return every finding that was kept, with the totals."""
    counts: Counter[str] = Counter()
    for (code, _), count in findings.counts.items():
        counts[code.name] += count
    data = {
        "files": findings.files,
        "entries": findings.entries,
        "remarks": findings.remarks,
        "counts": counts,
        "findings": [_json_finding(diagnostic) for diagnostic in findings.diagnostics()],
    }
    return json.dumps(data, indent=1)


def _json_finding(diagnostic: Diagnostic) -> dict[str, object]:
    return {
        "code": diagnostic.code.name,
        "level": diagnostic.level,
        "file": diagnostic.where,
        "line": diagnostic.line,
        "cause": diagnostic.problem,
        "fix": diagnostic.code.cure,
    }
