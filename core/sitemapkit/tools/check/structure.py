"""Which elements may stand where, in what order and how often."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from sitemapkit.basics import protocol
from sitemapkit.basics.diagnostics import suggestion
from sitemapkit.sitemaps.parser import Node
from sitemapkit.tools.check import codes, fields
from sitemapkit.tools.check.fields import Rule
from sitemapkit.tools.check.findings import Findings, Spot


@dataclass(frozen=True)
class Shape:
    children: Mapping[str, "Rule | Shape"]  # in order
    required: tuple[str, ...]
    most: Mapping[str, float] = field(default_factory=dict)  # where that is not one


_YES_OR_NO = fields.matching("yes|Yes|YES|no|No|NO", "yes or no")
_PLATFORM = "|".join(protocol.PLATFORMS)
_VIDEO_RULES: dict[str, Rule] = {
    **{name: fields.text(limit) for name, limit in protocol.VIDEO_TEXT_LIMITS.items()},
    **dict.fromkeys(("expiration_date", "publication_date"), fields.moment),
    **dict.fromkeys(("family_friendly", "requires_subscription", "live"), _YES_OR_NO),
    **dict.fromkeys(("category", "gallery_loc", "price", "tvshow"), fields.deprecated),
    "thumbnail_loc": fields.thumbnail_address,
    "content_loc": fields.content_address,
    "player_loc": fields.player_address,
    "duration": fields.number(1, protocol.MAX_VIDEO_SECONDS, whole=True),
    "rating": fields.number(0, protocol.MAX_VIDEO_RATING),
    "view_count": fields.matching("[0-9]+", "a whole number"),
    "restriction": fields.related(fields.matching("[A-Z]{2}( +[A-Z]{2})*", "a list of upper-case country codes")),
    "platform": fields.related(fields.matching(f"({_PLATFORM})( ({_PLATFORM}))*", "a list of web, mobile and tv")),
}
_VIDEO = Shape(
    {name: _VIDEO_RULES.get(name, fields.anything) for name in protocol.VIDEO_ELEMENTS},
    required=("thumbnail_loc", "title", "description"),
    most={"tag": protocol.MAX_VIDEO_TAGS} | dict.fromkeys(("content_segment_loc", "price", "id"), math.inf),
)
_IMAGE = Shape({**dict.fromkeys(protocol.IMAGE_ELEMENTS, fields.deprecated), "loc": fields.image_address}, ("loc",))
_NEWS_LANGUAGE = fields.matching("zh-cn|zh-tw|(?!zh$)[a-z]{2,3}", "a lower-case language, zh-cn or zh-tw")
_NEWS = Shape(
    {
        "publication": Shape({"name": fields.publication_name, "language": _NEWS_LANGUAGE}, ("name", "language")),
        **dict.fromkeys(("access", "genres"), fields.anything),
        "publication_date": fields.moment,
        "title": fields.text(),
        **dict.fromkeys(("keywords", "stock_tickers"), fields.anything),
    },
    required=("publication", "publication_date", "title"),
)
# Each extension's element, and the prefix of its namespace. They follow the others, in any order.
_EXTENSIONS = {"link": "xhtml", "image": "image", "video": "video", "news": "news"}
_URL = Shape(
    {
        "loc": fields.loc,
        "lastmod": fields.moment,
        "changefreq": fields.one_of(protocol.CHANGEFREQS),
        "priority": fields.number(0, 1),
        "link": fields.link,
        "image": _IMAGE,
        "video": _VIDEO,
        "news": _NEWS,
    },
    required=("loc",),
    most={"link": math.inf, "image": protocol.MAX_IMAGES, "video": math.inf},
)
_SITEMAP = Shape({"loc": fields.loc, "lastmod": fields.moment}, ("loc",))


def check_record(record: Node, file: str, findings: Findings, *, in_index: bool) -> bool:
    """Whether it is a record at all."""
    name, shape = ("sitemap", _SITEMAP) if in_index else ("url", _URL)
    if record.name == name:
        _check(record, shape, file, findings)
    elif record.namespace in (None, protocol.SITEMAP_NAMESPACE):
        findings.add(codes.UNKNOWN_ELEMENT, Spot(file, record.line), f"<{record.name}> stands where <{name}> should")
    return record.name == name


def _check(node: Node, shape: Shape, file: str, findings: Findings) -> None:
    order = list(shape.children)
    counts: Counter[str] = Counter()
    previous, previous_rank = "", 0
    for child in node.children:
        spot = Spot(file, child.line)
        is_extension = shape is _URL and child.name in _EXTENSIONS
        namespace = protocol.EXTENSIONS[_EXTENSIONS[child.name]] if is_extension else node.namespace
        if child.name not in shape.children:
            # An entry may hold extensions that we don't know.
            if child.namespace == namespace or child.namespace in protocol.EXTENSIONS.values():
                cause = f"<{child.name}> can't stand in <{node.name}>{suggestion(child.name, order)}"
                findings.add(codes.UNKNOWN_ELEMENT, spot, cause)
            continue
        if child.namespace != namespace:
            findings.add(codes.WRONG_NAMESPACE, spot, f"<{child.name}> is in {child.namespace}, not {namespace}")
        rank = len(order) if is_extension else order.index(child.name)
        if rank < previous_rank:
            findings.add(codes.WRONG_ORDER, spot, f"<{child.name}> must come before <{previous}>")
        previous, previous_rank = child.name, rank
        counts[child.name] += 1
        if counts[child.name] == (most := shape.most.get(child.name, 1)) + 1:
            findings.add(codes.REPEATED_ELEMENT, spot, f"<{node.name}> holds more than {most:,} <{child.name}>")
        if isinstance(rule := shape.children[child.name], Shape):
            _check(child, rule, file, findings)
        else:
            for fault, cause in rule(child):
                findings.add(fault, spot, cause)
    for name in shape.required:
        if not counts[name]:
            findings.add(codes.MISSING_ELEMENT, Spot(file, node.line), f"<{node.name}> lacks <{name}>")
