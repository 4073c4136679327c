"""The pages that are no document: indexes, search, source views and ablog's listings."""

import json
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from sphinx.application import Sphinx

from sitemapkit.adapter import Kind, replace_file

_UTILITY_TEMPLATES = ("genindex", "domainindex", "search")


class ExtraPage(NamedTuple):
    kind: Kind
    members: list[str]  # docnames


class ExtraPages:
    """A build with no changes may write none of these, so the last ones are kept beside the doctrees."""

    def __init__(self, app: Sphinx) -> None:
        self._seen: dict[str, ExtraPage] = {}
        self._file = Path(app.doctreedir, f"sitemapkit-{crc32(bytes(Path(app.outdir))):08x}.json")

    def record(self, app: Sphinx, name: str, template: str, context: dict[str, Any], doctree: object) -> None:
        """Note a page that is no document. Documents may be written by other processes, but these never are."""
        is_document = doctree is not None or (app.builder.name == "singlehtml" and name == app.config.root_doc)
        if not is_document and template != "opensearch.xml":
            self._seen[name] = _describe(name, template, context)

    def all(self) -> dict[str, ExtraPage]:
        """Return this build's pages and those that it did not write again, and save them for the next."""
        saved = json.loads(self._file.read_bytes()) if self._file.is_file() else {}
        pages = {}
        for name, page in saved.items():
            # Source views are written only when their module changes.
            if not self._seen or name.startswith("_modules/"):
                pages[name] = ExtraPage(*page)
        pages |= self._seen
        replace_file(self._file, json.dumps(pages).encode())
        return pages


def _describe(name: str, template: str, context: dict[str, Any]) -> ExtraPage:
    if template.startswith(_UTILITY_TEMPLATES) or name.startswith("_modules/"):
        return ExtraPage("utility", [])
    if not template.endswith(("collection.html", "catalog.html")):
        return ExtraPage("page", [])
    collections = [context["collection"]] if "collection" in context else context.get("catalog", ())
    if any(getattr(collection, "label", None) == "draft" for collection in collections) and name.endswith("/drafts"):
        return ExtraPage("utility", [])
    return ExtraPage("listing", sorted({post.docname for collection in collections for post in collection}))
