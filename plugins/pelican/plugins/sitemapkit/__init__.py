"""Where Pelican looks for the plugin named `sitemapkit`."""

from pelican_sitemapkit import register

__all__ = ["register"]
