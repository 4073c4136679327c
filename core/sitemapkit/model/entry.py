"""What a sitemap says about one address."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from sitemapkit.moments import Moment


@dataclass(slots=True)
class Image:
    """Google no longer reads any field but `loc`; the others are written where they are given."""

    loc: str
    title: str | None = None
    caption: str | None = None
    license: str | None = None
    geo_location: str | None = None


@dataclass(slots=True)
class Video:
    """Needs a thumbnail, a title, a description, and `content` (the file) or `player`."""

    thumbnail: str | None = None
    title: str | None = None
    description: str | None = None
    content: str | None = None
    player: str | None = None
    duration: int | None = None  # seconds
    expiration_date: Moment | None = None
    rating: float | None = None
    view_count: int | None = None
    publication_date: Moment | None = None
    tag: Sequence[str] = ()
    category: str | None = None
    family_friendly: bool | None = None
    restriction: str | None = None  # "allow US CA"
    gallery: str | None = None
    requires_subscription: bool | None = None
    uploader: str | None = None
    uploader_info: str | None = None
    platform: str | None = None  # "deny tv"
    live: bool | None = None

    def lacking(self) -> list[str]:
        """The fields without which the video can't be listed."""
        missing = [name for name in ("thumbnail", "title", "description") if getattr(self, name) is None]
        return missing if self.content or self.player else ["content", *missing]


@dataclass(slots=True)
class News:
    name: str
    language: str
    publication_date: Moment
    title: str


@dataclass(slots=True)
class Entry:
    loc: str
    lastmod: Moment | None = None
    changefreq: str | None = None
    priority: float | None = None
    alternates: Mapping[str, str] = field(default_factory=dict)  # language to address
    images: Sequence[Image] = ()
    videos: Sequence[Video] = ()
    news: News | None = None
    section: str | None = None  # puts the entry in sitemap-<section>.xml
    title: str | None = None  # for the feed
