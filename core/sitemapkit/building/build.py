"""What every stage may consult, and the record that it works on."""

from dataclasses import dataclass, field
from datetime import UTC, datetime, tzinfo
from functools import cached_property
from zoneinfo import ZoneInfo

from sitemapkit import urls
from sitemapkit.building.places import Place
from sitemapkit.codes import Code
from sitemapkit.diagnostics import Diagnostics, shown
from sitemapkit.formats.robots import Robots
from sitemapkit.model.entry import Entry
from sitemapkit.model.page import Page, Reason, Site
from sitemapkit.pages.document import Document
from sitemapkit.settings.metadata import Metadata
from sitemapkit.settings.options import Options


@dataclass(eq=False, slots=True)
class Candidate:
    """A page that has been read, and may be listed."""

    page: Page
    place: Place
    loc: str
    metadata: Metadata
    document: Document | None  # None if the file was not built
    included: bool = False  # need not be HTML

    @property
    def html(self) -> Document:
        assert self.document is not None, "only built pages are listed"
        return self.document

    @property
    def where(self) -> str:
        """The file to name in a message."""
        return shown(self.page.sources[0] if self.page.sources else self.place.path(self.page.file))

    @property
    def language(self) -> str | None:
        return self.metadata.language or self.place.site.language

    @property
    def headline(self) -> str | None:
        document = self.document or Document("")
        return self.page.title or document.content.headline or self.metadata.title or document.title

    @property
    def is_listing(self) -> bool:
        return self.page.kind in ("listing", "pagination")

    def names(self) -> tuple[list[str], str | None]:
        """The addresses and the source path that patterns are matched against."""
        base, folder = self.place.owner.base, self.place.site.source_folder
        spellings = [self.loc, *([self.place.url(self.page.address)] if self.page.address else [])]
        addresses = [urls.path_below(base, url) or "" for url in spellings]
        source = self.page.sources[0] if self.page.sources else None
        if folder and source and source.is_relative_to(folder):
            return addresses, source.relative_to(folder).as_posix()
        return addresses, self.page.file if self.place.site.html_only else None


Reasons = dict[Candidate, Reason]
Entries = dict[Candidate, Entry]


@dataclass
class Build:
    site: Site
    options: Options
    places: list[Place]
    diagnostics: Diagnostics
    now: datetime = field(default_factory=lambda: datetime.now(UTC))
    robots: dict[str, Robots] = field(default_factory=dict)  # by the root of their host

    @cached_property
    def zone(self) -> tzinfo:
        return self.options.timezone or (ZoneInfo(self.site.timezone) if self.site.timezone else UTC)

    def report(self, code: Code, about: Candidate | str, problem: str) -> None:
        self.diagnostics.add(code, about if isinstance(about, str) else about.where, problem)

    def is_crawlable(self, url: str) -> bool:
        robots = self.robots.get(urls.root(url))
        return robots is None or robots.allows(url)

    def place_of(self, url: str) -> Place | None:
        """The innermost of this build's sites that `url` lies in, unless another build serves it."""
        places = dict.fromkeys((self.options.languages or {}).values()) | {p.base: p for p in self.places}
        return places.get(max((base for base in places if f"{url}/".startswith(base)), key=len, default=""))

    def is_dead(self, url: str) -> bool:
        """Whether it lies in this build, which has no such file."""
        return (place := self.place_of(url)) is not None and place.file_at(url) is None
