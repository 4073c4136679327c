"""Image and video elements, and the players that we know."""

import re
from dataclasses import dataclass

from selectolax.lexbor import LexborNode

from sitemapkit.basics import urls, values

VIDEO_SELECTOR = "video, iframe, lite-youtube"

_EMOJI_CLASSES = {"emoji", "emojione", "gemoji", "twemoji", "wp-smiley"}
_BADGE_OR_EMOJI = re.compile(
    r"://[^/]*\b(?:shields\.io|badgen\.net|badge\.fury\.io|badges\.[a-z]+\.[a-z]+|travis-ci\.(?:org|com)"
    r"|codecov\.io|coveralls\.io|circleci\.com|ci\.appveyor\.com|pepy\.tech|mybinder\.org)/"
    r"|[/_-]badge(?:\.svg|/?)(?:\?|$)|/badges?/[^?]*\.svg|/_apis/build/status/"
    r"|/(?:twemoji|emojione|emoji)[/@]"
)
_YOUTUBE = re.compile(
    r"https?://(?:(?:www\.|m\.)?youtube(?:-nocookie)?\.com/(?:embed/|shorts/|live/|watch\?(?:.*&)?v=)|youtu\.be/)"
    r"(?!videoseries|live_stream)([\w-]{11})(?![\w-])"
)
_VIMEO = re.compile(r"https?://(?:player\.vimeo\.com/video|(?:www\.)?vimeo\.com)/(\d+)(?:(?:/|.*[?&]h=)(\w+))?")
_OFFER = re.compile(r"(?<![^\s,])([^\s,]\S*?)(?:,*\s+(\d+(?:\.\d+)?)[wx]|,+(?=\s)|,*\s*$)")
_VIDEO_FILE = re.compile(r"\.(?:3gp|3g2|asf|avi|m2v|m3u8?|m4v|mkv|mov|mp4|mpe?g|og[gv]|webm|wmv)(?:[?#]|$)", re.I)


@dataclass(frozen=True, slots=True)
class Player:
    address: str
    thumbnail: str | None = None


@dataclass(slots=True)
class Embed:
    """A video in the content. Its addresses are as the page has them."""

    sources: list[str]
    poster: str | None
    title: str | None
    caption: str | None


def player(url: str) -> Player | None:
    """The player for any address of a YouTube or Vimeo video."""
    if found := _YOUTUBE.match(url):
        return Player(
            f"https://www.youtube.com/embed/{found[1]}", f"https://img.youtube.com/vi/{found[1]}/hqdefault.jpg"
        )
    if found := _VIMEO.match(url):
        # An unlisted video plays only with its hash.
        return Player(f"https://player.vimeo.com/video/{found[1]}" + (f"?h={found[2]}" if found[2] else ""))
    return None


def video(node: LexborNode, base: str, caption: str | None) -> Embed | None:
    attributes = node.attributes
    if node.tag == "lite-youtube":
        sources = [f"https://youtu.be/{attributes.get('videoid')}"]
    else:
        carriers = [attributes, *(source.attributes for source in node.css("source"))]
        sources = [link.strip() for each in carriers for name in ("src", "data-src") if (link := each.get(name))]
    if node.tag != "video":
        sources = [link for link in sources if _VIDEO_FILE.search(link) or player(urls.absolute(link, base) or "")]
    title = values.optional(values.text, attributes.get("title"))
    # What YouTube's own embed code says of every video.
    title = None if title == "YouTube video player" else title
    return Embed(sources, attributes.get("poster"), title, caption) if sources else None


def image_addresses(node: LexborNode, base: str) -> list[str]:
    """The addresses that an `img` offers, best first; none for an emoji, a badge or a counting pixel."""
    image = node.attributes
    if _EMOJI_CLASSES.intersection((image.get("class") or "").split()) or image.get("width") in ("0", "1"):
        return []
    links = [image.get("src"), image.get("data-src"), _largest(image.get("srcset") or image.get("data-srcset"))]
    found = [url for link in links if link and link.strip() and (url := urls.absolute(link, base))]
    foreign = [url for url in found if not url.startswith(urls.root(base))]
    return [] if any(map(_BADGE_OR_EMOJI.search, foreign)) else found


def _largest(srcset: str | None) -> str | None:
    """Addresses may hold commas, so they end at white space."""
    offers = _OFFER.findall(srcset) if srcset else []
    return max(offers, key=lambda offer: float(offer[1] or 1))[0] if offers else None
