"""From entries to files: splitting, atomic replacement, robots.txt and the report."""
