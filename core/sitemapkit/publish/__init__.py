"""Writes a plan to the disk: splitting, staging, robots.txt and the report."""
