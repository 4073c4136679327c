"""What a sitemap says about one address."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from types import UnionType

from sitemapkit.basics import protocol
from sitemapkit.basics.diagnostics import SitemapError
from sitemapkit.basics.moments import Moment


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


def own_language(entry: Entry) -> str | None:
    """Return the language under which an entry links to itself."""
    for code, url in entry.alternates.items():
        if url == entry.loc and code != protocol.X_DEFAULT:
            return code
    return None


class ServedElsewhere:
    """Marks what has no file in the built site, so that `check` expects none."""

    __slots__ = ()


class ExternalEntry(Entry, ServedElsewhere):
    __slots__ = ()


class UploadedImage(Image, ServedElsewhere):
    __slots__ = ()


class UploadedVideo(Video, ServedElsewhere):
    __slots__ = ()


def refuse_wrong_types(entry: object) -> None:
    """Raise SitemapError if something that was given as an entry is not made of the classes above."""
    if not isinstance(entry, Entry):
        raise SitemapError(f"{entry!r:.200}: can't be listed: it is not an Entry.")
    for name, value, expected in _typed_parts(entry):
        if not isinstance(value, expected):
            raise SitemapError(f"{entry.loc!s:.200}: can't be listed: {name} has the wrong type, {value!r:.80}.")


def _typed_parts(entry: Entry) -> Iterator[tuple[str, object, type | UnionType]]:
    """Yield each part with the type that it must have. A container comes before what it holds."""
    yield "loc", entry.loc, str
    yield "title", entry.title, str | None
    yield "alternates", entry.alternates, Mapping
    for code, address in entry.alternates.items():
        yield "a language in alternates", code, str
        yield "an address in alternates", address, str
    yield "images", entry.images, Sequence
    for image in entry.images:
        yield "an image", image, Image
        yield "an image's loc", image.loc, str
        yield "an image's license", image.license, str | None
    yield "videos", entry.videos, Sequence
    for video in entry.videos:
        yield "a video", video, Video
        yield "a video's tag", video.tag, Sequence
        for name in protocol.VIDEO_ADDRESSES:
            yield f"a video's {name}", getattr(video, name), str | None
    yield "news", entry.news, News | None
    if entry.news:
        yield "the language of news", entry.news.language, str
