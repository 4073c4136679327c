"""The dates that an author gave, told from those that Pelican made up."""

import re
from datetime import datetime
from typing import Any

from pelican.utils import SafeDatetime, get_date

from sitemapkit.adapter import read_if_present, values

_TYPED = re.compile(r"\n:?(date|modified):[ \t]*(\S.*)", re.IGNORECASE)
# The metadata ends at a blank line. In reST it follows the title.
_HEADER = re.compile(r"\A(?:.*\S.*\n?)+")
_REST_HEADER = re.compile(r"^:\w+:.*\n?(?:.*\S.*\n?)*", re.MULTILINE)
_HEADER_BYTES = 1024


def read_dates(content: Any, settings: dict[str, Any]) -> tuple[dict[str, datetime], dict[str, str]]:
    """Return, by metadata key, the sound dates, and the text of those that Pelican could only guess at."""
    dates, unclear = {}, {}
    for name in ("date", "modified"):
        if date := _authors_date(content, name, settings):
            dates[name] = date
    typed = _typed(content.source_path) if dates and content.source_path else {}
    for name in sorted(dates.keys() & typed.keys()):
        if _is_unclear(typed[name]):
            unclear[name] = typed[name]
            del dates[name]
    return dates, unclear


def _authors_date(content: Any, name: str, settings: dict[str, Any]) -> datetime | None:
    """Return the date, or None if it is DEFAULT_DATE. Pelican parses typed dates into a class of its own."""
    date: datetime | None = getattr(content, name, None)
    raw, default = content.metadata.get(name), settings.get("DEFAULT_DATE")
    if not (default and date and raw) or raw.replace(tzinfo=None) != date.replace(tzinfo=None):
        return date
    if isinstance(default, str) and default != "fs":
        return None if name == "date" and raw == get_date(default) else date
    return date if isinstance(raw, SafeDatetime) else None


def _typed(source: str) -> dict[str, str]:
    """Return the dates as they were typed. Pelican keeps no copy, and fills their gaps from the day of the build."""
    start = read_if_present(source, _HEADER_BYTES).decode("utf-8-sig", "replace")
    # The last line may have been cut short.
    header = (_REST_HEADER if source.endswith(".rst") else _HEADER).search(start.rpartition("\n")[0])
    fields = _TYPED.findall(f"\n{header[0]}") if header else []
    return {name.lower(): value for name, value in reversed(fields)}


def _is_unclear(typed: str) -> bool:
    try:
        values.moment(typed)
    except ValueError as error:
        # Pelican knows a few more spellings than we do.
        return isinstance(error, values.UnclearDateError)
    return False
