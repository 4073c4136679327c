"""Finds what a dotted name stands for at one commit, through imports, aliases and base classes."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from sitemapkit.history.python.definitions import Definition, Kind
from sitemapkit.history.python.library import Library, ModuleFile, UnreadableError
from sitemapkit.history.python.signatures import signature_of

_DOTTED_NAME = re.compile(r"[^\W\d][\w.]*")
_LONGEST_CHAIN = 50  # of imports, or of base classes


class Found(NamedTuple):
    """An object, in the module that defines it."""

    module: ModuleFile
    definitions: Sequence[Definition]

    @property
    def definition(self) -> Definition:
        """The one with a docstring, among overloads or alternatives."""
        for definition in reversed(self.definitions):
            if definition.docstring:
                return definition
        return self.definitions[-1]

    @property
    def kind(self) -> Kind:
        return self.definitions[-1].kind


class Lookup:
    """Each method may raise UnreadableError."""

    def __init__(self, library: Library, position: int) -> None:
        self._library = library
        self._position = position
        self._path_of = cache(partial(library.path_of, position=position))
        self._under_way: set[tuple[str, str]] = set()  # modules may import from each other
        self._globals: dict[str, dict[str, Found | None]] = defaultdict(dict)  # by the path of their module
        self._modules: dict[str, ModuleFile] = {}  # by their paths
        self._bases: dict[tuple[str, Definition], list[Found]] = {}
        self.paths: dict[str, None] = {}  # of the modules that were asked for. Only their edits can change an answer

    def find(self, name: str) -> Found | None:
        """Try the innermost module first, since the packages above it need not import it, nor even have a file."""
        parts = name.split(".")
        for length in range(len(parts) - 1, 0, -1):
            if found := self._descend(self._module(".".join(parts[:length])), parts[length:]):
                return found
        return self._module(name)

    def find_in(self, module: ModuleFile, code: str) -> Found | None:
        """Return what the name at the start of some code means in a module."""
        name = _DOTTED_NAME.match(code)
        if name is None:
            return None
        top, *parts = name[0].split(".")
        return self._descend(self._global(module, top), parts)

    def member(self, owner: Found, name: str) -> Found | None:
        if owner.kind is Kind.MODULE:
            found = self._global(owner.module, name)
            # A star may bring in another module of this name, but generators go by the path.
            is_object = found is not None and found.kind is not Kind.MODULE
            return found if is_object else self._module(f"{owner.module.name}.{name}") or found
        if owner.kind is Kind.ATTRIBUTE:
            # After `_port = Port()`, a module may offer `_port.open` as a function of its own.
            typed = signature_of(owner.definition).own
            owner = (typed.is_made_by_call and self.find_in(owner.module, typed.value)) or owner
        return next(self.versions_of(owner, name), None)

    def versions_of(self, owner: Found, name: str) -> Iterator[Found]:
        """Yield a member of a class, and then those that it overrides."""
        for each in self.lineage(owner):
            if definitions := members_of(each.definition).get(name):
                yield Found(each.module, definitions)

    def lineage(self, found: Found) -> Iterator[Found]:
        """Yield a class, and then those of its ancestors that the repository has."""
        waiting, seen = [found], set[Definition]()
        while waiting and len(seen) < _LONGEST_CHAIN:
            each = waiting.pop()
            if each.kind is Kind.CLASS and each.definition not in seen:
                seen.add(each.definition)
                yield each
                waiting += reversed(self._bases_of(each))

    def starred(self, module: ModuleFile) -> Iterator[ModuleFile]:
        """Yield the repository's modules from which a module imports everything."""
        for imported in module.definition.imports.get("*", ()):
            if other := self._module(module.absolute(imported).removesuffix(".*")):
                yield other.module

    def has_submodule(self, module: ModuleFile, name: str) -> bool:
        return self._path_of(f"{module.name}.{name}") is not None

    def holds_at(self, path: str, position: int) -> bool:
        """Tell whether another version of a module gives the same answers. Most edits are of other objects."""
        module = self._modules.get(path)
        try:
            if module is None or self._library.path_of(module.name, position) != path:
                return False
            return module.definition.agrees_with(self._library.read(path, position), self._globals[path])
        except UnreadableError:
            return False

    def _bases_of(self, found: Found) -> list[Found]:
        key = found.module.path, found.definition
        if key not in self._bases:
            bases = (self.find_in(found.module, base) for base in signature_of(found.definition).bases)
            self._bases[key] = list(filter(None, bases))
        return self._bases[key]

    def _descend(self, found: Found | None, parts: list[str]) -> Found | None:
        for part in parts:
            found = found and self.member(found, part)
        return found

    def _module(self, name: str) -> Found | None:
        path = self._path_of(name)
        if path is None:
            return None
        self.paths[path] = None
        if path not in self._modules:
            self._modules[path] = ModuleFile(name, path, self._library.read(path, self._position))
        module = self._modules[path]
        return Found(module, [module.definition])

    def _global(self, module: ModuleFile, name: str) -> Found | None:
        key, known = (module.path, name), self._globals[module.path]
        if name not in known and key not in self._under_way and len(self._under_way) < _LONGEST_CHAIN:
            self._under_way.add(key)
            try:
                known[name] = next(filter(None, self._meanings(module, name)), None)
            finally:
                self._under_way.remove(key)
        return known.get(name)

    def _meanings(self, module: ModuleFile, name: str) -> Iterator[Found | None]:
        """Yield what a name may be in a module, the likeliest first."""
        scope = module.definition
        own = Found(module, scope.members[name]) if name in scope.members else None
        if own and own.kind is not Kind.ATTRIBUTE:
            yield own
        for imported in scope.imports.get(name, ()):
            yield self.find(module.absolute(imported))
        if own:
            yield self._function_behind(own) or own
        for other in self.starred(module) if name not in scope.imports else ():
            if is_exported(name, other.definition):
                yield self._global(other, name)

    def _function_behind(self, alias: Found) -> Found | None:
        """After `load = _load`, a page shows the function under its new name."""
        value = signature_of(alias.definition).own.value
        target = self.find_in(alias.module, value) if _DOTTED_NAME.fullmatch(value) else None
        return target if target and target.kind is Kind.FUNCTION and not alias.definition.docstring else None


def members_of(definition: Definition) -> dict[str, list[Definition]]:
    """Return a scope's members. A class also has what its constructor sets on the instance."""
    if definition.kind is not Kind.CLASS or "__init__" not in definition.members:
        return definition.members
    of_instance = definition.members["__init__"][-1].members
    return definition.members | {name: each for name, each in of_instance.items() if name not in definition.members}


def is_exported(name: str, module: Definition) -> bool:
    return not name.startswith("_") if module.exports is None else name in module.exports
