"""The sources that autosummary writes in each build. Some projects commit them all the same."""

from collections.abc import Iterable
from pathlib import Path

from sphinx.application import Sphinx


def written_stubs(app: Sphinx, sources: Iterable[Path]) -> set[Path]:
    """Return the stubs that the sources ask for, unless autosummary leaves existing ones to their author."""
    config = app.config
    is_on = "sphinx.ext.autosummary" in app.extensions and config.autosummary_generate is True
    if not (is_on and config.autosummary_generate_overwrite):
        return set()
    # Importing it takes time, which a site without autosummary should not spend.
    from sphinx.ext.autosummary.generate import find_autosummary_in_files

    stubs = set()
    for entry in find_autosummary_in_files([str(source) for source in sources if source.is_file()]):
        if entry.path:
            name = config.autosummary_filename_map.get(entry.name, entry.name)
            stubs.add(Path(entry.path, f"{name}.rst").resolve())
    return stubs
