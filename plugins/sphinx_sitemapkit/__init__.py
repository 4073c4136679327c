"""sitemapkit for Sphinx."""

from sphinx_sitemapkit.extension import setup

__all__ = ["setup"]
