"""Finds the tracked files that a generator, or a page's source, names."""

import os
import posixpath
import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from sitemapkit.history.repository import Repository
from sitemapkit.history.search import MAX_FILE_BYTES
from sitemapkit.history.text import MARKUP_SUFFIXES
from sitemapkit.history.workspace import Tracked, Workspace

PICTURE = re.compile(r"\.(?:png|jpe?g|gif|webp|avif|svg|mp4|webm)$", re.IGNORECASE)

_MOST_MENTIONS = 500


def named_by_generator(paths: Iterable[Path], workspace: Workspace, project: Repository | None) -> Iterator[Tracked]:
    """Yield the files with text among those that the generator names."""
    for path in paths:
        if PICTURE.search(path.name):
            continue
        if file := workspace.tracked(path):
            yield from _readable([file])
        elif project:
            # A package that is installed as a copy has its original in the repository.
            yield from _readable(Tracked(project, twin) for twin in project.files_named(path.as_posix()))


def named_by_source(source: Tracked, names: Iterable[str]) -> Collection[Tracked]:
    """Return the files with text that a source names, and those that they name in turn."""
    found: dict[Tracked, None] = {}
    waiting = [(source, name) for name in names]
    while waiting and len(found) < _MOST_MENTIONS:
        naming, name = waiting.pop()
        for file in _readable(_files_called(name, naming)):
            if file not in found and file != source:
                found[file] = None
                if posixpath.splitext(file.path)[1] in MARKUP_SUFFIXES:
                    waiting += [(file, inner) for inner in file.text().named_files()]
    return found


def _readable(files: Iterable[Tracked]) -> Iterator[Tracked]:
    for file in files:
        on_disk = os.path.join(file.repository.root, file.path)
        is_too_large = os.path.isfile(on_disk) and os.path.getsize(on_disk) > MAX_FILE_BYTES
        if not PICTURE.search(file.path) and not is_too_large:
            yield file


def _files_called(name: str, naming: Tracked) -> list[Tracked]:
    """Return the file at a path from the file that names it, or else those whose paths end most like it."""
    repository = naming.repository
    beside = posixpath.normpath(posixpath.join(posixpath.dirname(naming.path), name))
    paths = [beside] if beside in repository.blobs else repository.files_named(name)
    return [Tracked(repository, path) for path in paths]
