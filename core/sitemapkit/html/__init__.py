"""What a built page says: its content, its media, and whether it may be indexed."""
