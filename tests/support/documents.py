"""Sitemaps as other tools write them."""

from sitemapkit.basics import protocol
from support.sitemaps import BASE

_NAMESPACES = f'xmlns="{protocol.SITEMAP_NAMESPACE}"' + "".join(
    f' xmlns:{prefix}="{namespace}"' for prefix, namespace in protocol.EXTENSIONS.items()
)


def url(path, more=""):
    return f"<url><loc>{path if '://' in path else BASE + path}</loc>{more}</url>"


def link(code, path):
    return f'<xhtml:link rel="alternate" hreflang="{code}" href="{BASE}{path}"/>'


def urlset(*records):
    """The first record is on line 3."""
    return "\n".join(['<?xml version="1.0" encoding="UTF-8"?>', f"<urlset {_NAMESPACES}>", *records, "</urlset>"])


def index(*addresses):
    records = "\n".join(f"<sitemap><loc>{address}</loc></sitemap>" for address in addresses)
    return f"<sitemapindex {_NAMESPACES}>\n{records}</sitemapindex>"
