"""Nothing is published until everything is written, and then each file is swapped in whole."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from gzip import GzipFile
from itertools import count
from pathlib import Path

from sitemapkit.basics.disk import locked, writing

_CHUNK = 1 << 20
# No name and no time, so that the same site gives the same bytes. The gzip program writes another last byte.
GZIP_HEADER = b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"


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
        draft = self.scratch()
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
        """Publish what has been drafted since the last commit."""
        # Replacing, not rewriting: a published file may be a link to the user's source.
        for draft, name in self._moves:
            if draft:
                os.replace(draft, self._folder / name)
            else:
                os.unlink(self._folder / name)
        self._moves.clear()


@contextmanager
def staged(folder: Path) -> Iterator[Staging]:
    """Hold `folder` against other builds, and give a place for drafts that is removed afterwards."""
    drafts = folder / ".sitemapkit-drafts"
    with locked(folder):
        shutil.rmtree(drafts, ignore_errors=True)  # left by a build that was killed
        with writing(folder):
            drafts.mkdir()
        try:
            yield Staging(folder, drafts)
        finally:
            shutil.rmtree(drafts, ignore_errors=True)
