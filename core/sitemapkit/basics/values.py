"""Values as people type them. Each reader returns the clean value, or raises ValueError with the cause."""

import json
import re
import unicodedata
from collections.abc import Callable, Collection, Mapping
from datetime import MAXYEAR, MINYEAR, UTC, date, datetime, timedelta, timezone, tzinfo
from typing import Any, TypeVar

from sitemapkit.basics import filenames, protocol, urls
from sitemapkit.basics.diagnostics import suggestion
from sitemapkit.basics.moments import Moment, instant

XML_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_Value = TypeVar("_Value")
_YES = {"true", "yes", "on", "y", "1"}
_NO = {"false", "no", "off", "n", "0"}
_PAIR = r"[\w@.-]+\s*(?::(?!//)|=|\s(?=\s*(?:https?:)?/))"
_CLOCK = re.compile(r"(?:(\d+):)?(\d+):([0-5]\d)")
_UNITS = re.compile(r"(?:p(?:0d)?t)?(?:(\d+) ?h[a-z]* ?)?(?:(\d+) ?m[a-z]* ?)?(?:(\d+)(?:(?:\.\d+)? ?s[a-z]*)?)?")
# These differ in every part that a typed date may lack.
_EARLY_DEFAULT = datetime.fromisoformat("2000-01-01T00:00")
_LATE_DEFAULT = datetime.fromisoformat("2004-03-03T01:00")


class UnclearDateError(ValueError):
    """A date that could only be guessed."""


def encoding_of(data: bytes) -> str:
    """Return UTF-8 or, as PowerShell saves files, UTF-16; with or without a byte-order mark."""
    return json.detect_encoding(data)


def decoded(data: bytes) -> str:
    return data.decode(encoding_of(data))


def is_blank(value: Any) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def key(name: Any) -> str:
    """Return a key in lower case, with underscores for its spaces and hyphens."""
    return "_".join(str(name).lower().replace("-", " ").split())


def text(value: Any) -> str:
    """Read text as one line, without the characters that XML forbids."""
    if isinstance(value, list) and all(isinstance(line, str) for line in value):
        value = " ".join(value)
    if isinstance(value, bool) or not isinstance(value, str | int | float | date):
        raise ValueError(f"{value!r} is not text")
    clean = " ".join(XML_FORBIDDEN.sub("", str(value)).split())
    if not clean:
        raise ValueError("it is empty")
    return clean


def word(value: Any) -> str:
    """Read text without the quotes that generators which lack YAML leave around it."""
    return text(value).strip("\"'“”‘’ ")


def _keyword(value: Any) -> str:
    """Read one of a few known words, even in full-width letters or with a stray full stop."""
    return unicodedata.normalize("NFKC", word(value)).lower().rstrip(".,;")


def flag(value: Any) -> bool:
    if isinstance(value, bool):
        return value
    typed = _keyword(value)
    if typed not in _YES | _NO:
        raise ValueError(f"{value!r} is neither true nor false")
    return typed in _YES


def number(value: Any, most: float) -> float:
    try:
        amount = float(word(value).replace(",", "."))
    except ValueError:
        raise ValueError(f"{value!r} is not a number") from None
    if not 0 <= amount <= most:
        raise ValueError(f"{value!r} is not between 0 and {most}")
    return abs(amount)


def share(value: Any) -> float:
    return number(value, 1)


def whole(value: Any) -> int:
    typed = word(value).removesuffix(".0")
    if not re.fullmatch(r"\d{1,18}|\d{1,3}([, _]\d{3}){1,5}", typed):
        raise ValueError(f"{value!r} is not a whole number, such as 1200")
    return int(re.sub(r"\D", "", typed))


def choice(value: Any, choices: Collection[str]) -> str:
    typed = _keyword(value)
    if typed not in choices:
        hint = suggestion(typed, choices) or f"; use one of {', '.join(choices)}"
        raise ValueError(f"{value!r} is unknown{hint}")
    return typed


def changefreq(value: Any) -> str:
    return choice(value, protocol.CHANGEFREQS)


def language(value: Any) -> str:
    # YAML reads Norwegian, `no`, as false.
    return "no" if value is False else word(value)


def section(value: Any) -> str:
    name = word(value).lower().replace(" ", "-")
    if not re.fullmatch(r"\w[\w.-]{0,59}", name) or ".." in name:
        raise ValueError(f"{value!r} can't be part of a file's name: use up to 60 letters, digits and hyphens")
    if filenames.is_reserved_section(name):
        raise ValueError(f"{value!r} would collide with another sitemap file: choose another name")
    return name


def base_url(value: Any) -> str:
    url = urls.base_url(word(value))
    if not url:
        raise ValueError(f"{value!r} is not a site's full address, such as https://example.org/")
    return url


def indexnow_key(value: Any) -> str:
    typed = word(value)
    if not re.fullmatch(r"[A-Za-z0-9-]{8,128}", typed):
        raise ValueError("an IndexNow key has 8 to 128 letters, digits and hyphens")
    return typed


def structured(value: Any) -> Any:
    """Return the list or mapping that JSON text holds, as MyST and flags give them; any other value as it is."""
    if isinstance(value, str) and re.match(r'\s*(\[|\{\s*["}])', value):
        try:
            return json.loads(value)
        except (ValueError, RecursionError):
            return value
    return value


def items(value: Any, separator: str = r"[,;\n]") -> list[Any]:
    """Read a list, or text that is written like one."""
    value = structured(value)
    if isinstance(value, str):
        listed = value.strip()
        if listed.startswith("[") and listed.endswith("]"):
            listed = listed[1:-1]
        return [item.strip() for item in re.split(separator, listed) if item.strip()]
    if isinstance(value, list | tuple | set | frozenset):
        return [item for item in value if not is_blank(item)]
    return [] if value is None else [value]


def mapping(value: Any) -> Mapping[Any, Any]:
    """Read a mapping, or text of `name: value` pairs."""
    value = structured(value)
    if isinstance(value, Mapping):
        return value
    if isinstance(value, str):
        value = re.sub(r"^\s*\{(.*)\}\s*$", r"\1", value, flags=re.DOTALL)
    pairs: dict[Any, Any] = {}
    for item in items(value, rf"(?:\n|[,;]\s*|(?<![\s:=])\s+)(?={_PAIR})"):
        if isinstance(item, Mapping):
            pairs |= item
        elif isinstance(item, str) and (pair := re.match(rf"\s*(?:- )?({_PAIR})(.*)", item, re.DOTALL)):
            pairs[pair[1].rstrip(":= \t")] = pair[2].strip()
        else:
            raise ValueError(f"{item!r} is not a `name: value` pair")
    return pairs


def duration(value: Any) -> int:
    """Read seconds from `205`, `3:25`, `3m 25s` or `PT3M25S`. Not from `3.25`, which may mean either."""
    typed = f"{value.total_seconds()}s" if isinstance(value, timedelta) else word(value).lower().removesuffix(".0")
    parts = _CLOCK.fullmatch(typed) or _UNITS.fullmatch(typed)
    if not parts:
        raise ValueError(f"{value!r} is not a duration, such as 205 or 3:25")
    hours, minutes, seconds = (int(part or 0) for part in parts.groups())
    total = hours * 3600 + minutes * 60 + seconds
    if not 1 <= total <= protocol.MAX_VIDEO_SECONDS:
        raise ValueError(f"{value!r} is not between one second and eight hours")
    return total


def moment(value: Any) -> Moment:
    """Read a date, or a time with the zone that was typed, if any."""
    read = value if isinstance(value, date) else _typed_moment(value)
    if not MINYEAR < read.year < MAXYEAR and isinstance(read, datetime):
        # A change of zone would overflow, and nobody means the hour of such a day.
        return read.date()
    return read


def _typed_moment(value: Any) -> Moment:
    typed = unicodedata.normalize("NFKC", word(value))
    # `fromisoformat` would take a week for its Monday.
    iso = typed if "W" not in typed else ""
    return optional(date.fromisoformat, iso) or optional(datetime.fromisoformat, iso) or _spelled_moment(typed)


def _spelled_moment(typed: str) -> Moment:
    """Read a date in words or with slashes. dateutil fills gaps and guesses the month, so it is asked each way."""
    from dateutil.parser import parse

    spelled = re.sub(r"(\d+)\s*年\s*(\d+)\s*月\s*(\d+)\s*日", r"\1-\2-\3 ", typed)
    spelled = re.sub(r"(GMT|UTC)(?=[+-])", "", spelled)  # dateutil reverses the sign after these
    year_first = bool(re.match(r"\d{4}", spelled))
    try:
        early = parse(spelled, default=_EARLY_DEFAULT, tzinfos=_zone)
        late = parse(spelled, default=_LATE_DEFAULT, tzinfos=_zone)
        swapped = parse(spelled, default=_EARLY_DEFAULT, dayfirst=not year_first, tzinfos=_zone)
    except (ValueError, ArithmeticError):
        raise ValueError(f"{typed!r} is not a date, such as 2024-03-05 or 2024-03-05 14:00+02:00") from None
    if early.date() != late.date() or str(early.year) not in spelled:
        raise UnclearDateError(f"{typed!r} lacks a day, a month or a four-digit year; write it as YYYY-MM-DD")
    if early != swapped:
        raise UnclearDateError(f"{typed!r} is ambiguous: write {swapped:%Y-%m-%d} or {early:%Y-%m-%d}")
    return early if early == late else early.date()


def _zone(name: str | None, offset: int | None) -> tzinfo | None:
    """Return the zone of an offset. An abbreviation is refused, since one such as CST names several zones."""
    if name and offset is None:
        raise ValueError(name)
    return None if offset is None else timezone(timedelta(seconds=offset))


def optional(read: Callable[[Any], _Value], value: Any) -> _Value | None:
    """Read a value, or return None if it is wrong: for what a theme or a tool wrote, with no author to tell."""
    try:
        return read(value)
    except ValueError:
        return None


def mail_date(value: Any) -> datetime:
    """Read a time as HTTP, RSS and robots directives write it."""
    from email.utils import parsedate_to_datetime

    try:
        return instant(parsedate_to_datetime(word(value))).astimezone(UTC)
    except OverflowError:
        raise ValueError(f"{value!r} is not a date") from None
