"""Sitemap XML from escaped templates. A value that the protocol forbids raises ValueError."""

from collections.abc import Collection, Iterator, Mapping
from datetime import tzinfo
from functools import lru_cache
from typing import Any

from sitemapkit.basics import languages, protocol, urls, values
from sitemapkit.basics.moments import Moment, w3c, zoned
from sitemapkit.model.entry import Entry, Image, News, Video
from sitemapkit.settings.media import VIDEO_FIELDS
from sitemapkit.sitemaps.markup import text

URLSET_END = "</urlset>\n"
INDEX_START = f'<sitemapindex xmlns="{protocol.SITEMAP_NAMESPACE}">\n'
INDEX_END = "</sitemapindex>\n"
_is_plain = urls.PLAIN.fullmatch


def urlset_start(prefixes: Collection[str]) -> str:
    used = ((prefix, namespace) for prefix, namespace in protocol.EXTENSIONS.items() if prefix in prefixes)
    extensions = "".join(f' xmlns:{prefix}="{namespace}"' for prefix, namespace in used)
    return f'<urlset xmlns="{protocol.SITEMAP_NAMESPACE}"{extensions}>\n'


def index_line(loc: str, lastmod: Moment | None) -> str:
    date = f"<lastmod>{w3c(lastmod)}</lastmod>" if lastmod else ""
    return f"<sitemap><loc>{text(loc)}</loc>{date}</sitemap>\n"


class Renderer:
    """One line for each entry. Relative addresses start from `base`; zoneless times are in `zone`."""

    def __init__(self, base: str, zone: tzinfo) -> None:
        self._base = base
        self._zone = zone
        self._last_links: tuple[Mapping[str, str], str] = {}, ""
        self.prefixes: set[str] = set()  # of the extensions that `url` has used

    def loc(self, typed: str) -> str:
        loc = typed if _is_plain(typed) else self._absolute(typed)
        if not loc.startswith(self._base) and urls.path_below(self._base, loc) is None:
            raise ValueError(f"a sitemap at {self._base} can list only addresses below that")
        if len(loc) not in protocol.LOC_LENGTHS:
            raise ValueError("an address has 12 to 2,047 characters")
        return loc

    def moment(self, typed: Any) -> Moment:
        return zoned(values.moment(typed), self._zone)

    def url(self, entry: Entry, loc: str, lastmod: Moment | None) -> str:
        """`loc` and `lastmod` are the entry's, as the methods above return them."""
        escaped = text(loc) if "&" in loc or "'" in loc else loc
        line = f"<url><loc>{escaped}</loc>"
        if lastmod:
            line += f"<lastmod>{w3c(lastmod)}</lastmod>"
        if entry.changefreq is not None:
            line += f"<changefreq>{values.changefreq(entry.changefreq)}</changefreq>"
        if entry.priority is not None:
            line += f"<priority>{_decimal(values.share(entry.priority))}</priority>"
        if entry.alternates:
            line += self._links(entry.alternates)
        if entry.images:
            self.prefixes.add("image")
            line += "".join(map(self._image, entry.images[: protocol.MAX_IMAGES]))
        for video in entry.videos:
            self.prefixes.add("video")
            line += f"<video:video>{''.join(self._video(video))}</video:video>"
        return line + "</url>\n"

    def news_url(self, news: News, loc: str) -> str:
        return (
            f"<url><loc>{text(loc)}</loc><news:news><news:publication>"
            f"<news:name>{text(news.name)}</news:name>"
            f"<news:language>{languages.news_language(news.language)}</news:language></news:publication>"
            f"<news:publication_date>{w3c(self.moment(news.publication_date))}</news:publication_date>"
            f"<news:title>{text(news.title)}</news:title></news:news></url>\n"
        )

    def _absolute(self, reference: str) -> str:
        if not (url := urls.absolute(reference, self._base)):
            raise ValueError(f"{reference!r} is not a web address")
        return url

    def _address(self, reference: str) -> str:
        return reference if _is_plain(reference) else text(self._absolute(reference))

    def _links(self, alternates: Mapping[str, str]) -> str:
        # Translations have the same links, and tend to follow one another.
        if alternates != self._last_links[0]:
            self.prefixes.add("xhtml")
            links = [f'{_link_start(code)}{self._address(href)}"/>' for code, href in alternates.items()]
            self._last_links = dict(alternates), "".join(links)
        return self._last_links[1]

    def _image(self, image: Image) -> str:
        inner = f"<image:loc>{self._address(image.loc)}</image:loc>"
        if image.caption or image.geo_location or image.title or image.license:
            for name in protocol.IMAGE_ELEMENTS[1:]:
                if value := getattr(image, name):
                    content = self._address(value) if name == "license" else text(value)
                    inner += f"<image:{name}>{content}</image:{name}>"
        return f"<image:image>{inner}</image:image>"

    def _video(self, video: Video) -> Iterator[str]:
        if lacking := video.lacking():
            raise ValueError(f"a video lacks its {' and '.join(lacking)}")
        for element in protocol.VIDEO_ELEMENTS:
            name = element.removesuffix("_loc")
            if (value := getattr(video, name, None)) is not None:
                for attribute, content in self._video_field(video, name, value):
                    yield f"<video:{element}{attribute}>{content}</video:{element}>"

    def _video_field(self, video: Video, name: str, value: Any) -> list[tuple[str, str]]:
        """The attribute and content of each element that a field becomes."""
        if name == "tag":
            tags = [value] if isinstance(value, str) else value
            return [("", text(tag)) for tag in tags[: protocol.MAX_VIDEO_TAGS]]
        if name in protocol.VIDEO_ADDRESSES:
            return [("", self._address(value))]
        if name in protocol.VIDEO_TEXT_LIMITS:
            info = video.uploader_info if name == "uploader" else None
            return [(f' info="{self._address(info)}"' if info else "", text(value, protocol.VIDEO_TEXT_LIMITS[name]))]
        match VIDEO_FIELDS[name](value):
            case bool(answer):
                return [("", "yes" if answer else "no")]
            case float(rating):
                return [("", _decimal(rating))]
            case int(count):
                return [("", str(count))]
            case str(rule):
                relationship, _, names = rule.partition(" ")
                return [(f' relationship="{relationship}"', names)]
            case moment:
                return [("", w3c(self.moment(moment)))]


@lru_cache(maxsize=1024)
def _link_start(language: str) -> str:
    if languages.folded(language) == protocol.X_DEFAULT:
        code = protocol.X_DEFAULT
    else:
        code, region = languages.hreflang(language)
        if region:
            raise ValueError(f"search engines don't read the region in {language!r}: use {code!r}")
    return f'<xhtml:link rel="alternate" hreflang="{code}" href="'


def _decimal(number: float) -> str:
    """The schemas refuse exponents."""
    digits = f"{number:.6f}".rstrip("0")
    return digits + "0" if digits.endswith(".") else digits
