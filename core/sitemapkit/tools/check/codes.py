"""Everything that `check` can find. A warning makes it fail; a notice is only advice."""

from sitemapkit.basics.diagnostics import Code

MALFORMED = Code(
    "malformed",
    "warning",
    "The file can't be unpacked or parsed, or is no sitemap.",
    "Make the file well-formed XML, or text with one address on each line.",
)
NOT_UTF8 = Code(
    "not-utf8",
    "warning",
    "The file has another encoding.",
    "Save the file as UTF-8.",
)
LEADING_SPACE = Code(
    "leading-space",
    "warning",
    "White space comes before the XML declaration.",
    "Remove everything before `<?xml`.",
)
WRONG_NAMESPACE = Code(
    "wrong-namespace",
    "warning",
    "An element is outside its namespace.",
    "Use the namespace exactly as published, with http.",
)
TOO_LARGE = Code(
    "too-large",
    "warning",
    "A file has over 50,000 entries, 52,428,800 bytes or 1,000 news entries.",
    "Split the file, and list the parts in an index.",
)
EMPTY = Code(
    "empty",
    "warning",
    "A sitemap other than a news sitemap lists nothing.",
    "List at least one page, or publish no sitemap.",
)
SITEMAP_MISSING = Code(
    "sitemap-missing",
    "warning",
    "An index or robots.txt names a sitemap that does not exist.",
    "Publish that sitemap, or stop naming it.",
)
NESTED_INDEX = Code(
    "nested-index",
    "warning",
    "An index lists another index, or itself.",
    "List only sitemaps in an index, and name each index in robots.txt.",
)
UNKNOWN_ELEMENT = Code(
    "unknown-element",
    "warning",
    "The schemas have no such element in that place.",
    "Correct its name, or remove it.",
)
MISSING_ELEMENT = Code(
    "missing-element",
    "warning",
    "A required element or attribute is missing or empty.",
    "Add what is missing, or remove the whole item.",
)
REPEATED_ELEMENT = Code(
    "repeated-element",
    "warning",
    "An element appears more often than it may.",
    "Remove the extra elements.",
)
WRONG_ORDER = Code(
    "wrong-order",
    "warning",
    "Elements are out of order.",
    "Put the elements in the schema's order.",
)
BAD_ADDRESS = Code(
    "bad-address",
    "warning",
    "An address is relative, unencoded or too long, or has a fragment.",
    "Write the full address, percent-encoded, with no fragment.",
)
BAD_DATE = Code(
    "bad-date",
    "warning",
    "A date is impossible or partial, or a time lacks seconds or a zone.",
    "Write 2024-03-05, or 2024-03-05T14:00:00+02:00.",
)
BAD_VALUE = Code(
    "bad-value",
    "warning",
    "A value is out of range, too long, or not among the choices.",
    "Use a value that the protocol allows.",
)
FUTURE_DATE = Code(
    "future-date",
    "warning",
    "A `lastmod` lies in the future.",
    "Give the date of the last real change.",
)
PLACEHOLDER_DATE = Code(
    "placeholder-date",
    "warning",
    "A `lastmod` is in 1970 or earlier, which programs write when they have no date.",
    "Leave `lastmod` out where the date is not known.",
)
BUILD_DATES = Code(
    "build-dates",
    "warning",
    "Dates are all alike, share an exact second, or are the time at which the file was written.",
    "Give each page the date of its last real change, or none.",
)
OUT_OF_SCOPE = Code(
    "out-of-scope",
    "warning",
    "An address has another scheme, host or folder than its sitemap.",
    "List only addresses on the sitemap's own host, in or below its folder or that of an index in robots.txt.",
)
LISTED_TWICE = Code(
    "listed-twice",
    "warning",
    "An address is repeated.",
    "List each address once.",
)
BAD_HREFLANG = Code(
    "bad-hreflang",
    "warning",
    "Search engines can't use a code, or it names two pages.",
    "Use an ISO 639-1 language, with an optional script and country, once for each page.",
)
HREFLANG_NO_SELF = Code(
    "hreflang-no-self",
    "warning",
    "A page is not among its own versions.",
    "Add a link to the page itself.",
)
HREFLANG_ONE_WAY = Code(
    "hreflang-one-way",
    "warning",
    "A link is not returned.",
    "List every version, each with the same links.",
)
HREFLANG_UNTRANSLATED = Code(
    "hreflang-untranslated",
    "warning",
    "Two languages have the same text.",
    "Link only real translations, and leave copies out.",
)
BAD_VIDEO = Code(
    "bad-video",
    "warning",
    "A video's file or thumbnail is a web page.",
    "Name the video's own file or player, and an image as its thumbnail.",
)
OLD_NEWS = Code(
    "old-news",
    "warning",
    "A news article is over 48 hours old.",
    "Rebuild the site, so that articles leave after two days.",
)
DEAD_ADDRESS = Code(
    "dead-address",
    "warning",
    "A page, a translation or a media file does not exist.",
    "List the address at which it is really served, or remove it.",
)
NOINDEX = Code(
    "noindex",
    "warning",
    "A page forbids indexing, of itself, its images or its news.",
    "Remove the entry, or the page's robots directive.",
)
REDIRECT = Code(
    "redirect",
    "warning",
    "A page redirects.",
    "List the address that it leads to.",
)
CANONICAL_CONFLICT = Code(
    "canonical-conflict",
    "warning",
    "A page names another as canonical.",
    "List only canonical addresses, or correct the page's link.",
)
ERROR_PAGE = Code(
    "error-page",
    "warning",
    "A page has the name of an error page, such as 404.html.",
    "Leave error pages out.",
)
BLOCKED = Code(
    "blocked",
    "warning",
    "robots.txt disallows a page or a media file.",
    "Remove the entry, or the rule in robots.txt.",
)
BAD_ROBOTS = Code(
    "bad-robots",
    "warning",
    "Crawlers can't use robots.txt, or a sitemap's line in it.",
    "Keep robots.txt in UTF-8 and under 500 KiB, with full addresses for sitemaps.",
)
DEPRECATED = Code(
    "deprecated",
    "notice",
    "An image or video has an element that Google has retired.",
    "Google has ignored it since 2022; it does no harm.",
)
DISREGARDED = Code(
    "disregarded",
    "notice",
    "A value is valid, but not in the form that Google asks for.",
    "Correct it, or Google may ignore it.",
)
IMAGE_FORMAT = Code(
    "image-format",
    "notice",
    "Google does not index an image's format.",
    "Use AVIF, BMP, GIF, JPEG, PNG, SVG or WebP.",
)
CANONICAL_SPELLING = Code(
    "canonical-spelling",
    "notice",
    "A page's canonical link spells its address another way.",
    "Spell the address the same way in both.",
)
UNLISTED = Code(
    "unlisted",
    "notice",
    "A page in the folder may be indexed, but no sitemap names it. It may have been left out on purpose.",
    "If it was not left out on purpose, list it, or name its sitemap in robots.txt.",
)
HREFLANG_CONFLICT = Code(
    "hreflang-conflict",
    "notice",
    "For one language, a page's head and the sitemap name different pages.",
    "Make them agree. A theme may link every page to the other languages' home pages.",
)
MISSING_SLASH = Code(
    "missing-slash",
    "notice",
    "A folder's address does not end in a slash.",
    "Add the slash, unless your host serves the address without a redirect.",
)
ALL_BLOCKED = Code(
    "all-blocked",
    "notice",
    "robots.txt disallows everything.",
    "Remove `Disallow: /` before the site goes live.",
)

CHECK_CODES = tuple(value for value in globals().values() if isinstance(value, Code))
