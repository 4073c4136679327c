"""Joining the sitemaps of sites that were built separately."""
