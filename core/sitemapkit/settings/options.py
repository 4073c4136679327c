"""The options, declared once. Hosts' settings, flags, the JSON Schema and the reference come from here."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, Self, get_args
from zoneinfo import ZoneInfo

from sitemapkit import protocol
from sitemapkit.codes import Code
from sitemapkit.model.entry import Entry
from sitemapkit.model.page import Kind, Page
from sitemapkit.settings import readers, values
from sitemapkit.settings.patterns import Patterns
from sitemapkit.settings.validation import OptionsError, Read, keyed, validated

DateSource = Literal["modified", "published", "git", "mtime"]
Format = Literal["xml", "txt", "atom"]
Hook = Callable[[Entry, Page], Entry | None]
_ChangeFreq: Any = Literal[protocol.CHANGEFREQS]
_CodeName: Any = Literal[tuple(map(str, Code))]

_Flag = Annotated[bool, Read(values.flag)]
_Patterns = Annotated[Patterns, Read(Patterns, str | list[str])]
_STRICT = {"extra": "forbid", "arbitrary_types_allowed": True}
_NO_PATTERNS = Patterns()


def _option(default: Any, description: str, **more: Any) -> Any:
    """`more` takes pydantic's constraints and `examples`, and `unset`: what a default of None means."""
    return field(default=default, metadata={"description": description, **more})


def _some_of(names: Any) -> Read:
    return Read(readers.choices(get_args(names)), names | list[names])


def _kind(value: Any) -> str:
    return values.choice(value, get_args(Kind))


@dataclass(frozen=True)
class Rule:
    """Fields for the pages that match."""

    __pydantic_config__: ClassVar[Any] = _STRICT

    match: _Patterns
    kind: Annotated[Kind | None, Read(_kind)] = None
    priority: Annotated[float | None, Read(values.share, float)] = field(default=None, metadata={"ge": 0, "le": 1})
    changefreq: Annotated[str | None, Read(values.changefreq, _ChangeFreq)] = None
    section: Annotated[str | None, Read(values.section)] = None


@dataclass(frozen=True)
class NewsOptions:
    """The publication, and which pages are its articles."""

    __pydantic_config__: ClassVar[Any] = _STRICT

    name: Annotated[str | dict[str, str], Read(readers.publication_name)]
    match: _Patterns = _NO_PATTERNS


def _fields(value: Any) -> Any:
    if isinstance(value, Rule | NewsOptions):
        return value
    return {name: typed for name, typed in keyed(value).items() if not values.is_blank(typed)}


@dataclass(init=False)
class Options:
    """sitemapkit's options."""

    __pydantic_config__: ClassVar[Any] = _STRICT

    enabled: _Flag = _option(True, "Write a sitemap.")
    base_url: Annotated[str | None, Read(values.base_url)] = _option(
        None,
        "The address that the site is served from.",
        unset="the generator's, else `READTHEDOCS_CANONICAL_URL`",
        examples=["https://example.org/docs/"],
    )
    filename: Annotated[str, Read(readers.filename)] = _option(
        "sitemap.xml", "The sitemap's name. The files beside it take its stem."
    )
    clean_urls: _Flag = _option(False, "Drop `.html` and `index.html`, for servers that redirect them.")
    exclude: _Patterns = _option(
        _NO_PATTERNS, "Patterns of pages to leave out, by address or by source.", examples=[["internal/", "wip.md"]]
    )
    include_files: _Patterns = _option(
        _NO_PATTERNS,
        "Patterns of other built files to list. They never restore a page that is left out.",
        examples=[["*.pdf"]],
    )
    skip_kinds: Annotated[tuple[Kind, ...], _some_of(Kind)] = _option(
        ("pagination", "utility"),
        "Kinds of page to leave out, of `page`, `article`, `listing`, `pagination` and `utility`.",
    )
    rules: Annotated[tuple[Annotated[Rule, Read(_fields)], ...], Read(lambda value: values.items(value, r"\n"))] = (
        _option(
            (),
            "A `priority`, `changefreq` or `section` for the pages that `match`, and are of a `kind` if one "
            "is given. A later rule wins, and page metadata wins over all.",
            examples=[[{"match": "api/", "section": "api"}]],
        )
    )
    lastmod: Annotated[tuple[DateSource, ...], _some_of(DateSource)] = _option(
        ("modified", "published", "git"),
        "Where dates come from, of `modified`, `published`, `git` and `mtime`. The first answer wins. "
        "Empty for no dates.",
    )
    timezone: Annotated[ZoneInfo | None, Read(readers.timezone, str)] = _option(
        None, "The zone of times typed without one.", unset="the generator's, else UTC", examples=["Asia/Tokyo"]
    )
    ledger: Annotated[Path | None, Read(readers.path, str)] = _option(
        None,
        "A file of content fingerprints, so that a date moves only when the content does.",
        examples=["ledger.json"],
    )
    languages: Annotated[dict[str, str] | None, Read(readers.language_bases)] = _option(
        None,
        "Each language's base URL, where each language is its own build. Overrides any other base URL.",
        examples=[{"en": "https://example.org/", "ar": "https://example.org/ar/"}],
    )
    x_default: Annotated[str | bool | None, Read(readers.x_default)] = _option(
        None,
        "The language for readers whom no translation suits, or false for none.",
        unset="the site's default language",
        examples=["en"],
    )
    min_translated: Annotated[float, Read(values.share)] = _option(
        0.25,
        "The share of a page's text that makes it a translation. A copy below it is left out; 0 keeps all.",
        ge=0,
        le=1,
    )
    images: _Flag = _option(True, "Find images in each page's content.")
    videos: _Flag = _option(True, "Find videos in each page's content.")
    content_selector: Annotated[str | None, Read(readers.selector)] = _option(
        None, "The CSS selector of a page's own content.", unset="detected", examples=["div.post"]
    )
    news: Annotated[NewsOptions | None, Read(_fields)] = _option(
        None,
        "Write a Google News sitemap. `name` is the publication's, or one for each language. "
        "`match` chooses the pages; without it, every article counts.",
        examples=[{"name": "Example Times"}],
    )
    formats: Annotated[tuple[Format, ...], _some_of(Format)] = _option(
        ("xml",), "What to write, of `xml`, `txt` and `atom`.", min_length=1
    )
    gzip: Annotated[bool | None, Read(values.flag)] = _option(
        None, "Add a `.gz` twin of each sitemap, which an index then names.", unset="false; true on MkDocs"
    )
    max_urls: Annotated[int, Read(values.whole)] = _option(
        protocol.MAX_URLS, "The most pages in one file.", ge=1, le=protocol.MAX_URLS
    )
    max_bytes: Annotated[int, Read(values.whole)] = _option(
        protocol.MAX_BYTES, "The most bytes in one file of pages, before gzip.", ge=1, le=protocol.MAX_BYTES
    )
    robots: _Flag = _option(True, "Announce the sitemap in robots.txt.")
    stylesheet: _Flag = _option(True, "Write `sitemap.css`, so that a browser shows the sitemap readably.")
    indexnow_key: Annotated[str | None, Read(readers.indexnow_key)] = _option(
        None, "Write the key file that IndexNow asks for.", examples=["0123456789abcdef"]
    )
    hook: Annotated[Hook | None, Read(readers.hook, str)] = _option(
        None,
        "A function, or `file.py:function`, from `(entry, page)` to an entry, or to None to drop it.",
        examples=["hooks.py:adjust"],
    )
    report: Annotated[Path | None, Read(readers.report, str)] = _option(
        None,
        "Write an `.html` or `.json` report. It names hidden pages, so it must lie outside the site.",
        examples=["report.html"],
    )
    silence: Annotated[tuple[str, ...], _some_of(_CodeName)] = _option(
        (), "Codes of diagnostics not to show.", examples=[["no-git"]]
    )

    def __init__(self, /, **settings: Any) -> None:
        """Take each value as people type it. Raises SitemapError, naming every bad one."""
        # An empty `lastmod` asks for no dates. Any other empty value asks for the default.
        given = {name: value for name, value in settings.items() if name == "lastmod" or not values.is_blank(value)}
        if given.get("news") is False:
            del given["news"]
        if given:
            vars(self).update(validated(Options, given, {"rules": Rule, "news": NewsOptions}))

    @classmethod
    def read(cls, typed: Any, file: Path, prefix: str = "") -> Self:
        """The options that were typed in a configuration `file`, where their names have a `prefix`."""
        try:
            return cls(**anchored(typed, file.parent))
        except OptionsError as error:
            raise OptionsError(error.problems, file.name, prefix) from None

    def was_given(self, name: str) -> bool:
        return name in vars(self)


def anchored(typed: Any, folder: Path) -> dict[str, Any]:
    """Typed options with their paths made absolute."""
    if not isinstance(typed, Mapping):
        raise OptionsError([f"options: {typed!r} is not a mapping of names to values"])
    settings = keyed(typed)
    for name in ("ledger", "report", "hook"):
        path = settings.get(name)
        if isinstance(path, str | os.PathLike) and not values.is_blank(path):
            settings[name] = folder.absolute() / os.path.expanduser(os.fspath(path).strip())
    return settings


def layered(another_tools: Mapping[str, Any], ours: Any) -> Any:
    """Our typed options over another tool's. Patterns and rules add up, with ours last, where they win."""
    if not isinstance(ours, Mapping):
        return ours
    settings = {name: value for name, value in another_tools.items() if value is not None} | keyed(ours)
    for name in ("exclude", "rules"):
        settings[name] = [
            item for it in (another_tools, keyed(ours)) for item in values.items(it.get(name), r"\n")
        ] or None
    return settings
