"""The configuration as the user wrote it, which Sphinx keeps only privately."""

from typing import Any

from sphinx.config import Config


def settings(config: Config) -> dict[str, Any]:
    """Return what conf.py and `-D` set, including names that no extension has declared."""
    return {**config._raw_config, **config.overrides}


def language(config: Config) -> str:
    """Return the language in conf.py, which all builds share. Each chooses its own with `-D`."""
    return str(config._raw_config.get("language") or "en")
