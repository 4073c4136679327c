"""Finding what changed, and telling search engines."""
