"""Nothing is published until everything is written, and then each file is swapped in whole."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from sitemapkit.diagnostics import SitemapError, shown

_CHUNK = 1 << 20


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn a full or read-only disk into one line."""
    try:
        yield
    except OSError as error:
        raise SitemapError(
            f"{shown(path)}: can't write there ({error.strerror or error}). Check its space and permissions."
        ) from None


def replace_file(path: Path, data: bytes) -> None:
    """Write one file atomically, and through to the disk."""
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    with writing(path):
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as out:
                out.write(data)
                out.flush()
                os.fsync(out.fileno())
            os.replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)


class Staging:
    """Drafts of files, in a hidden folder on the same disk as their places."""

    def __init__(self, folder: Path, drafts: Path) -> None:
        self._folder = folder
        self._drafts = drafts
        self._numbers = count()
        self._moves: list[tuple[Path | None, str]] = []

    def scratch(self) -> Path:
        return self._drafts / str(next(self._numbers))

    def add(self, name: str, pieces: Iterable[bytes | Path], *, gzipped: bool = False) -> None:
        """Draft a file from bytes and scratch files. Files are published in the order added."""
        from gzip import GzipFile

        draft = self.scratch()
        # No name and no time in the header, so that the same site gives the same bytes.
        with draft.open("wb") as raw, GzipFile("", "wb", 6, raw, mtime=0) if gzipped else raw as out:
            for piece in pieces:
                if isinstance(piece, bytes):
                    out.write(piece)
                else:
                    with piece.open("rb") as source:
                        shutil.copyfileobj(source, out, _CHUNK)
        self._moves.append((draft, name))

    def remove(self, name: str) -> None:
        self._moves.append((None, name))

    def commit(self) -> None:
        # Replacing, not rewriting: a published file may be a link to the user's source.
        for draft, name in self._moves:
            if draft:
                os.replace(draft, self._folder / name)
            else:
                os.unlink(self._folder / name)


@contextmanager
def staged(folder: Path, family: str) -> Iterator[Staging]:
    drafts = folder / f".{family}.sitemapkit-drafts"
    shutil.rmtree(drafts, ignore_errors=True)  # left by a build that was killed
    with writing(folder):
        drafts.mkdir(parents=True)
    try:
        yield Staging(folder, drafts)
    finally:
        shutil.rmtree(drafts, ignore_errors=True)
