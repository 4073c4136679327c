"""The ways in which a Markdown page includes other files, whose changes date it too."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig

from sitemapkit.adapter import Syntax

_SCISSORS = r"^[ \t>]*-+8<-+"
_SNIPPET = re.compile(rf"""{_SCISSORS}[ \t]+["'](.+?)["']|{_SCISSORS}[ \t]*\n(.*?){_SCISSORS}[ \t]*$""", re.M | re.S)
_INCLUDE = re.compile(r"""\{%-?\s*include(?:-markdown)?\s+["'](.+?)["']""")


def include_syntax(config: MkDocsConfig) -> Syntax | None:
    """Covers pymdownx.snippets and the include-markdown plugin; None if neither is in use."""
    has_snippets = "pymdownx.snippets" in config.markdown_extensions
    if not has_snippets and "include-markdown" not in config.plugins:
        return None
    bases = config.mdx_configs.get("pymdownx.snippets", {}).get("base_path", ".")
    folders = (
        [Path(base) for base in (bases if isinstance(bases, list) else [bases]) if isinstance(base, str)]
        if has_snippets
        else []
    )

    def included(file: Path, text: str) -> Iterator[Path]:
        for single, block in _SNIPPET.findall(text):
            # A name may end in a section or a range of lines.
            for name in (line.strip().partition(":")[0] for line in (single or block).splitlines()):
                yield from [
                    folder / name for folder in (*folders, file.parent) if name and os.path.isfile(folder / name)
                ][:1]
        for name in _INCLUDE.findall(text):
            yield Path(file.parent if name.startswith(".") else config.docs_dir, name)

    return included
