"""A parsed record as an Entry. Whatever is wrong in it is dropped; `check` is what reports it."""

from functools import partial
from typing import Any

from sitemapkit.basics import protocol, urls, values
from sitemapkit.basics.languages import news_language
from sitemapkit.model.entry import Entry, Image, News, Video
from sitemapkit.settings.media import VIDEO_FIELDS
from sitemapkit.sitemaps.parser import Node


def read_entry(record: Node) -> Entry | None:
    if not (loc := _address(record.value("loc"))):
        return None
    return Entry(
        loc,
        _field(record, "lastmod", values.moment),
        _field(record, "changefreq", values.changefreq),
        _field(record, "priority", values.share),
        alternates=read_alternates(record),
        images=[image for node in record.all("image") if (image := _image(node))],
        videos=[video for video in map(_video, record.all("video")) if not video.lacking()],
        news=next(map(partial(values.optional, _news), record.all("news")), None),
    )


def read_alternates(record: Node) -> dict[str, str]:
    links = ((it.attributes.get("hreflang", "").strip(), it.attributes.get("href")) for it in record.all("link"))
    return {code: url for code, href in links if code and (url := _address(href))}


def _address(text: str | None) -> str | None:
    return urls.absolute(text) if text else None


def _field(node: Node, name: str, read: Any) -> Any:
    text = node.value(name)
    return None if text is None else values.optional(read, text)


def _image(node: Node) -> Image | None:
    if not (loc := _address(node.value("loc"))):
        return None
    return Image(
        loc, node.value("title"), node.value("caption"), _address(node.value("license")), node.value("geo_location")
    )


def _video(node: Node) -> Video:
    fields: dict[str, Any] = {"tag": [tag.text for tag in node.all("tag")]}
    for child in node.children:
        name = child.name.removesuffix("_loc")
        if name in protocol.VIDEO_ADDRESSES:
            fields[name] = _address(child.text)
        elif name in VIDEO_FIELDS and name != "tag":
            fields[name] = values.optional(
                VIDEO_FIELDS[name], f"{child.attributes.get('relationship', '')} {child.text}"
            )
        if name == "uploader":
            fields["uploader_info"] = _address(child.attributes.get("info"))
    return Video(**fields)


def _news(node: Node) -> News:
    publication = next(iter(node.all("publication")), node)
    return News(
        values.text(publication.value("name")),
        news_language(values.word(publication.value("language"))),
        values.moment(node.value("publication_date")),
        values.text(node.value("title")),
    )
