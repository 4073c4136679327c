"""A page's videos: those in its content, completed by its JSON-LD and then by its metadata."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from typing import Any

from sitemapkit import protocol, urls
from sitemapkit.building import references
from sitemapkit.building.build import Build, Candidate
from sitemapkit.diagnostics import Code
from sitemapkit.model.entry import Video
from sitemapkit.pages import embeds

Fields = dict[str, Any]
# Given a field's name and its reference, the address; None if it can't be used.
_Resolve = Callable[[str, str], str | None]


@dataclass(eq=False, slots=True)
class _Draft:
    fields: Fields = field(default_factory=dict)
    addresses: set[str] = field(default_factory=set)  # all by which it may be named
    declared: bool = False


def videos_of(
    page: Candidate, description: str | None, furniture: Collection[str], build: Build
) -> list[Video]:
    def in_content(_: str, reference: str) -> str | None:
        return references.in_content(reference, page, build)

    def in_metadata(name: str, reference: str) -> str | None:
        return references.in_metadata(reference, f"sitemap_video_{name}", page, build)

    drafts: list[_Draft] = []
    for fields, other_sources in _in_page(page, furniture):
        if draft := _merge(_resolved(fields, in_content), drafts, add=True):
            draft.addresses.update(filter(None, (in_content("content", source) for source in other_sources)))
    for fields in page.metadata.videos:
        resolved = _resolved(fields, in_metadata)
        if _addresses(fields) and not _addresses(resolved):
            continue
        if draft := _merge(resolved, drafts, add=bool(_addresses(fields))):
            draft.declared = True
        else:
            problem = (
                f"the page shows {len(drafts)} videos, so name one with sitemap_video_content or _player"
            )
            build.report(Code.VIDEO_INCOMPLETE, page, problem)
    return [video for draft in drafts if (video := _finished(draft, page, description, build))]


def _in_page(page: Candidate, furniture: Collection[str]) -> Iterator[tuple[Fields, list[str]]]:
    if page.is_listing:
        return
    content = page.html.content
    elements = [
        (
            {
                "content": it.sources[0],
                "thumbnail": it.poster,
                "title": it.title or it.caption,
                "description": it.caption,
            },
            it.sources,
        )
        for it in content.videos
    ]
    for fields, sources in [*elements, *((described, []) for described in content.described_videos)]:
        if not any(urls.absolute(source, page.html.base) in furniture for source in _addresses(fields)):
            yield fields, sources


def _addresses(fields: Fields) -> list[str]:
    return [fields[name] for name in ("content", "player") if fields.get(name)]


def _resolved(fields: Fields, resolve: _Resolve) -> Fields:
    resolved = {}
    for name, value in fields.items():
        value = resolve(name, value) if value and name in protocol.VIDEO_ADDRESSES else value
        if name in ("content", "player") and (player := embeds.player(value or "")):
            resolved["player"] = player.address
        elif value is not None:
            resolved[name] = value
    return resolved


def _merge(fields: Fields, drafts: list[_Draft], *, add: bool) -> _Draft | None:
    """Complete the video that `fields` name, or the only one if they name none. Failing that, `add` one."""
    addresses = _addresses(fields)
    named = [draft for draft in drafts if not draft.addresses.isdisjoint(addresses)] if add else drafts
    if add and addresses and not named:
        drafts += (named := [_Draft()])
    if not named or (len(named) > 1 and not add):
        return None
    named[0].fields |= fields
    named[0].addresses.update(addresses)
    return named[0]


def _finished(draft: _Draft, page: Candidate, description: str | None, build: Build) -> Video | None:
    video = Video(**draft.fields)
    # The page itself is neither the file nor the player.
    video.content, video.player = (None if url == page.loc else url for url in (video.content, video.player))
    player = embeds.player(video.player or "")
    video.thumbnail = video.thumbnail or (player.thumbnail if player else None)
    video.title = video.title or page.headline
    video.description = video.description or description or video.title
    if not (lacking := video.lacking()):
        return video
    keys = " and ".join(f"sitemap_video_{name}" for name in lacking)
    problem = f"the video {min(draft.addresses)} is left out for want of {keys}"
    build.report(Code.VIDEO_INCOMPLETE if draft.declared else Code.EMBED_INCOMPLETE, page, problem)
    return None
