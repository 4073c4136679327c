"""Lists the files of a built site."""

import os
from collections.abc import Iterator
from pathlib import Path


def walk(folder: Path) -> Iterator[str]:
    """Each file's path below `folder`, with forward slashes. Dot-names and symbolic links are passed over."""
    waiting = [""]
    while waiting:
        below = waiting.pop()
        entries = [entry for entry in os.scandir(folder / below) if not entry.name.startswith(".")]
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                waiting.append(f"{below}{entry.name}/")
            elif entry.is_file(follow_symlinks=False):
                yield below + entry.name


def has_file(folder: Path, file: str) -> bool:
    """`file` comes from an address, so it may try to climb out."""
    return ".." not in file.split("/") and os.path.isfile(os.path.join(folder, file.lstrip("/")))


def is_within(path: Path, folder: Path) -> bool:
    """Wherever its symbolic links lead."""
    return path.resolve().is_relative_to(folder.resolve())
