"""A module or a class whose members a page lists, without its author naming each."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from collections.abc import Set as AbstractSet
from dataclasses import dataclass
from typing import NamedTuple

from sitemapkit.history.outline import FEWEST_IN_A_LIST
from sitemapkit.history.python.definitions import Definition, Kind
from sitemapkit.history.python.lookup import Found, Lookup, members_of
from sitemapkit.history.python.signatures import signature_of

_ON_THE_INSTANCE = "on the instance"


class Group(NamedTuple):
    """What generators decide by, when they choose the members to show."""

    is_inherited: bool
    undocumented: str = ""  # the kind of member, if it has no docstring


_DOCUMENTED = Group(is_inherited=False)


class Members(NamedTuple):
    """The public members at one commit."""

    path: str  # of their module
    groups: dict[str, Group]
    functions: list[str]  # in the order of the source. Pages put other kinds of members apart from them
    are_exports: bool  # the module has an `__all__`


@dataclass(frozen=True, slots=True)
class MemberList:
    name: str
    shown: AbstractSet[str]
    automatic: AbstractSet[str]  # those shown that the page's own source does not name
    groups: AbstractSet[Group]  # of which the page shows every member
    groups_in_view: AbstractSet[Group]  # of which it shows any
    follows_order: bool

    def at(self, lookup: Lookup) -> Members | None:
        found = lookup.find(self.name)
        return found and _public_members(found, self.shown, lookup)

    def is_changed(self, before: Members | None, after: Members | None) -> bool:
        if before is None or after is None:
            return False
        if before.are_exports and self.automatic & (after.groups.keys() - before.groups.keys()):
            return True
        if any(self._comes_into_view(before.groups.get(name), after.groups.get(name)) for name in self.automatic):
            return True
        gone = before.groups.items() - after.groups.items()
        if any(group in self.groups and name not in self.shown for name, group in gone):
            return True
        return self.follows_order and _among(before.functions, self.shown) != _among(after.functions, self.shown)

    def _comes_into_view(self, old: Group | None, new: Group | None) -> bool:
        """A class may start to define what it used to inherit, or to set on the instance."""
        if old is None or old == new or old in self.groups_in_view:
            return False
        return old.undocumented == _ON_THE_INSTANCE or (old.is_inherited and not self._shows_inherited)

    @property
    def _shows_inherited(self) -> bool:
        return any(group.is_inherited for group in self.groups_in_view)


def member_list(name: str, shown: Sequence[str], automatic: AbstractSet[str], lookup: Lookup) -> MemberList | None:
    """`shown` has the members on the page, in its order."""
    found = lookup.find(name)
    if found is None:
        return None
    members, by_group = _public_members(found, set(shown), lookup), defaultdict(set)
    for member, group in members.groups.items():
        by_group[group].add(member)
    # A page that lists any members would show documented ones.
    groups = set() if _DOCUMENTED in by_group else {_DOCUMENTED}
    for group, names in by_group.items():
        # One member without a docstring may be shown only because it inherits one.
        if names.issubset(shown) and (len(names) >= FEWEST_IN_A_LIST or not group.undocumented):
            groups.add(group)
    in_view = {group for group, names in by_group.items() if not names.isdisjoint(shown)}
    in_order = _among(shown, set(members.functions))
    follows_order = in_order == _among(members.functions, set(shown)) and in_order != sorted(in_order)
    return MemberList(name, set(shown), automatic, groups, in_view, follows_order and len(in_order) > FEWEST_IN_A_LIST)


def emptied(name: str, lookup: Lookup, *, is_automatic: bool) -> MemberList | None:
    """Return the list of a module or a class that has no documented members, if the page would show any.

    It would for a class that it lists automatically, and for a module that has nothing else to show.
    """
    found = lookup.find(name)
    is_bare_module = found and found.kind is Kind.MODULE and not found.definition.docstring
    if not (found and (is_bare_module or (is_automatic and found.kind is Kind.CLASS))):
        return None
    if _DOCUMENTED in _public_members(found, set(), lookup).groups.values():
        return None
    return MemberList(name, set(), set(), {_DOCUMENTED}, set(), follows_order=False)


def _among(names: Collection[str], others: Collection[str]) -> list[str]:
    return [name for name in names if name in others]


def _public_members(found: Found, shown: AbstractSet[str], lookup: Lookup) -> Members:
    """A private member that the page shows is taken for a public one."""
    members = Members(found.module.path, {}, [], are_exports=found.definition.exports is not None)
    for name, definitions, is_inherited in _all_members(found, lookup):
        if (name in shown or not name.startswith("_")) and name not in members.groups:
            members.groups[name] = Group(is_inherited, _undocumented_kind(definitions))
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


def _undocumented_kind(definitions: Sequence[Definition]) -> str:
    if any(definition.docstring for definition in definitions):
        return ""
    if not definitions:
        return "unknown"
    if definitions[0].kind is not Kind.ATTRIBUTE:
        return "function or class"
    return _ON_THE_INSTANCE if definitions[0].source.lstrip().startswith("self.") else "attribute"
