"""pelican-sitemap's settings and metadata, as ours."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from sitemapkit import SitemapError
from sitemapkit.adapter import Diagnostic, codes, layered, values

_KINDS = {"articles": "article", "pages": "page", "indexes": "listing"}
_FIELDS = {"priorities": "priority", "changefreqs": "changefreq"}


def options(settings: Mapping[str, Any]) -> Any:
    theirs = settings.get("SITEMAP") or {}
    try:
        translated = {
            "formats": theirs.get("format"),
            "exclude": [re.compile(expression) for expression in values.items(theirs.get("exclude"), r"\n")],
            "rules": [
                {"match": "*", "kind": _KINDS[group], field: value}
                for setting, field in _FIELDS.items()
                for group, value in theirs.get(setting, {}).items()
                if group in _KINDS
            ],
        }
    except (re.error, AttributeError, TypeError) as error:
        cure = "It must be a dictionary as pelican-sitemap takes it, with regular expressions in `exclude`"
        raise SitemapError(f"SITEMAP: {error}. {cure}.") from None
    return layered(translated, settings.get("SITEMAPKIT") or {})


def metadata(typed: Mapping[str, Any], settings: Mapping[str, Any]) -> dict[str, Any]:
    translated = {"sitemap_exclude": typed.get("private")}
    for key, read in (("priority", values.share), ("changefreq", values.changefreq)):
        # A site that never used pelican-sitemap may mean something else by these.
        if key in typed and ("SITEMAP" in settings or values.optional(read, typed[key]) is not None):
            translated[f"sitemap_{key}"] = typed[key]
    return {key: value for key, value in translated.items() if value is not None}


def diagnostics(settings: Mapping[str, Any]) -> Iterator[Diagnostic]:
    if any(name.rpartition(".")[2] == "sitemap" for name in settings["PLUGINS"] or ()):
        problem = 'pelican-sitemap is enabled too, as "sitemap" in PLUGINS or just by being installed'
        yield Diagnostic(codes.OTHER_PLUGIN, "PLUGINS", problem)
