"""Each page's images, and the theme's media, which belong to no page."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from sitemapkit.basics import codes, protocol, urls
from sitemapkit.html import document
from sitemapkit.model.entry import Image, Video
from sitemapkit.model.result import DroppedMedia
from sitemapkit.plan import references
from sitemapkit.plan.candidate import Candidate
from sitemapkit.plan.context import Context
from sitemapkit.plan.notes import Note
from sitemapkit.plan.videos import videos_of

_FEWEST_FOR_FURNITURE = 10


class Media(NamedTuple):
    images: Sequence[Image]
    videos: Sequence[Video]
    dropped: Sequence[DroppedMedia] = ()


NO_MEDIA = Media((), ())


def find_media(
    listed: list[Candidate], first_version: dict[Candidate, Candidate], context: Context
) -> tuple[dict[Candidate, Media], list[Note]]:
    notes: list[Note] = []
    _report_unread(listed, context, notes)
    furniture = _furniture(listed, first_version)
    is_usable = cache(partial(references.is_usable, context=context))
    # Themes put the site's description on each page that lacks its own.
    descriptions = Counter(it.html.description for it in listed)
    media = {}
    for page in listed:
        offers = () if page.is_listing else page.html.content.images
        found = [url for offer in offers if (url := next(filter(is_usable, offer), None)) and url not in furniture]
        own = page.html.description if descriptions[page.html.description] == 1 else None
        media[page] = Media(
            [] if page.html.directives.noimageindex else _images(found, page, context, notes),
            videos_of(page, page.metadata.description or own, furniture, context, notes),
        )
    return media, notes


def _images(found: list[str], page: Candidate, context: Context, notes: list[Note]) -> list[Image]:
    images = {url: Image(url) for url in found}
    for declared in page.metadata.images:
        fields = dict(declared)
        if "url" not in fields:
            notes.append(Note(codes.BAD_METADATA, page, "sitemap_images: an image lacks its `url`"))
        elif url := references.in_metadata(fields.pop("url"), "sitemap_images", page, context, notes):
            if "license" in fields:
                fields["license"] = _licence(fields["license"], page, context, notes)
            images[url] = Image(url, **fields)
    return list(images.values())[: protocol.MAX_IMAGES]


def _licence(reference: str, page: Candidate, context: Context, notes: list[Note]) -> str | None:
    url = urls.absolute(reference, page.html.base)
    if url and not context.is_dead(url):
        return url
    notes.append(
        Note(codes.BAD_METADATA, page, f"sitemap_images.license: {reference!r} is not the address of a licence")
    )
    return None


def _furniture(listed: list[Candidate], first_version: dict[Candidate, Candidate]) -> set[str]:
    """What stands on over half the pages. Listings repeat their members, and translations each other."""
    if len(listed) < _FEWEST_FOR_FURNITURE:
        return set()
    pages: dict[str, set[str]] = defaultdict(set)
    for page in listed:
        if page.html.is_html and not page.is_listing:
            pages[first_version.get(page, page).loc].update(_shown_on(page))
    counts = Counter(url for shown in pages.values() for url in shown)
    return {url for url, count in counts.items() if count > max(len(pages), _FEWEST_FOR_FURNITURE - 1) / 2}


def _shown_on(page: Candidate) -> Iterator[str]:
    content = page.html.content
    for offers in content.images:
        yield from offers
    sources = [video.sources[0] for video in content.videos]
    sources += [video.get("content") or video.get("player") or "" for video in content.described_videos]
    yield from filter(None, (urls.absolute(source, page.html.base) for source in sources))


def _report_unread(listed: list[Candidate], context: Context, notes: list[Note]) -> None:
    for page in listed:
        if page.html.too_large:
            limits = f"{document.MAX_BYTES // 10**6} MB or {document.MAX_DEPTH:,} levels deep"
            notes.append(
                Note(codes.PAGE_TOO_LARGE, page, f"the page is over {limits}, so its media are not looked for")
            )
    if context.options.content_selector and listed and not any(it.html.content.selected for it in listed):
        notes.append(Note(codes.SELECTOR_UNMATCHED, "content_selector", "it matches nothing on any page"))
