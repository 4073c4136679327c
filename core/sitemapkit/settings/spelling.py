"""Applies the options that say how the host spells addresses."""

from sitemapkit.basics import platforms, urls
from sitemapkit.settings.options import Options


def as_served(url: str, options: Options) -> str:
    """Return a page's address as its host serves it, without a redirect."""
    is_clean = platforms.is_cloudflare_pages() if options.clean_urls is None else options.clean_urls
    if is_clean:
        url = urls.cleaned(url)
    if not options.trailing_slash and not urls.is_root(url):
        url = url.removesuffix("/")
    return url
