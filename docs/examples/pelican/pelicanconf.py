SITENAME = "The harbour"
SITEURL = "https://example.org"
AUTHOR = "The harbour"
PATH = "content"
TIMEZONE = "Africa/Cairo"

PLUGINS = ["sitemapkit"]
