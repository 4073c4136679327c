"""All the objects that one page documents."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from sitemapkit.history.outline import FEWEST_IN_A_LIST
from sitemapkit.history.python.description import describe
from sitemapkit.history.python.documented import Documented
from sitemapkit.history.python.library import Library, UnreadableError
from sitemapkit.history.python.lookup import Lookup
from sitemapkit.history.python.matching import Match
from sitemapkit.history.python.members import MemberList, empty_module, member_list
from sitemapkit.history.shown import Shown
from sitemapkit.history.words import phrase_of
from sitemapkit.html.objects import Section


@dataclass
class ApiPage:
    library: Library
    lookup: Lookup  # that found its objects
    parts: list[Documented | MemberList] = field(default_factory=list)
    paths: dict[str, None] = field(default_factory=dict)  # of the modules that define its objects


def read_api_page(sections: Sequence[Section], shown: Shown, library: Library) -> tuple[ApiPage, set[int]]:
    """Return what a page shows of the repository's objects, and the runs that this explains."""
    lookup = Lookup(library, 0)
    page, explained = ApiPage(library, lookup), set[int]()
    for section in sections:
        if not section.is_summary:
            library.allow_short_name(section.name.partition(".")[0])
        with suppress(UnreadableError):
            if description := describe(section.name, lookup):
                match = Match(section, description, shown, lookup)
                if documented := match.documented():
                    page.parts.append(documented)
                    page.paths[description.found.module.path] = None
                    explained.update(match.explained_runs())
                if not section.is_summary and (members := empty_module(description.found, lookup)):
                    page.parts.append(members)
    for owner, names, automatic in _listed_members(sections, shown) if page.parts else ():
        with suppress(UnreadableError):
            if listed := member_list(owner, names, automatic, lookup):
                page.parts.append(listed)
    return page, explained


def _listed_members(sections: Sequence[Section], shown: Shown) -> Iterator[tuple[str, list[str], set[str]]]:
    """Yield each module or class with its members on the page, and those of them that the author did not name."""
    by_owner: dict[str, dict[str, None]] = defaultdict(dict)
    for section in sorted(sections, key=lambda section: section.is_summary):
        owner, _, name = section.name.rpartition(".")
        by_owner[owner][name] = None
    headed = {section.name for section in sections if not section.is_summary}
    for owner, names in by_owner.items():
        automatic = {name for name in names if shown.is_foreign(phrase_of(name))}
        # A page for one object of a module is no list of that module.
        if len(automatic) >= (1 if owner in headed else FEWEST_IN_A_LIST):
            yield owner, list(names), automatic
