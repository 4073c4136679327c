"""Guesses whether a sitemap's dates tell when the site was built, and not when its pages changed."""

from datetime import datetime, timedelta

from sitemapkit.basics.diagnostics import Diagnostic, counted
from sitemapkit.basics.moments import Moment, build_times, instant
from sitemapkit.tools.check import codes

_FEWEST_ON_BUILD_DAY = 2
_FEWEST_ALIKE = 10
_BUILD_DURATION = timedelta(minutes=10)
_SAME_DAY_SOMEWHERE = timedelta(hours=38)


def find_build_dates(dates: list[Moment], written: datetime, file: str, line: int) -> Diagnostic | None:
    """Return a finding if the dates look like a build's. `written` is the file's own time."""
    if _are_all_alike(dates, written):
        problem = f"all {len(dates):,} dates are {dates[0].isoformat()}, which is probably when the site was built"
        return Diagnostic(codes.BUILD_DATES, file, problem, line)

    times = [instant(moment).replace(microsecond=0) for moment in dates if isinstance(moment, datetime)]
    fresh = sum(abs(written - time) < _BUILD_DURATION for time in times)
    if fresh >= _FEWEST_ON_BUILD_DAY:
        problem = f"{counted(fresh, 'date')} lie within minutes of when the file was written"
        return Diagnostic(codes.BUILD_DATES, file, problem, line)

    seconds = build_times(times)
    if not seconds:
        return None
    shared = sum(time in seconds for time in times)
    problem = f"{shared:,} of {len(dates):,} dates share an exact second, such as {max(seconds).isoformat()}"
    # One commit, or one post on its tag pages, gives a few pages the same true time.
    return Diagnostic(codes.BUILD_DATES, file, problem, line, is_advice=shared <= len(dates) / 2)


def _are_all_alike(dates: list[Moment], written: datetime) -> bool:
    if len(set(dates)) != 1:
        return False
    is_build_day = abs(written - instant(dates[0])) < _SAME_DAY_SOMEWHERE
    return len(dates) >= (_FEWEST_ON_BUILD_DAY if is_build_day else _FEWEST_ALIKE)
