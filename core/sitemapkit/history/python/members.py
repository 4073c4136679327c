"""A module or a class whose members a page lists, without its author naming each."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from collections.abc import Set as AbstractSet
from dataclasses import dataclass
from typing import NamedTuple

from sitemapkit.history.outline import FEWEST_IN_A_LIST
from sitemapkit.history.python.definitions import Definition, Kind
from sitemapkit.history.python.habits import Habits
from sitemapkit.history.python.lookup import Found, Lookup, members_of
from sitemapkit.history.python.signatures import signature_of

_ON_THE_INSTANCE = "on the instance"


class Group(NamedTuple):
    """What generators decide by, when they choose the members to show."""

    is_inherited: bool
    undocumented: str = ""  # the kind of member, if it has no docstring
    privacy: str = ""  # what the underscores of its name make it


_DOCUMENTED = Group(is_inherited=False)


class Members(NamedTuple):
    """The members at one commit."""

    path: str  # of their module
    groups: dict[str, Group]
    functions: list[str]  # in the order of the source. Pages put other kinds of members apart from them
    are_exports: bool  # the module has an `__all__`


@dataclass(frozen=True, slots=True)
class MemberList:
    name: str
    kind: Kind
    shown: AbstractSet[str]
    automatic: AbstractSet[str]  # those shown that the page's own source does not name
    is_complete: Mapping[Group, bool]  # whether the page shows every member, of each group that has enough to tell
    groups_in_view: AbstractSet[Group]  # of which it shows any
    follows_order: bool
    habits: Habits

    def at(self, lookup: Lookup) -> Members | None:
        found = lookup.find(self.name)
        return found and _members(found, lookup)

    def is_changed(self, before: Members | None, after: Members | None) -> bool:
        if before is None or after is None:
            return False
        if before.are_exports and self.automatic & (after.groups.keys() - before.groups.keys()):
            return True
        if any(self._comes_into_view(before.groups.get(name), after.groups.get(name)) for name in self.automatic):
            return True
        gone = before.groups.items() - after.groups.items()
        if any(self._shows_all(group) and name not in self.shown for name, group in gone):
            return True
        return self.follows_order and _among(before.functions, self.shown) != _among(after.functions, self.shown)

    def _shows_all(self, group: Group) -> bool:
        """A page that lists any members would show documented ones."""
        return self.is_complete.get(group, group == _DOCUMENTED or self.habits.shows((self.kind, group)))

    def _comes_into_view(self, old: Group | None, new: Group | None) -> bool:
        """A class may start to define what it used to inherit, or to set on the instance."""
        if old is None or old == new or old in self.groups_in_view:
            return False
        return old.undocumented == _ON_THE_INSTANCE or (old.is_inherited and not self._shows_inherited)

    @property
    def _shows_inherited(self) -> bool:
        return any(group.is_inherited for group in self.groups_in_view)


def member_list(
    name: str, shown: Sequence[str], automatic: AbstractSet[str], lookup: Lookup, habits: Habits
) -> MemberList | None:
    """`shown` has the members on the page, in its order."""
    found = lookup.find(name)
    if found is None:
        return None
    members, on_page, by_group = _members(found, lookup), set(shown), defaultdict(set)
    for member, group in members.groups.items():
        by_group[group].add(member)
        habits.note((found.kind, group), is_shown=member in on_page)
    is_complete = {}
    for group, names in by_group.items():
        # One member without a docstring may be shown only because it inherits one.
        if len(names) >= FEWEST_IN_A_LIST or not (group.undocumented and names <= on_page):
            is_complete[group] = names <= on_page
    in_view = {group for group, names in by_group.items() if names & on_page}
    in_order = _among(shown, set(members.functions))
    is_telling = len(in_order) > FEWEST_IN_A_LIST and in_order != sorted(in_order)
    follows_order = is_telling and in_order == _among(members.functions, on_page)
    return MemberList(name, found.kind, on_page, automatic, is_complete, in_view, follows_order, habits)


def would_show_members(name: str, lookup: Lookup, *, is_automatic: bool) -> bool:
    """Tell whether an object that stands without members on a page would get any that it had.

    A class that the page lists automatically would, and so would a module that has nothing else to show.
    """
    found = lookup.find(name)
    is_bare_module = found and found.kind is Kind.MODULE and not found.definition.docstring
    if not (found and (is_bare_module or (is_automatic and found.kind is Kind.CLASS))):
        return False
    return _DOCUMENTED not in _members(found, lookup).groups.values()


def _among(names: Collection[str], others: Collection[str]) -> list[str]:
    return [name for name in names if name in others]


def _members(found: Found, lookup: Lookup) -> Members:
    members = Members(found.module.path, {}, [], are_exports=found.definition.exports is not None)
    for name, definitions, is_inherited in _all_members(found, lookup):
        if name not in members.groups:
            members.groups[name] = Group(is_inherited, _undocumented_kind(definitions), _privacy(name))
            if not is_inherited and any(map(_is_function, definitions)):
                members.functions.append(name)
    return members


def _is_function(definition: Definition) -> bool:
    return definition.kind is Kind.FUNCTION and "property" not in signature_of(definition).marks


def _all_members(found: Found, lookup: Lookup) -> Iterator[tuple[str, Sequence[Definition], bool]]:
    if found.kind is not Kind.MODULE:
        for each in lookup.lineage(found):
            for name, definitions in members_of(each.definition).items():
                yield name, definitions, each is not found
    else:
        for name in found.definition.members if found.definition.exports is None else found.definition.exports:
            member = lookup.member(found, name)
            yield name, member.definitions if member else (), False


def _privacy(name: str) -> str:
    if name == "__init__":
        return "constructor"
    if not name.startswith("_"):
        return ""
    return "special" if name.endswith("__") else "private"


def _undocumented_kind(definitions: Sequence[Definition]) -> str:
    if any(definition.docstring for definition in definitions):
        return ""
    if not definitions:
        return "unknown"
    if definitions[0].kind is not Kind.ATTRIBUTE:
        return "function or class"
    return _ON_THE_INSTANCE if definitions[0].source.lstrip().startswith("self.") else "attribute"
