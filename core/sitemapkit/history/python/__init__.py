"""Dates an API page by the Python objects that it documents. Nothing is imported or run."""
