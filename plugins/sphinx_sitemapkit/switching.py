"""sphinx-sitemap's settings, as ours."""

import fnmatch
import posixpath
import re
from collections.abc import Iterator
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config

from sitemapkit import SitemapError
from sitemapkit.adapter import Diagnostic, codes, layered, values
from sphinx_sitemapkit import configured


def options(config: Config, ours: dict[str, Any]) -> Any:
    """Return our settings, on top of those that sphinx-sitemap's amount to."""
    theirs = configured.settings(config)
    patterns = values.items(theirs.get("sitemap_excludes"))
    translated: dict[str, Any] = {
        "base_url": _base_url(config, config.language) if theirs.keys() & {"site_url", "sitemap_url_scheme"} else None,
        # Some give a path out of the build's folder, where a sitemap would not be this build's.
        "filename": posixpath.basename(str(theirs.get("sitemap_filename") or "")) or None,
        "exclude": [re.compile("^" + fnmatch.translate(str(pattern))) for pattern in patterns],
        "lastmod": [] if theirs.get("sitemap_show_lastmod") is False else None,
    }
    locales = values.items(theirs.get("sitemap_locales"))
    has_language_folders = "{lang}" in theirs.get("sitemap_url_scheme", "")
    if locales and has_language_folders and translated["base_url"] and "base_url" not in ours:
        languages = [configured.language(config), *locales, config.language]
        translated["languages"] = {language: _base_url(config, language) for language in languages}
    return layered(translated, ours)


def _base_url(config: Config, language: str) -> str | None:
    """Return a language's base URL. Only a stated scheme counts: the default adds a folder that most sites lack."""
    theirs = configured.settings(config)
    site, scheme = theirs.get("site_url") or config.html_baseurl, theirs.get("sitemap_url_scheme", "{link}")
    folder, link, rest = str(scheme).partition("{link}")
    if not link or rest:
        raise SitemapError(f"sitemap_url_scheme: {scheme!r} must end in {{link}}. Or remove it, and set html_baseurl.")
    version = f"{config.version}/" if config.version else ""
    folder = folder.replace("{lang}", f"{language}/").replace("{version}", version)
    return f"{site.rstrip('/')}/{folder.lstrip('/')}" if site else None


def diagnostics(app: Sphinx) -> Iterator[Diagnostic]:
    if "sphinx_sitemap" in app.extensions:
        problem = 'sphinx-sitemap is enabled too, as "sphinx_sitemap" in `extensions`'
        yield Diagnostic(codes.OTHER_PLUGIN, "conf.py", problem)
