"""A page's videos: those in its content, completed by its JSON-LD and then by its metadata."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from sitemapkit.basics import codes, protocol, urls
from sitemapkit.html import embeds
from sitemapkit.model.entry import Video
from sitemapkit.plan import references
from sitemapkit.plan.candidate import Candidate
from sitemapkit.plan.context import Context
from sitemapkit.plan.notes import Note
from sitemapkit.settings.metadata import Fields

# Given a field's name and its reference, the address; None if it can't be used.
_Resolve = Callable[[str, str], str | None]


@dataclass(eq=False, slots=True)
class _Draft:
    fields: Fields = field(default_factory=dict)
    addresses: set[str] = field(default_factory=set)  # all by which it may be named
    declared: bool = False


def videos_of(
    page: Candidate, description: str | None, furniture: Collection[str], context: Context, notes: list[Note]
) -> list[Video]:
    drafts: list[_Draft] = []
    if not page.is_listing:
        _add_elements(drafts, page, furniture, context, notes)
        _add_described(drafts, page, furniture, context)
    _add_declared(drafts, page, context, notes)
    return [video for draft in drafts if (video := _finished(draft, page, description, context, notes))]


def _add_elements(
    drafts: list[_Draft], page: Candidate, furniture: Collection[str], context: Context, notes: list[Note]
) -> None:
    for element in page.html.content.videos:
        if urls.absolute(element.sources[0], page.html.base) in furniture:
            continue
        sources = [url for source in element.sources if (url := references.in_content(source, page, context))]
        if not sources:
            problem = f"the video {element.sources[0]} is left out for want of a file that crawlers can fetch"
            notes.append(Note(codes.EMBED_INCOMPLETE, page, problem))
            continue
        fields = {
            "content": sources[0],
            "thumbnail": element.poster and references.in_content(element.poster, page, context),
            "title": element.title or element.caption,
            "description": element.caption,
        }
        _complete(drafts, _resolved(fields, lambda _, url: url)).addresses.update(sources)


def _add_described(drafts: list[_Draft], page: Candidate, furniture: Collection[str], context: Context) -> None:
    for described in page.html.content.described_videos:
        fields = _resolved(described, lambda _, reference: references.in_content(reference, page, context))
        is_furniture = any(urls.absolute(url, page.html.base) in furniture for url in _addresses(described))
        if _addresses(fields) and not is_furniture:
            _complete(drafts, fields)


def _add_declared(drafts: list[_Draft], page: Candidate, context: Context, notes: list[Note]) -> None:
    def resolve(name: str, reference: str) -> str | None:
        return references.in_metadata(reference, f"sitemap_video_{name}", page, context, notes)

    for declared in page.metadata.videos:
        fields = _resolved(declared, resolve)
        if _addresses(fields):
            _complete(drafts, fields).declared = True
        elif _addresses(declared):
            continue  # its address is dead, which has been reported
        elif len(drafts) == 1:
            drafts[0].fields |= fields
            drafts[0].declared = True
        else:
            cause = f"the page shows {len(drafts)} videos" if context.options.videos else "the `videos` option is off"
            problem = f"{cause}, so name the video with sitemap_video_content or sitemap_video_player"
            notes.append(Note(codes.VIDEO_INCOMPLETE, page, problem))


def _addresses(fields: Fields) -> list[str]:
    return [fields[name] for name in ("content", "player") if fields.get(name)]


def _resolved(fields: Fields, resolve: _Resolve) -> Fields:
    """With absolute addresses, a known player's in its one spelling, and nothing empty."""
    resolved = {}
    for name, value in fields.items():
        value = resolve(name, value) if value and name in protocol.VIDEO_ADDRESSES else value
        if name in ("content", "player") and (player := embeds.player(value or "")):
            resolved["player"] = player.address
        elif value not in (None, ""):
            resolved[name] = value
    return resolved


def _complete(drafts: list[_Draft], fields: Fields) -> _Draft:
    """Add `fields` to the video that they name, which may be a new one."""
    addresses = _addresses(fields)
    if not (draft := next((it for it in drafts if not it.addresses.isdisjoint(addresses)), None)):
        drafts.append(draft := _Draft())
    draft.fields |= fields
    draft.addresses.update(addresses)
    return draft


def _finished(
    draft: _Draft, page: Candidate, description: str | None, context: Context, notes: list[Note]
) -> Video | None:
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
    notes.append(Note(codes.VIDEO_INCOMPLETE if draft.declared else codes.EMBED_INCOMPLETE, page, problem))
    return None
