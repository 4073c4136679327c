"""The report: every page, why it was left out, and where its date came from."""

import json
from collections import Counter
from pathlib import Path
from typing import Any

from sitemapkit.basics import values
from sitemapkit.basics.disk import replace_file
from sitemapkit.basics.moments import w3c
from sitemapkit.model.result import Outcome, Result


def write_report(result: Result, path: Path, base: str) -> None:
    data = _data(result, base)
    text = json.dumps(data, indent=1) + "\n" if path.suffix.lower() == ".json" else _html(data)
    replace_file(path, text.encode("utf-8", "replace"))


def _html(data: dict[str, Any]) -> str:
    from jinja2 import Environment, PackageLoader

    template = Environment(loader=PackageLoader("sitemapkit", "publish"), autoescape=True).get_template("report.html")
    return template.render(report=data)


def _data(result: Result, base: str) -> dict[str, Any]:
    entries = result.entries
    return {
        "base_url": base,
        "sitemaps": result.sitemaps,
        "totals": {
            "listed": len(entries),
            "left_out": len(result.pages) - len(entries),
            "dated": sum(bool(entry.lastmod) for entry in entries),
            "translated": sum(bool(entry.alternates) for entry in entries),
            "images": sum(len(entry.images) for entry in entries),
            "videos": sum(len(entry.videos) for entry in entries),
            "news": sum(bool(entry.news) for entry in entries),
        },
        "reasons": dict(Counter(page.reason for page in result.pages if page.reason).most_common()),
        "diagnostics": [
            {
                "level": it.level,
                "code": str(it.code),
                "where": it.where,
                "problem": it.problem,
                "cure": it.code.cure,
            }
            for it in result.diagnostics
        ],
        "pages": [_page(page) for page in result.pages],
    }


def _page(page: Outcome) -> dict[str, Any]:
    """Empty fields are omitted."""
    fields: dict[str, Any] = {
        "loc": page.loc,
        "source": page.source,
        "title": page.title,
        "language": page.language,
        "reason": page.reason,
    }
    if entry := page.entry:
        fields |= {
            "lastmod": entry.lastmod and w3c(values.moment(entry.lastmod)),
            "date_source": entry.lastmod and page.date_evidence and page.date_evidence.source,
            "alternates": dict(entry.alternates),
            "images": len(entry.images),
            "videos": len(entry.videos),
            "news": bool(entry.news),
        }
    return {name: value for name, value in fields.items() if value}
