"""Lists, locks and replaces files, and turns the disk's failures into plain errors."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile

from sitemapkit.basics.diagnostics import SitemapError, shown


def walk(folder: Path) -> Iterator[str]:
    """Yield each file's path below `folder`, with forward slashes. Dot-names and symbolic links are skipped."""
    waiting = [""]
    while waiting:
        below = waiting.pop()
        for entry in list(os.scandir(folder / below)):
            if entry.name.startswith("."):
                continue
            if entry.is_dir(follow_symlinks=False):
                waiting.append(f"{below}{entry.name}/")
            elif entry.is_file(follow_symlinks=False):
                yield below + entry.name


def has_file(folder: Path, file: str) -> bool:
    """Tell whether `folder` holds `file`, which comes from an address and so may try to climb out."""
    return ".." not in file.split("/") and os.path.isfile(os.path.join(folder, file.lstrip("/")))


def real_path(path: Path) -> Path:
    """Follow every symbolic link in `path`. Unlike `Path.resolve`, this does not raise for a loop."""
    return Path(os.path.realpath(path))


def is_within(path: Path, folder: Path) -> bool:
    """Tell whether `path` lies in `folder`, once symbolic links are followed."""
    return real_path(path).is_relative_to(real_path(folder))


def routes_to(file: Path, folder: Path) -> Iterator[Path]:
    """Yield each path in `folder` that leads to `file`, directly or through symbolic links."""
    target = real_path(file)
    waiting, seen = [folder], set()
    while waiting:
        entrance = waiting.pop()
        real = real_path(entrance)
        if target.is_relative_to(real):
            yield entrance / target.relative_to(real)
        if real not in seen:
            seen.add(real)
            waiting.extend(_links_below(entrance))


def _links_below(folder: Path) -> Iterator[Path]:
    waiting = [os.fspath(folder)]
    while waiting:
        # A file, or a folder that is missing or closed to us, holds no links.
        with suppress(OSError), os.scandir(waiting.pop()) as entries:
            for entry in entries:
                if entry.is_symlink():
                    yield Path(entry)
                elif entry.is_dir():
                    waiting.append(entry.path)


def read_if_present(path: Path | str, most: int = -1) -> bytes:
    """Return a file's bytes, or the first `most` of them. A file that does not exist has none."""
    try:
        with open(path, "rb", buffering=0) as file:
            return file.read(most)
    except (FileNotFoundError, IsADirectoryError, NotADirectoryError):
        return b""


def as_text(data: bytes) -> str:
    """Return a source file's text, with each line ending in a line feed."""
    return io.TextIOWrapper(io.BytesIO(data), "utf-8-sig", "replace").read()


@contextmanager
def reading() -> Iterator[None]:
    """Turn a file that can't be read into one line."""
    try:
        yield
    except OSError as error:
        if error.filename is None:
            raise
        cure = "Check the path and its permissions"
        raise SitemapError(f"{shown(error.filename)}: can't be read ({error.strerror}). {cure}.") from None


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn a full or read-only disk into one line."""
    try:
        yield
    except OSError as error:
        cause = error.strerror or error
        raise SitemapError(f"{shown(path)}: can't write there ({cause}). Check its space and permissions.") from None


def ensure_writable(path: Path) -> None:
    """Raise SitemapError unless a file can be written at `path`. Nothing is left behind."""
    target = real_path(path)
    if os.path.isdir(target):
        raise SitemapError(f"{shown(path)}: this is a folder. Name a file.")
    existing = next(folder for folder in target.parents if os.path.lexists(folder))
    with writing(path):
        TemporaryFile(dir=existing).close()


def replace_file(path: Path, data: bytes) -> None:
    """Write one file atomically, and through to the disk."""
    target = real_path(path)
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


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Create `folder`, and wait until no other build holds it. The lock ends with the process, and leaves no file."""
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    if sys.platform == "win32":
        from filelock import FileLock

        with FileLock(folder / ".sitemapkit.lock"):
            yield
    else:
        import fcntl

        handle = os.open(folder, os.O_RDONLY)
        try:
            # Some network file systems can't lock a folder, which is no reason to fail a build.
            with suppress(OSError):
                fcntl.flock(handle, fcntl.LOCK_EX)
            yield
        finally:
            os.close(handle)
