"""Language codes as people write them, and as search engines read them."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

# The expression for a folder that looks as if it were named for a language. Match it in any letter case.
FOLDER = r"[a-z]{2}(?:[-_](?:han[st]|latn|cyrl))?(?:[-_](?:[a-z]{2}|419))?"

_SCRIPT_MODIFIERS = {"latin": "Latn", "cyrillic": "Cyrl"}
_LOCALE = re.compile(r"([^.@]*)(?:\.[^@]*)?(?:@(.*))?", re.DOTALL)
# Registered as regions, though they are not countries.
_UNIONS = {"EU", "EZ", "UN", "QO"}


class Tag(NamedTuple):
    """A language, script and country as hreflang spells them."""

    code: str
    # A region that search engines don't read, such as 419, and which `code` lacks.
    dropped_region: str | None


def folded(code: str) -> str:
    """Return a spelling for comparing codes, cheap enough for a site in one language."""
    return code.strip().lower().replace("_", "-")


def standard(code: str, own_codes: Mapping[str, str] | None) -> str:
    """Return the code that a site's own code stands for, by the `language_codes` option."""
    return own_codes.get(folded(code), code) if own_codes else code


def primary(code: str) -> str:
    """Return the language alone, without its script or region."""
    return re.split(r"[-.@]", folded(code))[0]


@lru_cache(maxsize=1024)
def normalised(code: str) -> Tag:
    """Return the standard tag for a code such as `pt_BR`, `sr@latin` or `en-UK`. Raises ValueError."""
    from langcodes import Language

    parts = _LOCALE.fullmatch(code.strip())
    assert parts is not None
    try:
        parsed = Language.get(parts[1])
    except ValueError:
        raise ValueError(f"{code!r} is not a language code") from None
    # langcodes prefers `fil`, which is outside ISO 639-1.
    language = "tl" if parsed.language == "fil" else parsed.language
    # `kr` is Kanuri, but all who write it alone mean Korean.
    if not language or not parsed.is_valid() or folded(code) == "kr":
        raise ValueError(f"{code!r} is not a language code{_likely_fix(code)}")
    script = parsed.script or _SCRIPT_MODIFIERS.get((parts[2] or "").lower())
    region = parsed.territory
    unread = region if region and (region.isdigit() or region in _UNIONS) else None
    return Tag("-".join(filter(None, (language, script, None if unread else region))), unread)


def hreflang(code: str) -> Tag:
    """Like `normalised`, but only the languages of ISO 639-1 pass."""
    from langcodes.data_dicts import MACROLANGUAGES

    tag = normalised(code)
    language = primary(tag.code)
    if len(language) != 2:
        family = MACROLANGUAGES.get(language, "")
        fix = f" (did you mean `{family}`?)" if len(family) == 2 else ""
        raise ValueError(f"search engines don't read the language code {code!r}{fix}")
    return tag


def news_language(code: str) -> str:
    """Return the language alone, except that Google News tells two kinds of Chinese apart."""
    language, *rest = normalised(code).code.split("-")
    if language != "zh":
        return language
    return "zh-tw" if "Hans" not in rest and {"Hant", "TW", "HK", "MO"} & set(rest) else "zh-cn"


def same(one: str, other: str) -> bool:
    try:
        return folded(one) == folded(other) or normalised(one) == normalised(other)
    except ValueError:
        return False


def nearest(code: str, among: list[str]) -> str | None:
    """Return the same language, else its code without a region, else its only variety."""
    exact = [other for other in among if same(code, other)]
    related = [other for other in among if primary(other) == primary(code)]
    bare = [other for other in related if folded(other) == primary(code)]
    if exact or bare:
        return (exact or bare)[0]
    return related[0] if len(related) == 1 else None


def _likely_fix(code: str) -> str:
    """Return a hint for those who write a country, such as `gr` or `jp`, for its language."""
    from langcodes import Language

    country = Language.make(territory=primary(code).upper())
    if len(primary(code)) != 2 or not country.is_valid():
        return ""
    return f" (did you mean `{country.maximize().language}`?)"
