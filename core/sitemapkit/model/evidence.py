"""Where a value came from. Each address, date, language and reason carries this to the report."""

from typing import Generic, NamedTuple, TypeVar

_Value = TypeVar("_Value", covariant=True)


class Evidence(NamedTuple):
    source: str  # what said so, such as "canonical link", "robots.txt" or "git"
    target: str | None = None  # the address or file that it points to
    rule: str | None = None  # the pattern, directive or condition that applied
    commit: str | None = None
    subject: str | None = None  # of the commit


class Fact(NamedTuple, Generic[_Value]):
    """A value with its evidence."""

    value: _Value
    evidence: Evidence


GENERATOR = Evidence("generator")
METADATA = Evidence("metadata")
BUILT_PAGE = Evidence("built page")
HOOK = Evidence("hook")
ITS_SITEMAP = Evidence("its sitemap")
