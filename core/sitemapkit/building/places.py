"""Where each site is served, and whose sitemap lists it."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field

from sitemapkit import languages, read_the_docs, urls
from sitemapkit.diagnostics import SitemapError
from sitemapkit.folders import has_file
from sitemapkit.model.page import Site
from sitemapkit.settings.options import Options


@dataclass(eq=False, slots=True)
class Place:
    site: Site
    base: str
    # What the generator took the base URL to be, which its canonical links follow.
    generators_base: str | None
    # The outermost site that this one lies in. Its sitemap lists this one's pages.
    owner: "Place" = field(init=False)

    def url(self, path: str) -> str:
        return self.base + urls.encode_path(path)

    def path(self, file: str) -> str:
        # Not pathlib, which costs more than reading the page.
        return os.path.join(self.site.folder, file)

    def has(self, file: str) -> bool:
        return has_file(self.site.folder, file)

    def file_at(self, url: str) -> str | None:
        path = urls.path_below(self.base, url)
        return None if path is None else urls.served_file(path, self.has)


def locate(site: Site, options: Options) -> list[Place]:
    """The site and its subsites; none if it has no absolute base URL."""
    own = urls.base_url(site.base_url or "")
    told = None if site.preview and own else _language_base(site, options, required=True) or options.base_url
    base = told or own or read_the_docs.base_url()
    if not base:
        return []
    main = Place(site, base, own)
    places = [main, *_subsites(main, options)]
    for place in places:
        place.owner = min((it for it in places if place.base.startswith(it.base)), key=lambda it: len(it.base))
    return places


def _subsites(main: Place, options: Options) -> Iterator[Place]:
    for site in main.site.subsites:
        own = urls.base_url(site.base_url or "")
        told = None if main.site.preview else _language_base(site, options, required=False)
        if base := told or _moved_with(main, site, own):
            yield Place(site, base, own)


def _moved_with(main: Place, site: Site, own: str | None) -> str | None:
    """A subsite below the main site is served where its files lie, whatever it was told."""
    if own and not own.startswith(main.generators_base or main.base):
        return own
    if site.folder.is_relative_to(main.site.folder):
        return main.url("".join(f"{part}/" for part in site.folder.relative_to(main.site.folder).parts))
    return own and main.base + own.removeprefix(main.generators_base or main.base)


def _language_base(site: Site, options: Options, *, required: bool) -> str | None:
    if not options.languages or not site.language:
        return None
    bases = (base for code, base in options.languages.items() if languages.same(code, site.language))
    if not (base := next(bases, None)) and required and not site.subsites:
        raise SitemapError(f"languages: this build's language, {site.language}, is missing. Add its base URL.")
    return base
