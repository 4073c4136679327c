"""Judging sitemaps against the protocol, the search engines and the pages."""
