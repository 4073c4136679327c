"""Tells our own files in a folder from everyone else's, so that only ours are ever deleted."""

import hashlib
import os
from collections.abc import Mapping
from pathlib import Path

from sitemapkit.formats import markup
from sitemapkit.publishing.destination import Destination

_MARKED_SUFFIXES = (".xml", ".atom", ".css")


def is_marked(path: Path, family: str | None = None) -> bool:
    try:
        with path.open("rb") as file:
            return markup.is_marked(file.read(markup.MARK_WITHIN), family)
    except OSError:
        return False


def is_foreign(path: Path) -> bool:
    return path.exists() and not is_marked(path)


def receipt_name(to: Destination) -> str:
    """A text sitemap can't carry a comment, so this file holds the checksums of ours."""
    return f".{to.family}.sitemapkit"


def receipt(files: Mapping[str, Path]) -> bytes:
    return b"".join(_receipt_line(name, draft) for name, draft in files.items())


def our_files(to: Destination) -> set[str]:
    """The names of the files that this family has published, twins included."""
    present = set(os.listdir(to.folder))
    ours = {name for name in present if name.endswith(_MARKED_SUFFIXES) and is_marked(to.folder / name, to.family)}
    if receipt_name(to) in present:
        written = set((to.folder / receipt_name(to)).read_bytes().splitlines(keepends=True))
        texts = (name for name in present if name.endswith(".txt") and (to.folder / name).is_file())
        ours |= {name for name in texts if _receipt_line(name, to.folder / name) in written}
        ours.add(receipt_name(to))
    return ours | ({f"{name}.gz" for name in ours} & present)


def _receipt_line(name: str, content: Path) -> bytes:
    with content.open("rb") as file:
        return os.fsencode(f"{hashlib.file_digest(file, 'sha256').hexdigest()}  {name}\n")
