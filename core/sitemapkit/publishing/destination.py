"""Where a set of sitemaps goes."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import tzinfo
from pathlib import Path

from sitemapkit import urls

# Material for MkDocs and Zensical fetch this in the browser, and can't read an index.
FLAT_FILE = "sitemap.xml"


@dataclass(frozen=True, slots=True)
class Destination:
    folder: Path
    base: str
    filename: str
    zone: tzinfo
    gzip: bool
    # Only stale files of the same family are deleted. A site's builds share one, whatever their `filename`.
    family: str = "sitemap"
    name: str | None = None  # the site's, for the feed
    flat: bool = False  # FLAT_FILE must be one list
    news: bool = False  # the news sitemap must exist, even when empty
    users_files: Collection[str] = ()  # built from the user's own sources
    superseded: Collection[str] = ()  # sitemaps to take out of robots.txt

    @property
    def stem(self) -> str:
        return self.filename.removesuffix(".xml")

    def url(self, name: str) -> str:
        return self.base + urls.encode_path(name)
