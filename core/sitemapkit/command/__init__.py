"""The `sitemapkit` command."""
