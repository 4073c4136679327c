"""Reading sitemaps that anyone wrote, for `check`, `merge` and `diff`."""
