"""Readers for the values that only options have."""

import os
import re
import runpy
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from sitemapkit import languages
from sitemapkit.diagnostics import suggestion
from sitemapkit.settings import values


def choices(among: Collection[str]) -> Callable[[Any], list[str]]:
    def read(value: Any) -> list[str]:
        typed = [] if value is False else values.items(value, r"[,;\s]")
        return [values.choice(values.word(item).replace("_", "-"), among) for item in typed]

    return read


def filename(value: Any) -> str:
    name = values.word(value)
    if not re.fullmatch(r"\w[\w.-]*\.xml", name):
        raise ValueError(f"{value!r} must be a plain file name that ends in .xml, with no folder")
    return name


def path(value: Any) -> Path:
    return Path(value if isinstance(value, os.PathLike) else values.word(value))


def report(value: Any) -> Path:
    file = path(value)
    if file.suffix.lower() not in (".html", ".json"):
        raise ValueError(f"{file.name!r} must end in .html or .json")
    return file


def timezone(value: Any) -> ZoneInfo:
    if isinstance(value, ZoneInfo):
        return value
    typed = values.word(value)
    names = {name.lower(): name for name in available_timezones()}
    if not (name := names.get(typed.lower().replace(" ", "_"))):
        raise ValueError(f"{value!r} is not a time zone, such as Europe/Paris{suggestion(typed, names.values())}")
    return ZoneInfo(name)


def language_bases(value: Any) -> dict[str, str]:
    return {values.language(code): values.base_url(url) for code, url in values.mapping(value).items()}


def x_default(value: Any) -> str | bool:
    # "no" in quotes is Norwegian.
    if isinstance(value, bool) or values.word(value).lower() in ("true", "false", "on", "off"):
        return values.flag(value)
    languages.hreflang(values.word(value))
    return values.word(value)


def publication_name(value: Any) -> str | dict[str, str]:
    if isinstance(value, dict):
        return {values.language(code): values.text(name) for code, name in value.items()}
    return values.text(value)


def selector(value: Any) -> str:
    from selectolax.lexbor import LexborHTMLParser, SelectolaxError

    typed = values.text(value)
    try:
        LexborHTMLParser("").css(typed)
    except SelectolaxError:
        raise ValueError(f"{value!r} is not a CSS selector") from None
    return typed


def indexnow_key(value: Any) -> str:
    if not re.fullmatch(r"[A-Za-z0-9-]{8,128}", key := values.word(value)):
        raise ValueError("an IndexNow key has 8 to 128 letters, digits and hyphens")
    return key


def hook(value: Any) -> Any:
    if callable(value):
        return value
    file, _, name = str(value).rpartition(":")
    if not file.endswith(".py"):
        raise ValueError("give a function, or name one as file.py:function")
    if not os.path.isfile(file):
        raise ValueError(f"there is no file {file}")
    try:
        names = runpy.run_path(file)
    except Exception as error:
        raise ValueError(f"{file} fails to load: {type(error).__name__}: {error}") from None
    if not callable(function := names.get(name.strip())):
        raise ValueError(f"{file} has no function {name!r}{suggestion(name, names)}")
    return function
