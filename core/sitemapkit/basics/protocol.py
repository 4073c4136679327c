"""The names and limits that sitemaps.org and the search engines set."""

from datetime import timedelta

SITEMAP_NAMESPACE = "http://www.sitemaps.org/schemas/sitemap/0.9"
ATOM_NAMESPACE = "http://www.w3.org/2005/Atom"
EXTENSIONS = {
    "xhtml": "http://www.w3.org/1999/xhtml",
    "image": "http://www.google.com/schemas/sitemap-image/1.1",
    "video": "http://www.google.com/schemas/sitemap-video/1.1",
    "news": "http://www.google.com/schemas/sitemap-news/0.9",
}

MAX_URLS = 50_000
MAX_BYTES = 52_428_800
LOC_LENGTHS = range(12, 2048)
CHANGEFREQS = ("always", "hourly", "daily", "weekly", "monthly", "yearly", "never")
X_DEFAULT = "x-default"

MAX_IMAGES = 1000
# These two are in the order that the schemas demand.
IMAGE_ELEMENTS = ("loc", "caption", "geo_location", "title", "license")
VIDEO_ELEMENTS = (
    *("thumbnail_loc", "title", "description", "content_loc", "player_loc", "duration", "expiration_date"),
    *("rating", "content_segment_loc", "view_count", "publication_date", "tag", "category"),
    *("family_friendly", "restriction", "gallery_loc", "price", "requires_subscription", "uploader"),
    *("tvshow", "platform", "live", "id"),
)
VIDEO_ADDRESSES = ("thumbnail", "content", "player", "gallery", "uploader_info")
VIDEO_TEXT_LIMITS = {"title": 100, "description": 2048, "category": 256, "uploader": 255}
MAX_VIDEO_TAGS = 32
MAX_VIDEO_SECONDS = 28_800
MAX_VIDEO_RATING = 5
PLATFORMS = ("web", "mobile", "tv")
RELATIONSHIPS = ("allow", "deny")

MAX_NEWS = 1000
NEWS_WINDOW = timedelta(hours=48)
