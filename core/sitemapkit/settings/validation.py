"""The bridge to pydantic, which is imported only when there is an option to validate."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from functools import cache
from typing import TYPE_CHECKING, Any

from sitemapkit.diagnostics import SitemapError, counted, suggestion
from sitemapkit.settings import values

if TYPE_CHECKING:
    from pydantic import TypeAdapter
    from pydantic_core import ErrorDetails


class OptionsError(SitemapError):
    """Every bad option at once."""

    def __init__(self, problems: list[str], origin: str = "", prefix: str = "") -> None:
        self.problems = problems
        heading = f"{origin + ': ' if origin else ''}{counted(len(problems), 'bad sitemapkit option')}:"
        super().__init__("\n".join([heading, *(f"  {prefix}{problem}" for problem in problems)]))


@dataclass(frozen=True)
class Read:
    """Annotates a field with the reader of its typed value, and what editors should accept for it."""

    reader: Callable[[Any], Any]
    accepts: Any = None

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        from pydantic import BeforeValidator

        # The lambda hides optional parameters, which pydantic would fill with its own context.
        validator = BeforeValidator(lambda value: self.reader(value), json_schema_input_type=self.accepts or source)
        return validator.__get_pydantic_core_schema__(source, handler)


@cache
def adapter(declaration: type) -> "TypeAdapter[Any]":
    from pydantic import TypeAdapter

    return TypeAdapter(declaration)


def validated(declaration: type, settings: Mapping[str, Any], nested: Mapping[str, type]) -> dict[str, Any]:
    """The clean value of each setting. `nested` gives the declarations of options that have fields."""
    from pydantic import ValidationError

    try:
        clean = adapter(declaration).validate_python(settings)
    except ValidationError as error:
        problems = [_problem(details, declaration, nested) for details in error.errors()]
        raise OptionsError(problems) from None
    return {name: getattr(clean, name) for name in settings}


def keyed(typed: Any) -> dict[str, Any]:
    """A mapping with its keys in one spelling."""
    return {values.key(name): value for name, value in values.mapping(typed).items()}


def _problem(error: "ErrorDetails", declaration: type, nested: Mapping[str, type]) -> str:
    place = error["loc"]
    where = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in place)[1:]
    if error["type"] == "unexpected_keyword_argument":
        owner = nested[str(place[0])] if len(place) > 1 else declaration
        return f"{where}: there is no such option{suggestion(str(place[-1]), (f.name for f in fields(owner)))}"
    if error["type"] == "value_error":
        return f"{where}: {error['ctx']['error']}"
    if error["type"] == "missing":
        return f"{where}: this must be given"
    return f"{where}: {error['input']!r} {error['msg'].removeprefix('Input ')}"
