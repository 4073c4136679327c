"""Tells search engines what changed."""
