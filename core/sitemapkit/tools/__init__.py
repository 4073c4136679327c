"""The commands that read finished sitemaps: `check`, `diff` and `submit`."""
