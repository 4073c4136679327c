"""Finds what a source includes, for generators that don't record it."""

import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path

# Given a file and its text, the paths that it may include.
Syntax = Callable[[Path, str], Iterable[Path]]


def with_includes(source: Path, syntax: Syntax) -> list[Path]:
    """`source`, then every file that it includes, however indirectly."""
    found = [source]
    for file in found:
        text = file.read_text("utf-8-sig", "replace") if file.is_file() else ""
        named = (path.resolve() for path in syntax(file, text) if os.path.isfile(path))
        found += [path for path in dict.fromkeys(named) if path not in found]
    return found


def restructured_text(file: Path, text: str) -> Iterable[Path]:
    return (file.parent / name for name in re.findall(r"^\s*\.\. +include:: +(.*\S)", text, re.MULTILINE))
