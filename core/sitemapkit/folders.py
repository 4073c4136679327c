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


def is_within(path: str, folder: Path) -> bool:
    """Wherever its symbolic links lead."""
    return os.path.realpath(path).startswith(os.path.join(os.path.realpath(folder), ""))
