"""What `check` keeps of each file and entry, for the checks that need all of them."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from sitemapkit.model.entry import Entry
from sitemapkit.sitemaps.parser import Format
from sitemapkit.sitemaps.robots import Crawler


@dataclass(slots=True, eq=False)
class File:
    name: str  # for messages
    location: str
    top: str  # the location from which it was reached
    format: Format
    is_ours: bool
    entries: list["Listed"] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class Listed:
    """An entry, and where it stands."""

    entry: Entry
    file: File
    line: int
    is_news: bool
    is_served_elsewhere: bool  # our build was told that the page has no file

    @property
    def loc(self) -> str:
        return self.entry.loc

    def media(self) -> Iterator[tuple[str, Crawler]]:
        """Yield the address of each image, thumbnail and video file, with the crawler that fetches it."""
        for image in self.entry.images:
            yield image.loc, "googlebot-image"
        for video in self.entry.videos:
            if video.thumbnail:
                yield video.thumbnail, "googlebot-image"
            if video.content:
                yield video.content, "googlebot-video"


# The entries of each address. A page may stand in a news sitemap or a feed too.
Pages = dict[str, list[Listed]]
