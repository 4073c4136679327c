"""True sitemaps for MkDocs, Pelican, Sphinx and any folder of HTML."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sitemapkit.building.pipeline import generate
    from sitemapkit.diagnostics import SitemapError
    from sitemapkit.model.entry import Entry, Image, News, Video
    from sitemapkit.model.page import Page, Reason, Site
    from sitemapkit.model.result import Result
    from sitemapkit.publishing.write import write
    from sitemapkit.settings.options import Options

__all__ = [
    "Entry",
    "Image",
    "News",
    "Options",
    "Page",
    "Reason",
    "Result",
    "Site",
    "SitemapError",
    "Video",
    "generate",
    "write",
]

# Loaded on first use: Pelican imports every installed plugin, enabled or not.
_HOMES = {
    "building.pipeline": ("generate",),
    "diagnostics": ("SitemapError",),
    "model.entry": ("Entry", "Image", "News", "Video"),
    "model.page": ("Page", "Reason", "Site"),
    "model.result": ("Result",),
    "publishing.write": ("write",),
    "settings.options": ("Options",),
}


def _load(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"sitemapkit.{module}"), name)
    raise AttributeError(f"module 'sitemapkit' has no attribute {name!r}")


if not TYPE_CHECKING:
    __getattr__ = _load


def setup(app: Any) -> Any:
    """Sphinx's entry point, so that `extensions = ["sitemapkit"]` works."""
    return import_module("sphinx_sitemapkit").setup(app)
