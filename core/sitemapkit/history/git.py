"""The last change to each file, from one pass over each repository's history."""

import os
import re
import subprocess
from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

IGNORE_REVS = ".git-blame-ignore-revs"
_RAW = ("--raw", "--no-abbrev", "-z", "-c", "--combined-all-paths", "--root", "--no-color")
# Exact renames need no file contents, which a partial clone lacks.
_LOG = ("log", "--format=%x01%H %cI", "--no-show-signature", "-M100%", *_RAW)
_EDITED = ("--no-optional-locks", "diff", "--name-only", "-z", "--no-renames", "--ignore-submodules", "HEAD", "--")


class GitError(Exception):
    pass


class Change(NamedTuple):
    when: datetime
    commit: str
    created: bool


@dataclass
class History:
    changes: dict[Path, Change] = field(default_factory=dict)
    too_old: set[Path] = field(default_factory=set)  # last changed before a shallow clone begins
    uncommitted: set[Path] = field(default_factory=set)  # edited since their last change
    problem: str | None = None


class _Version(NamedTuple):
    path: str
    blob: str


class _Edit(NamedTuple):
    after: _Version
    before: list[_Version]  # in each parent that had the file


class _Commit(NamedTuple):
    name: str
    when: str
    edits: list[_Edit]


def read_history(files: Iterable[Path], *, find_uncommitted: bool = False) -> History:
    @cache
    def repository(folder: str) -> str | None:
        if os.path.exists(os.path.join(folder, ".git")):
            return folder
        return None if folder == (above := os.path.dirname(folder)) else repository(above)

    real_folder = cache(os.path.realpath)
    wanted: dict[str, dict[str, list[Path]]] = defaultdict(lambda: defaultdict(list))
    for file in set(files):
        folder, name = os.path.split(file)
        real = os.path.realpath(file) if os.path.islink(file) else os.path.join(real_folder(folder), name)
        if root := repository(os.path.dirname(real)):
            wanted[root][real.removeprefix(root).lstrip(os.sep).replace(os.sep, "/")].append(file)
    history = History(problem=None if wanted else "the sources are not in a git repository")
    for root, paths in sorted(wanted.items()):
        try:
            _trace(Path(root), paths, history)
            for path in _records(Path(root), *_EDITED) if find_uncommitted else ():
                history.uncommitted.update(paths.get(path, ()))
        except GitError as error:
            history.problem = f"git failed ({error})"
    return history


def _trace(root: Path, paths: dict[str, list[Path]], history: History) -> None:
    """Follow each file's present content back to the commit that made it.

    Following content, not names, passes over renames, mode changes and edits that a merge threw away.
    """
    pending = {version: paths[version.path] for version in _present(root) if version.path in paths}
    if not pending:
        return
    ignored, cut_off = _ignored(root), _shallow_ends(root)
    with closing(_commits(root, *_LOG)) as commits:
        for commit in commits:
            edits = [edit for edit in commit.edits if edit.after in pending]
            is_ignored = bool(edits) and commit.name.startswith(ignored)
            if is_ignored and not all(edit.before for edit in edits):
                edits = [edit for edit in _with_edited_renames(root, commit) if edit.after in pending]
            for edit, files in [(edit, pending.pop(edit.after)) for edit in edits]:
                earlier = [version for version in edit.before if is_ignored or version.blob == edit.after.blob]
                if earlier:
                    pending.setdefault(earlier[0], []).extend(files)
                elif commit.name in cut_off:
                    history.too_old.update(files)
                else:
                    change = Change(datetime.fromisoformat(commit.when), commit.name, created=not edit.before)
                    history.changes.update(dict.fromkeys(files, change))
            if not pending:
                return


def _with_edited_renames(root: Path, commit: _Commit) -> list[_Edit]:
    """An ignored commit may both move a file and reformat it."""
    return [edit for shown in _commits(root, *_LOG, "-M", "-1", commit.name) for edit in shown.edits]


def _present(root: Path) -> Iterator[_Version]:
    for record in _records(root, "ls-tree", "-r", "-z", "HEAD"):
        details, _, path = record.partition("\t")
        yield _Version(path, details.rpartition(" ")[2])


def _ignored(root: Path) -> tuple[str, ...]:
    file = root / IGNORE_REVS
    listed = file.read_text("utf-8-sig", "replace") if file.is_file() else ""
    return tuple(re.findall(r"^[ \t]*([0-9a-f]{7,64})\b", listed.lower(), re.MULTILINE))


def _shallow_ends(root: Path) -> set[str]:
    """The commits whose parents a shallow clone lacks. They seem to add every file."""
    file = root / "".join(_records(root, "rev-parse", "--git-path", "shallow")).rstrip("\n")
    return set(file.read_text("ascii").split()) if file.is_file() else set()


def _commits(root: Path, *arguments: str) -> Generator[_Commit, None, None]:
    commit = None
    with closing(_records(root, *arguments)) as records:
        for record in map(str.lstrip, records):
            if record.startswith("\x01"):
                if commit:
                    yield commit
                name, when = record[1:].split()
                commit = _Commit(name, when, [])
            elif commit and record.startswith(":"):
                commit.edits.append(_edit(record, records))
    if commit:
        yield commit


def _edit(header: str, records: Iterator[str]) -> _Edit:
    """A header has a colon for each parent, then the modes, the blobs and a status. The paths follow it."""
    parents = header.count(":")
    *blobs, status = header.split()[parents + 1 :]
    paths = [next(records) for _ in blobs] if parents > 1 or status[0] in "RC" else [next(records)] * 2
    *before, after = map(_Version, paths, blobs)
    return _Edit(after, [version for version in before if version.blob.strip("0")])


def _records(root: Path, *arguments: str) -> Generator[str, None, None]:
    """Git's output as it comes, split at NULs. Closing this stops git."""
    # Inside a git hook these would point every call at the hook's own repository.
    variables = {k: v for k, v in os.environ.items() if k not in ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")}
    command = ["git", "-c", "protocol.allow=never", *arguments]
    with TemporaryFile() as errors:
        try:
            git = subprocess.Popen(command, cwd=root, env=variables, stdout=subprocess.PIPE, stderr=errors, bufsize=0)
        except OSError:
            raise GitError("it is not installed") from None
        with git:
            assert git.stdout is not None
            rest = b""
            for chunk in iter(partial(git.stdout.read, 1 << 16), b""):
                *whole, rest = (rest + chunk).split(b"\0")
                yield from map(os.fsdecode, whole)
            if rest:
                yield os.fsdecode(rest)
        if git.returncode:
            errors.seek(0)
            raise GitError(errors.read().decode(errors="replace").strip().partition("\n")[0].rstrip("."))
