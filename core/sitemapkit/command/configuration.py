"""The command's options: a flag for each, over a TOML file."""

import tomllib
from collections.abc import Callable, Collection, Iterator
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

import click

from sitemapkit import read_the_docs
from sitemapkit.diagnostics import SitemapError
from sitemapkit.settings import values
from sitemapkit.settings.options import Options, anchored
from sitemapkit.settings.patterns import Patterns
from sitemapkit.settings.validation import OptionsError

_Command = TypeVar("_Command", bound=Callable[..., Any])
_FILES = ("sitemapkit.toml", "pyproject.toml")
_METAVARS = {
    "base_url": "URL",
    "ledger": "FILE",
    "report": "FILE",
    "rules": "JSON",
    "news": "JSON",
}


def option_flags(without: Collection[str]) -> Callable[[_Command], _Command]:
    def decorate(command: _Command) -> _Command:
        for flag in reversed(list(_flags(without))):
            command = flag(command)
        return command

    return decorate


def _flags(without: Collection[str]) -> Iterator[Any]:
    yield click.option(
        "--config",
        type=click.Path(exists=True, dir_okay=False, path_type=Path),
        help="A TOML file of options. Default: sitemapkit.toml, else [tool.sitemapkit] in pyproject.toml.",
    )
    for option in (option for option in fields(Options) if option.name not in without):
        name, help_text = option.name.replace("_", "-"), option.metadata["description"].replace("`", "")
        if isinstance(option.default, bool) or option.name == "gzip":
            yield click.option(f"--{name}/--no-{name}", default=None, help=help_text)
        else:
            is_list = isinstance(option.default, tuple | Patterns)
            metavar = _METAVARS.get(option.name, "N" if isinstance(option.default, int | float) else "TEXT")
            yield click.option(
                f"--{name}", multiple=is_list, metavar=metavar, help=help_text + " Repeatable." * is_list
            )


def read_options(config: Path | None, flags: dict[str, Any]) -> Options:
    """Flags win over the file."""
    file, stored = _stored(config)
    given = {name: _flag_value(name, value) for name, value in flags.items() if value not in (None, ())}
    try:
        options = Options(**anchored(stored, file.parent) | anchored(given, Path()))
    except OptionsError as error:
        origin = " and ".join(name for name, used in ((str(file), stored), ("the flags", given)) if used)
        raise OptionsError(error.problems, origin) from None
    if not options.base_url and not read_the_docs.base_url():
        raise SitemapError("Give the site's full address, such as --base-url https://example.org/")
    return options


def _flag_value(name: str, value: Any) -> Any:
    if not isinstance(value, tuple):
        return value
    # Patterns and rules may hold commas.
    separator = r"\n" if name in ("exclude", "include_files", "rules") else ","
    return [item for typed in value for item in values.items(typed, separator)]


def _stored(config: Path | None) -> tuple[Path, Any]:
    file = config or next(filter(Path.is_file, map(Path, _FILES)), None)
    if file is None:
        return Path(), {}
    try:
        table = tomllib.loads(values.decoded(file.read_bytes()))
    except (OSError, ValueError) as error:
        raise SitemapError(f"{file}: can't be read as TOML in UTF-8: {error}.") from None
    if "tool" in table or file.name == "pyproject.toml":
        tools = table.get("tool", {})
        return file, tools.get("sitemapkit", {}) if isinstance(tools, dict) else table
    return file, table.get("sitemapkit", table)
