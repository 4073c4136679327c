"""Publishes entries: the sitemaps, their lines in robots.txt, and the removal of stale files."""

from collections.abc import Collection, Iterable

from sitemapkit import read_the_docs, urls
from sitemapkit.codes import Code
from sitemapkit.diagnostics import Diagnostics, shown
from sitemapkit.formats import robots
from sitemapkit.model.entry import Entry
from sitemapkit.model.result import Result
from sitemapkit.publishing import leftovers
from sitemapkit.publishing.destination import Destination
from sitemapkit.publishing.layout import Layout
from sitemapkit.publishing.sorting import sort_entries
from sitemapkit.publishing.staging import Staging, staged, writing
from sitemapkit.settings.options import Options


def publish(entries: Iterable[Entry], to: Destination, options: Options, diagnostics: Diagnostics) -> Result:
    """Returns the files and the addresses to announce. On any failure, what was published stays."""
    with staged(to.folder, to.family) as staging:
        layout = Layout(to, options, staging)
        lists = sort_entries(entries, to, options, staging, layout.prolog)
        with writing(to.folder):
            if lists.count:
                layout.draft(lists)
            if lists.count and "atom" in options.formats and not lists.feed:
                diagnostics.add(Code.FEED_EMPTY, f"{to.stem}.atom", "not written, since no page has a date")
            ours = leftovers.our_files(to)
            _report_replacements(layout.names, ours, to, diagnostics)
            _draft_key(layout, to, options, diagnostics)
            sitemaps = [to.url(name) for name in layout.tops]
            _draft_robots(staging, to, sitemaps if options.robots else [], diagnostics)
            staging.commit()
            _delete((ours | leftovers.our_files(to)) - {*layout.names, *to.users_files}, to)
    return Result(sitemaps=sitemaps, files=[to.folder / name for name in layout.names])


def _report_replacements(
    names: Collection[str], ours: Collection[str], to: Destination, diagnostics: Diagnostics
) -> None:
    for name in names:
        path = to.folder / name
        if name in to.users_files:
            diagnostics.add(Code.SITEMAP_REPLACED, name, "the sitemap replaces this file from your sources")
        elif name not in ours and not name.endswith(".gz") and path.exists():
            diagnostics.add(Code.FILE_REPLACED, shown(path), "replaced, though it was no part of this sitemap")


def _delete(stale: Iterable[str], to: Destination) -> None:
    # Twins first, since only their originals show that they are ours.
    for name in sorted(stale, reverse=True):
        (to.folder / name).unlink()


def _draft_key(layout: Layout, to: Destination, options: Options, diagnostics: Diagnostics) -> None:
    if not options.indexnow_key:
        return
    layout.add(f"{options.indexnow_key}.txt", [options.indexnow_key.encode()])
    if not urls.is_root(to.base):
        diagnostics.add(Code.KEY_LOCATION, "indexnow_key", f"the key file is not at the root, but in {to.base}")


def _draft_robots(staging: Staging, to: Destination, sitemaps: list[str], diagnostics: Diagnostics) -> None:
    path = to.folder / "robots.txt"
    lines = " and ".join(f"`Sitemap: {url}`" for url in sitemaps)
    if not urls.is_root(to.base):
        if sitemaps:
            where = f"{urls.root(to.base)}robots.txt"
            diagnostics.add(Code.ROBOTS_ELSEWHERE, where, f"this file lies outside the site, so add {lines} to it")
        return
    if read_the_docs.is_building() and not path.exists():
        return
    before = path.read_bytes() if path.exists() else b""
    if b"\0" in before:
        diagnostics.add(Code.ROBOTS_UNREADABLE, "robots.txt", "crawlers can't read UTF-16, so it is left as it is")
        return
    after = robots.announced(before, sitemaps, to.family, to.superseded)
    if before and not after:
        staging.remove(path.name)
    elif after != before:
        staging.add(path.name, [after])
