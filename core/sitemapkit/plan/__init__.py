"""Decides what the sitemap says, and writes nothing. `pipeline` runs the stages in order."""
