"""Video elements, and the players that we know."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from sitemapkit.basics import urls, values
from sitemapkit.html.nodes import ancestors, find, text_of

VIDEO_SELECTOR = "video, iframe, lite-youtube"

_VIDEO_FILE = re.compile(r"\.(?:3gp|3g2|asf|avi|m2v|m3u8?|m4v|mkv|mov|mp4|mpe?g|og[gv]|webm|wmv)(?:[?#]|$)", re.I)
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
# What the services' own embed codes say of every video.
_STOCK_TITLE = re.compile(r"(?:youtube|vimeo|dailymotion)(?:[ -]video)?(?:[ -]player)?", re.IGNORECASE)


class Player(NamedTuple):
    address: str
    thumbnail: str | None = None


# Any address of a video, after its scheme, and how its player is spelled. The first that matches counts.
# Only YouTube has thumbnails at addresses that can be known without asking it.
_PLAYERS = {
    r"(?:(?:www\.|m\.)?youtube(?:-nocookie)?\.com/(?:embed/|shorts/|live/|watch\?(?:.*&)?v=)|youtu\.be/)"
    r"(?!videoseries|live_stream)([\w-]{11})(?![\w-])": Player(
        r"https://www.youtube.com/embed/\1", r"https://img.youtube.com/vi/\1/hqdefault.jpg"
    ),
    # An unlisted video plays only with its hash.
    r"(?:player\.vimeo\.com/video|(?:www\.)?vimeo\.com)/(\d+)(?:/|.*[?&]h=)(\w+)": Player(
        r"https://player.vimeo.com/video/\1?h=\2"
    ),
    r"(?:player\.vimeo\.com/video|(?:www\.)?vimeo\.com)/(\d+)": Player(r"https://player.vimeo.com/video/\1"),
    r"geo\.dailymotion\.com/(player[\w/]*\.html)\?(?:.*&)?video=(\w+)": Player(
        r"https://geo.dailymotion.com/\1?video=\2"
    ),
    r"(?:(?:www\.)?dailymotion\.com/(?:embed/)?video|dai\.ly)/([a-zA-Z0-9]+)": Player(
        r"https://www.dailymotion.com/embed/video/\1"
    ),
    r"(?:player\.bilibili\.com/player\.html\?(?:.*&)?bvid=|(?:www\.)?bilibili\.com/video/)(BV\w+)": Player(
        r"https://player.bilibili.com/player.html?bvid=\1"
    ),
    r"player\.bilibili\.com/player\.html\?(?:.*&)?aid=(\d+)": Player(r"https://player.bilibili.com/player.html?aid=\1"),
    r"(?:player\.youku\.com/embed/|v\.youku\.com/v_show/id_)([\w=]+)": Player(r"https://player.youku.com/embed/\1"),
    r"(?:www\.)?archive\.org/(?:embed|details)/([^?]+)": Player(r"https://archive.org/embed/\1"),
    # PeerTube, on any host.
    r"([^/]+)/(?:videos/(?:embed|watch)|w)/([0-9a-f-]{36}|[0-9a-zA-Z]{21,22})(?![\w/.-])": Player(
        r"https://\1/videos/embed/\2"
    ),
}


@dataclass(frozen=True, slots=True)
class Embed:
    """A video in the content. Its addresses are as the page has them."""

    sources: list[str]
    poster: str | None
    title: str | None
    caption: str | None
    heading: str | None  # of its section, on a page with several videos
    is_decoration: bool


def player(url: str) -> Player | None:
    """Return the player for any address of a video at a service that we know."""
    for pattern, spelling in _compiled_players():
        if found := pattern.match(url):
            return Player(found.expand(spelling.address), spelling.thumbnail and found.expand(spelling.thumbnail))
    return None


def read_videos(nodes: Iterable[LexborNode], roots: list[LexborNode], base: str) -> list[Embed]:
    """Return a video for each of the nodes that shows one."""
    found = [(node, _sources(node, base)) for node in nodes if node.tag in ("video", "iframe", "lite-youtube")]
    found = [(node, sources) for node, sources in found if sources]
    headings = _section_headings(roots) if len(found) > 1 else {}
    videos = []
    for node, sources in found:
        attributes = node.attributes
        title = values.optional(values.text, attributes.get("title"))
        if title and _STOCK_TITLE.fullmatch(title):
            title = None
        is_decoration = "muted" in attributes and "loop" in attributes and "controls" not in attributes
        heading = headings.get(node.mem_id)
        videos.append(Embed(sources, attributes.get("poster"), title, _caption(node), heading, is_decoration))
    return videos


@cache
def _compiled_players() -> list[tuple[re.Pattern[str], Player]]:
    return [(re.compile(f"https?://{pattern}"), spelling) for pattern, spelling in _PLAYERS.items()]


def _sources(node: LexborNode, base: str) -> list[str]:
    sources = []
    if node.tag == "lite-youtube":
        sources.append(f"https://youtu.be/{node.attributes.get('videoid')}")
    for carrier in (node, *node.css("source")):
        sources += filter(None, (carrier.attrs.sget("src").strip(), carrier.attrs.sget("data-src").strip()))
    if node.tag == "video":
        return sources
    return [source for source in sources if _VIDEO_FILE.search(source) or player(urls.absolute(source, base) or "")]


def _section_headings(roots: list[LexborNode]) -> dict[int, str | None]:
    """Return the heading that stands last before each video element, by the element's identity."""
    headings, heading = {}, None
    for node in find(f"{', '.join(_HEADINGS)}, {VIDEO_SELECTOR}", roots):
        if node.tag in _HEADINGS:
            heading = text_of(node)
        else:
            headings[node.mem_id] = heading
    return headings


def _caption(node: LexborNode) -> str | None:
    figure = next((above for above in ancestors(node) if above.tag == "figure"), None)
    return None if figure is None else text_of(figure.css_first("figcaption"))
