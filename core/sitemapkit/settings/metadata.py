"""A page's metadata. A bad value costs that field and nothing else."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from sitemapkit.diagnostics import suggestion
from sitemapkit.moments import Moment
from sitemapkit.settings import values
from sitemapkit.settings.media import IMAGE_FIELDS, VIDEO_FIELDS, Readers

Fields = dict[str, Any]
# Told the key as it was typed, and what is wrong with it.
Complain = Callable[[str, str], None]
# A field's name, its key as typed, and its value.
_Typed = tuple[str, str, Any]


@dataclass(slots=True)
class Metadata:
    exclude: bool = False
    lastmod: Moment | None = None
    priority: float | None = None
    changefreq: str | None = None
    section: str | None = None
    translation_key: str | None = None
    alternates: Mapping[str, str] = field(default_factory=dict)
    images: Sequence[Fields] = ()
    videos: Sequence[Fields] = ()
    news: bool | None = None
    published: Moment | None = None
    modified: Moment | None = None
    language: str | None = None
    description: str | None = None
    title: str | None = None


def _alternates(value: Any) -> dict[str, str]:
    return {values.language(code): values.word(url) for code, url in values.mapping(value).items()}


_OUR_FIELDS: Readers = {
    "exclude": values.flag,
    "lastmod": values.moment,
    "priority": values.share,
    "changefreq": values.changefreq,
    "section": values.section,
    "translation_key": values.word,
    "alternates": _alternates,
    "images": lambda value: values.items(value, r"\n|[,;]\s+|\s+(?=https?://|[/{])"),
    "videos": lambda value: values.items(value, r"\s*[,;]?\s+"),
    "news": values.flag,
}
_COMMON_FIELDS: Readers = {"published": values.moment, "modified": values.moment, "language": values.language}
_COMMON_KEYS = {
    "date": "published",
    "modified": "modified",
    "updated": "modified",
    "lastmod": "modified",
    "lang": "language",
}
_SYNONYMS = {"image": "images", "video": "videos", "tags": "tag", "licence": "license", "loc": "url"}


def read_metadata(typed: Mapping[str, Any], complain: Complain, known: Fields) -> Metadata:
    """`known` holds what the generator has already worked out, which is not read again."""
    ours: list[_Typed] = []
    common: list[_Typed] = []
    prose: Fields = {}
    for label, value in typed.items():
        name = values.key(label)
        if name == "sitemap":
            ours += _nested(label, value, complain)
        elif name.startswith("sitemap_"):
            ours.append((name.removeprefix("sitemap_"), label, value))
        elif name in ("title", "description") and isinstance(value, str):
            prose[name] = " ".join(value.split()) or None
        elif name == "date" and isinstance(parts := values.structured(value), Mapping):
            # As Material's blog writes it.
            common += [("published", label, parts.get("created")), ("modified", label, parts.get("updated"))]
        elif name in _COMMON_KEYS:
            common.append((_COMMON_KEYS[name], label, value))
    unknown = (item for item in common if item[0] not in known)
    return Metadata(**prose | _read(unknown, _COMMON_FIELDS, complain) | _read_ours(ours, complain) | known)


def _nested(label: str, value: Any, complain: Complain) -> list[_Typed]:
    if value is None:
        return []
    try:
        return [("exclude", label, not values.flag(value))]
    except ValueError:
        pass
    try:
        if pairs := values.mapping(value):
            return list(_pairs(pairs, label))
    except ValueError:
        pass
    if value != {}:
        complain(label, f"{value!r} is neither true nor false; write fields flat, as in sitemap_priority")
    return []


def _pairs(pairs: Mapping[Any, Any], label: str) -> Iterator[_Typed]:
    return ((values.key(name), f"{label}.{name}", value) for name, value in pairs.items())


def _read_ours(typed: list[_Typed], complain: Complain) -> Fields:
    flat_video = [
        (name.removeprefix("video_"), label, value) for name, label, value in typed if name.startswith("video_")
    ]
    fields = _read((item for item in typed if not item[0].startswith("video_")), _OUR_FIELDS, complain)
    if "images" in fields:
        images = (_parts(image, "url", "sitemap_images") for image in fields["images"])
        fields["images"] = [_read(image, IMAGE_FIELDS, complain) for image in images]
    videos = [_parts(video, "content", "sitemap_videos") for video in fields.get("videos", ())]
    fields["videos"] = [_read(_unpacked(video), VIDEO_FIELDS, complain) for video in [*videos, flat_video] if video]
    return fields


def _parts(item: Any, address_field: str, label: str) -> list[_Typed]:
    """An image or video is its address alone, or a mapping of its fields."""
    return list(_pairs(item, label)) if isinstance(item, Mapping) else [(address_field, label, item)]


def _unpacked(video: Iterable[_Typed]) -> Iterator[_Typed]:
    for name, label, value in video:
        if name == "uploader" and isinstance(parts := values.structured(value), Mapping):
            for part, part_label, part_value in _pairs(parts, label):
                yield name if part == "name" else f"{name}_{part}", part_label, part_value
        else:
            yield name.removesuffix("_loc"), label, value


def _read(typed: Iterable[_Typed], readers: Readers, complain: Complain) -> Fields:
    fields = {}
    for spelled, label, value in typed:
        name = _SYNONYMS.get(spelled, spelled)
        if name not in readers:
            complain(label, f"there is no such field{suggestion(name, readers)}")
        elif not values.is_blank(value):
            try:
                fields[name] = readers[name](value)
            except ValueError as error:
                complain(label, str(error))
    return fields
