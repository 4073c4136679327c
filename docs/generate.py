"""Writes the reference pages and the JSON Schema from the declarations. Run it after changing one."""

import json
from dataclasses import Field, fields
from pathlib import Path
from typing import Any

from sitemapkit.checking.faults import Fault
from sitemapkit.codes import Code, Coded
from sitemapkit.settings.options import Options, Rule
from sitemapkit.settings.validation import adapter

NOTE = "<!-- Written by docs/generate.py. -->"

BOUNDS = {"ge": "minimum", "le": "maximum", "min_length": "minItems"}

OPTIONS = """\
# Options

| Where | How |
|---|---|
| MkDocs | `max_urls: 1000`, under `sitemapkit:` in `plugins` |
| Pelican | `SITEMAPKIT = {"max_urls": 1000}` |
| Sphinx | `sitemapkit_max_urls = 1000` |
| [The command](command.md) | `--max-urls 1000`, or `max_urls = 1000` in `sitemapkit.toml` |
| [Python](python.md) | `max_urls=1000` |

Paths start from the configuration file. Bad options stop the build, all reported at once.
[Patterns](pages.md#patterns) are written as in `.gitignore`.
For completion in an editor, point it at [options.schema.json](options.schema.json).

| Option | Default | Meaning | Example |
|---|---|---|---|
"""

DIAGNOSTICS = """\
# Diagnostics

## In a build

Each message names the file or setting, and ends with its code. A warning is the author's mistake, and
fails a strict build. A notice is a fact about the surroundings, and never does. The `silence` option
hides codes.

{}

## From `check`

A warning makes `sitemapkit check` exit with 1. A notice is only advice.

{}
"""


def code(value: Any) -> str:
    return f"`{value if isinstance(value, str) else json.dumps(value)}`"


def option_row(option: Field[Any]) -> str:
    is_set = isinstance(option.default, int) or bool(option.default)
    default = code(option.default) if is_set else option.metadata.get("unset", "none")
    examples = " ".join(map(code, option.metadata.get("examples", ())))
    return f"| `{option.name}` | {default} | {option.metadata['description']} | {examples} |\n"


def cures(codes: type[Coded]) -> str:
    rows = (f"| `{it}` | {it.level} | {it.meaning} | {it.cure} |" for it in codes)
    return "\n".join(["| Code | Level | Meaning | Cure |", "|---|---|---|---|", *rows])


def schema() -> str:
    from pydantic.json_schema import GenerateJsonSchema

    class ForEditors(GenerateJsonSchema):
        ignored_warning_kinds = {"non-serializable-default"}  # noqa: RUF012

        def field_title_should_be_set(self, schema: Any) -> bool:
            return False

    declared = adapter(Options).json_schema(schema_generator=ForEditors)
    for owner, described in ((Options, declared), (Rule, declared["$defs"]["Rule"])):
        for option in fields(owner):
            # pydantic describes what a reader accepts, and knows nothing of the bounds checked after it.
            entry = described["properties"][option.name]
            entry |= {word: option.metadata[key] for key, word in BOUNDS.items() if key in option.metadata}
            if entry.get("default", ...) is None:
                del entry["default"]
    return json.dumps({"$schema": ForEditors.schema_dialect, **declared}, indent=2, sort_keys=True) + "\n"


def generated() -> dict[str, str]:
    return {
        "options.md": f"{NOTE}\n{OPTIONS}{''.join(map(option_row, fields(Options)))}",
        "diagnostics.md": f"{NOTE}\n{DIAGNOSTICS.format(cures(Code), cures(Fault))}",
        "options.schema.json": schema(),
    }


if __name__ == "__main__":
    for name, text in generated().items():
        Path(__file__).with_name(name).write_bytes(text.encode())
