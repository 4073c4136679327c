"""Writes the reference pages and the JSON Schema from the declarations. Run it after changing one."""

import json
from pathlib import Path
from typing import Any

from sitemapkit.basics.codes import BUILD_CODES
from sitemapkit.settings.declaring import declarations, json_schema
from sitemapkit.settings.options import Options
from sitemapkit.tools.check.codes import CHECK_CODES

NOTE = "<!-- Written by docs/generate.py. -->"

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

Each message names the file or setting, and ends with its code. A warning means a mistake in a setting or in
metadata for sitemapkit, or a sitemap that would be absent or wrong. It fails a strict build. A notice is advice, and
never does. `bad-language` and `language-conflict` are only notices unless our own keys or `languages` link the pages.
The `silence` option hides codes.

{}

## From `check`

A warning makes `sitemapkit check` exit with 1. A notice is only advice.

{}
"""


def code(value: Any) -> str:
    return f"`{value if isinstance(value, str) else json.dumps(value)}`"


def option_rows() -> str:
    rows = []
    for name, declaration in declarations(Options).items():
        value = getattr(Options, name)
        default = code(value) if isinstance(value, int) or value else declaration.unset
        example = "" if declaration.example is None else code(declaration.example)
        rows.append(f"| `{name}` | {default} | {declaration.description} | {example} |\n")
    return "".join(rows)


def cures(codes: Any) -> str:
    rows = [f"| `{kind}` | {kind.level} | {kind.meaning} | {kind.cure} |" for kind in codes]
    return "\n".join(["| Code | Level | Meaning | Fix |", "|---|---|---|---|", *rows])


def schema() -> str:
    heading = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "sitemapkit's options"}
    return json.dumps(heading | json_schema(Options), indent=2) + "\n"


def generated() -> dict[str, str]:
    return {
        "options.md": f"{NOTE}\n{OPTIONS}{option_rows()}",
        "diagnostics.md": f"{NOTE}\n{DIAGNOSTICS.format(cures(BUILD_CODES), cures(CHECK_CODES))}",
        "options.schema.json": schema(),
    }


if __name__ == "__main__":
    for name, text in generated().items():
        Path(__file__).with_name(name).write_bytes(text.encode())
