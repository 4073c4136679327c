"""The files that MkDocs copies into the site as they are."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, set_exclusions

from sitemapkit.adapter import filenames


def is_copied(config: MkDocsConfig, docs_dir: str, path: Path) -> bool:
    """Tell whether a path in `docs_dir` or in a theme would be published."""
    if path.is_relative_to(docs_dir):
        file = File(str(path.relative_to(docs_dir)), docs_dir, config.site_dir, False)
        set_exclusions([file], config)
        return bool(file.inclusion.is_included())
    # A theme's HTML files are templates.
    theme = next(folder for folder in config.theme.dirs if path.is_relative_to(folder))
    return path.suffix != ".html" and not any(part.startswith(".") for part in path.relative_to(theme).parts)


def assets(config: MkDocsConfig, files: Files, prefix: str) -> Iterator[tuple[Path, str]]:
    """Yield each copied file's source, with its built path below the language's folder `prefix`."""
    i18n: Any = config.plugins.get("i18n")
    language_folders = ["", *i18n.all_languages] if i18n else []
    for file in files:
        if not file.abs_src_path or file.is_documentation_page() or not file.dest_uri.startswith(prefix):
            continue
        built = file.dest_uri.removeprefix(prefix)
        # Authors write image.png for image.fr.png, and for en/image.png in a French page.
        if unlocalised := getattr(file, "norm_src_uri", None):
            for folder in language_folders:
                yield Path(config.docs_dir, folder, unlocalised), built
        yield Path(file.abs_src_path), built
    template = Path(config.theme.custom_dir or os.devnull, filenames.DEFAULT)
    if not prefix and template.is_file():
        yield template, template.name
