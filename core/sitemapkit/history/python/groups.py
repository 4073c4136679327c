"""Sorts the members of a module or a class as generators do, when they choose which to show and where."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sitemapkit.history.python.definitions import Definition, Kind
from sitemapkit.history.python.library import ModuleFile
from sitemapkit.history.python.lookup import Found, Lookup, is_exported, members_of
from sitemapkit.history.python.signatures import signature_of

ON_THE_INSTANCE = "on the instance"
UNEXPORTED = "unexported"

_Member = tuple[str, Sequence[Definition], bool]  # its name, its definitions, and whether it is inherited


class Group(NamedTuple):
    """Members that a page shows all or none of."""

    is_inherited: bool
    undocumented: str = ""  # the kind of member, if it has no docstring
    privacy: str = ""  # what its underscores make it, or a module's `__all__`


DOCUMENTED = Group(is_inherited=False)


class Members(NamedTuple):
    """The members at one commit."""

    path: str  # of their module
    groups: dict[str, Group]
    order: dict[Kind, list[str]]  # in the source. Pages may put each kind apart from the others
    are_exports: bool  # the module has an `__all__`


def grouped_members(found: Found, lookup: Lookup) -> Members:
    exports = found.definition.exports
    exported = None if exports is None else set(exports)
    members = Members(found.module.path, {}, defaultdict(list), are_exports=exports is not None)
    all_members = _module_members if found.kind is Kind.MODULE else _class_members
    for name, definitions, is_inherited in all_members(found, lookup):
        if name not in members.groups:
            privacy = _privacy(name) or ("" if exported is None or name in exported else UNEXPORTED)
            members.groups[name] = Group(is_inherited, _undocumented_kind(definitions), privacy)
            if definitions and not is_inherited and not _is_property(definitions[-1]):
                members.order[definitions[-1].kind].append(name)
    return members


def _is_property(definition: Definition) -> bool:
    """Only a function's signature is read, since reading an attribute's walks through its whole value."""
    return definition.kind is Kind.FUNCTION and "property" in signature_of(definition).marks


def _class_members(found: Found, lookup: Lookup) -> Iterator[_Member]:
    for each in lookup.lineage(found):
        for name, definitions in members_of(each.definition).items():
            yield name, definitions, each is not found


def _module_members(found: Found, lookup: Lookup) -> Iterator[_Member]:
    exports = found.definition.exports
    for name in dict.fromkeys([*(exports or ()), *found.definition.members]):
        # Most pages leave out a submodule, and some also a function that has its name.
        member = None if lookup.has_submodule(found.module, name) else lookup.member(found, name)
        yield name, member.definitions if member else (), False
    for module in _behind_stars(found.module, lookup) if exports is None else ():
        for name, definitions in module.definition.members.items():
            if is_exported(name, module.definition):
                yield name, definitions, True


def _behind_stars(module: ModuleFile, lookup: Lookup) -> list[ModuleFile]:
    """Return the modules whose members this one takes with `import *`, as a class inherits them."""
    modules = [module]
    for each in modules:  # which grows as they are found
        modules += [other for other in lookup.starred(each) if other not in modules]
    return modules[1:]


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
    return ON_THE_INSTANCE if definitions[0].source.lstrip().startswith("self.") else "attribute"
