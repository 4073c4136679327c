"""Judges sitemaps against the protocol, the search engines' rules and the pages."""
