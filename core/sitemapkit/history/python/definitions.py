"""Reads one version of a module as the names that it defines."""

import ast
import re
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from weakref import WeakValueDictionary

_Function = ast.FunctionDef | ast.AsyncFunctionDef
_Assignment = ast.Assign | ast.AnnAssign

_DOC_COMMENT = re.compile(r"#:(.*)")
_BEFORE_A_DEFINITION = re.compile(r"\n\n\n(?=@|class |def |async def )")
_ACCESSORS = ("setter", "deleter")


class Kind(Enum):
    MODULE = auto()
    CLASS = auto()
    FUNCTION = auto()
    ATTRIBUTE = auto()  # of a class or an instance, or a module's constant or type alias


@dataclass(eq=False)
class Definition:
    """One statement that defines a name. All versions of a module share it for as long as its source is the same."""

    kind: Kind
    node: ast.AST | None  # without its body
    source: str = ""
    docstring: str = ""
    members: dict[str, list["Definition"]] = field(default_factory=dict)  # overloads and conditions give several
    imports: dict[str, list[str]] = field(default_factory=dict)  # where each name, and "*", may come from
    exports: Sequence[str] | None = None  # a module's `__all__`, if that is a plain list

    def agrees_with(self, other: "Definition", names: Iterable[str]) -> bool:
        """Tell whether two versions of a module have the same outline, and the same definitions of some names."""
        if (self.docstring, self.exports, list(self.members)) != (other.docstring, other.exports, list(other.members)):
            return False
        return all(
            self.members.get(name) == other.members.get(name) and self.imports.get(name) == other.imports.get(name)
            for name in (*names, "*")
        )


_by_source: WeakValueDictionary[str, Definition] = WeakValueDictionary()


def read_module(source: str) -> Definition | None:
    """Return None if the source is not valid in this version of Python."""
    # A build's log is no place for remarks on the escapes in old versions.
    with warnings.catch_warnings(action="ignore"):
        # A cut that falls inside a string leaves a piece that is not valid.
        for pieces in (_BEFORE_A_DEFINITION.split(source), [source]):
            with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
                return _read_pieces(pieces)
    return None


def _read_pieces(pieces: list[str]) -> Definition:
    """Parse a module piece by piece, apart from the classes and functions that another version has too."""
    members, top_level = defaultdict[str, list[Definition]](list), list[ast.stmt]()
    for piece in pieces:
        known = _by_source.get(piece.rstrip())
        if known and isinstance(known.node, _Function | ast.ClassDef):
            members[known.node.name].append(known)
            continue
        parsed = ast.parse(piece).body
        top_level += parsed
        for name, definitions in _members(list(_unnested(parsed)), piece.split("\n")).items():
            members[name] += definitions
    docstring, statements = ast.get_docstring(ast.Module(top_level, [])) or "", list(_unnested(top_level))
    return Definition(Kind.MODULE, None, "", docstring, dict(members), _imports(statements), _exports(statements))


def _unnested(body: Sequence[ast.stmt]) -> Iterator[ast.stmt]:
    """Yield the statements of a scope, whatever conditions they stand under."""
    for statement in body:
        if isinstance(statement, ast.If):
            yield from _unnested([*statement.body, *statement.orelse])
        elif isinstance(statement, ast.Try):
            handling = [inner for handler in statement.handlers for inner in handler.body]
            yield from _unnested([*statement.body, *statement.orelse, *handling])
        elif isinstance(statement, ast.With):
            yield from _unnested(statement.body)
        else:
            yield statement


def _members(statements: Sequence[ast.stmt], lines: list[str], *, of_self: bool = False) -> dict[str, list[Definition]]:
    """Return what statements define in their own scope or, with `of_self`, on an instance."""
    members = defaultdict(list)
    for statement, following in zip(statements, [*statements[1:], None], strict=False):
        if isinstance(statement, _Assignment):
            for name in _assigned_names(statement, of_self):
                members[name].append(_attribute(statement, following, lines))
        elif isinstance(statement, _Function | ast.ClassDef) and not of_self and not _is_accessor(statement):
            members[statement.name].append(_function_or_class(statement, lines))
    return dict(members)


def _function_or_class(node: _Function | ast.ClassDef, lines: list[str]) -> Definition:
    first = min(part.lineno for part in (node, *node.decorator_list))
    source = "\n".join(lines[first - 1 : node.end_lineno])
    if known := _by_source.get(source):
        return known
    kind = Kind.CLASS if isinstance(node, ast.ClassDef) else Kind.FUNCTION
    definition = _by_source[source] = Definition(kind, node, source, ast.get_docstring(node) or "")
    if kind is Kind.CLASS or node.name == "__init__":
        definition.members = _members(list(_unnested(node.body)), lines, of_self=kind is Kind.FUNCTION)
    # Bodies would take most of the memory, and their source is enough to compare them.
    node.body = []
    return definition


def _attribute(node: _Assignment, following: ast.stmt | None, lines: list[str]) -> Definition:
    code = "\n".join(lines[node.lineno - 1 : node.end_lineno])
    docstring = _string_in(following) or _doc_comment(node, lines)
    attribute = Definition(Kind.ATTRIBUTE, node, code, docstring)
    return _by_source.setdefault(f"{node.col_offset}\0{code}\0{docstring}", attribute)


def _string_in(statement: ast.stmt | None) -> str:
    match statement:
        case ast.Expr(ast.Constant(str(text))):
            return text
    return ""


def _doc_comment(node: _Assignment, lines: list[str]) -> str:
    """Return the `#:` comments above an assignment, or the one beside it."""
    first = node.lineno - 1
    while first and lines[first - 1].lstrip().startswith("#:"):
        first -= 1
    return "\n".join(_DOC_COMMENT.findall("\n".join(lines[first : node.end_lineno])))


def _assigned_names(node: _Assignment, of_self: bool) -> Iterator[str]:
    for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
        match target:
            case ast.Name(name) if not of_self:
                yield name
            case ast.Attribute(ast.Name("self"), name) if of_self:
                yield name


def _is_accessor(node: _Function | ast.ClassDef) -> bool:
    """A page documents a property by its getter."""
    return any(isinstance(each, ast.Attribute) and each.attr in _ACCESSORS for each in node.decorator_list)


def _imports(statements: Sequence[ast.stmt]) -> dict[str, list[str]]:
    """Return the dotted name behind each imported one. A relative name starts with its dots."""
    imports = defaultdict(list)
    for statement in statements:
        if isinstance(statement, ast.ImportFrom):
            module = "." * statement.level + (f"{statement.module}." if statement.module else "")
            for alias in statement.names:
                imports[alias.asname or alias.name].append(module + alias.name)
        elif isinstance(statement, ast.Import):
            for alias in statement.names:
                top = alias.name.partition(".")[0]
                imports[alias.asname or top].append(alias.name if alias.asname else top)
    return dict(imports)


def _exports(statements: Sequence[ast.stmt]) -> list[str] | None:
    exports = None
    for statement in statements:
        match statement:
            case ast.Assign([ast.Name("__all__")], value) | ast.AnnAssign(ast.Name("__all__"), _, value):
                exports = _strings_in(value)
            case ast.AugAssign(ast.Name("__all__")) | ast.Expr(ast.Call(ast.Attribute(ast.Name("__all__")))):
                return None
    return exports


def _strings_in(value: ast.expr | None) -> list[str] | None:
    if not isinstance(value, ast.List | ast.Tuple):
        return None
    strings = [item.value for item in value.elts if isinstance(item, ast.Constant) and isinstance(item.value, str)]
    return strings if len(strings) == len(value.elts) else None
