"""The files that Sphinx copies into the site as they are."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.util.matching import Matcher

from sitemapkit.adapter import walk


def copied_folders(app: Sphinx) -> list[Path]:
    builder: Any = app.builder
    in_themes = [Path(folder, "static") for folder in builder.theme.get_theme_dirs()]
    return [*_configured(app, "html_extra_path"), *_configured(app, "html_static_path"), *in_themes]


def is_copied(app: Sphinx, path: Path) -> bool:
    """Tell whether a path in one of the copied folders would be published."""
    for folder in filter(path.is_relative_to, copied_folders(app)):
        dot_names = [] if folder in _configured(app, "html_extra_path") else ["**/.*"]
        is_excluded = Matcher([*app.config.exclude_patterns, *dot_names])
        below = path.relative_to(folder)
        if not any(is_excluded(part.as_posix()) for part in (below, *below.parents) if part.name):
            return True
    return False


def assets(app: Sphinx) -> Iterator[tuple[Path, str]]:
    """Yield each copied file's source, with its built path."""
    for setting, target in (("html_static_path", "_static/"), ("html_extra_path", "")):
        for path in _configured(app, setting):
            if path.is_dir():
                for file in walk(path):
                    yield path / file, target + file
            else:
                yield path, target + path.name
    for folder, copies in (("_downloads", app.env.dlfiles), ("_images", app.env.images)):
        for source, (_, name) in copies.items():
            yield Path(os.path.normpath(Path(app.srcdir, source))), f"{folder}/{Path(name).as_posix()}"


def _configured(app: Sphinx, setting: str) -> list[Path]:
    return [Path(os.path.normpath(Path(app.confdir, entry))) for entry in app.config[setting]]
