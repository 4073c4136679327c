"""Tells our own files in a folder from everyone else's, so that only ours are ever deleted."""

import hashlib
import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from sitemapkit.basics import filenames
from sitemapkit.sitemaps import markup

_MARKED_SUFFIXES = (".xml", ".atom", ".css")


def is_marked(path: Path, family: str | None = None) -> bool:
    try:
        with path.open("rb") as file:
            return markup.is_marked(file.read(markup.MARK_WITHIN), family)
    except OSError:
        return False


def is_foreign(path: Path) -> bool:
    return path.exists() and not is_marked(path)


def receipt(files: Mapping[str, Path]) -> bytes:
    return b"".join(_receipt_line(name, draft) for name, draft in files.items())


def our_files(folder: Path, family: str) -> set[str]:
    """The names of the files that this family has published, twins included."""
    present = set(os.listdir(folder))
    ours = {name for name in present if name.endswith(_MARKED_SUFFIXES) and is_marked(folder / name, family)}
    if filenames.receipt(family) in present:
        written = set((folder / filenames.receipt(family)).read_bytes().splitlines(keepends=True))
        texts = (name for name in present if name.endswith(".txt") and (folder / name).is_file())
        ours |= {name for name in texts if _receipt_line(name, folder / name) in written}
        ours.add(filenames.receipt(family))
    return ours | ({f"{name}.gz" for name in ours} & present)


def delete(folder: Path, names: Iterable[str]) -> None:
    for name in sorted(names, reverse=True):
        (folder / name).unlink()


def _receipt_line(name: str, content: Path) -> bytes:
    with content.open("rb") as file:
        return os.fsencode(f"{hashlib.file_digest(file, 'sha256').hexdigest()}  {name}\n")
