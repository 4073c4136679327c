"""The stages, in order: survey, select, group, date, link, media, news, hook, publish."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from sitemapkit.building import inference
from sitemapkit.building.build import Build, Candidate
from sitemapkit.building.dates import Dated, date_pages
from sitemapkit.building.groups import gather, untranslated_copies
from sitemapkit.building.hook import apply_hook
from sitemapkit.building.hreflang import Links, link
from sitemapkit.building.media import find_media
from sitemapkit.building.news import find_news
from sitemapkit.building.places import Place, locate
from sitemapkit.building.selection import select
from sitemapkit.building.survey import survey
from sitemapkit.codes import Code
from sitemapkit.diagnostics import Diagnostics, file_errors
from sitemapkit.history.ledger import read_ledger, update_ledger
from sitemapkit.model.entry import Entry
from sitemapkit.model.page import Reason, Site
from sitemapkit.model.result import Outcome, Result
from sitemapkit.publishing import report
from sitemapkit.publishing.destination import Destination
from sitemapkit.publishing.publish import publish
from sitemapkit.settings.options import Options
from sitemapkit.settings.rules import ruled

Reasons = dict[Candidate, Reason]
Entries = dict[Candidate, Entry]


@file_errors()
def generate(site: Site, options: Options | None = None) -> Result:
    """Write the sitemap of a built site. Raises SitemapError, and then leaves what was published."""
    options = options or Options()
    if not options.enabled:
        return Result()
    ledger = read_ledger(options.ledger) if options.ledger else {}
    build = start(site, options)
    if not build.places:
        return Result(diagnostics=list(build.diagnostics))

    candidates = survey(build)
    reasons, links = choose(candidates, build)
    listed = [it for it in candidates if it not in reasons]
    dates = date_pages(candidates, reasons, ledger, build)
    media = find_media(listed, build)
    news = find_news(listed, build)
    entries = {
        it: Entry(
            it.loc,
            dates.of[it].when if it in dates.of else None,
            alternates=links.get(it, {}),
            images=media[it].images,
            videos=media[it].videos,
            news=news.get(it),
        )
        for it in listed
    }
    entries = adjust(entries, reasons, build)
    result = conclude(entries, reasons, dates.of, build)

    if options.ledger and not site.preview:
        records = {it.loc: record for it, record in dates.records.items() if it in entries}
        update_ledger(options.ledger, {place.base for place in build.places}, records)
    return result


def start(site: Site, options: Options) -> Build:
    # In a preview these would advise publishing the address of a development server.
    unhelpful = [str(Code.ROBOTS_ELSEWHERE), str(Code.KEY_LOCATION)] if site.preview else []
    build = Build(site, options, locate(site, options), Diagnostics([*options.silence, *unhelpful]))
    if options.report:
        sites = [site, *site.subsites]
        report.refuse_inside(
            options.report, [path for it in sites for path in (it.folder, *it.copied_folders)]
        )
    for diagnostic in site.diagnostics:
        build.report(diagnostic.code, diagnostic.where, diagnostic.problem)
    if not build.places:
        code = Code.DEVELOPMENT_BUILD if site.preview else Code.NO_BASE_URL
        state = f"{site.base_url!r} is not absolute" if site.base_url else "it is not set"
        build.report(code, site.base_url_setting, f"{state}, so no sitemap is written")
    return build


def choose(candidates: list[Candidate], build: Build) -> tuple[Reasons, dict[Candidate, Links]]:
    """The pages to leave out, and the links between the translations that remain."""
    if build.site.html_only:
        inference.infer_from_pages(candidates, build)
    reasons = select(candidates, build)
    listed = [it for it in candidates if it not in reasons]
    if build.site.html_only:
        inference.infer_translations(listed)
    groups = gather(listed, list(reasons), build)
    reasons |= dict.fromkeys(untranslated_copies(groups, listed, build), Reason.UNTRANSLATED)
    return reasons, link(
        [replace(it, pages=[p for p in it.pages if p not in reasons]) for it in groups], build
    )


def adjust(entries: Entries, reasons: Reasons, build: Build) -> Entries:
    """Apply the user's rules, metadata and hook. Adds to `reasons` for each entry that goes."""
    rules, hook = build.options.rules, build.options.hook
    for page, entry in entries.items():
        entry.title = page.headline
        for name, value in ruled(
            page.metadata, rules, *(page.names() if rules else ([], None)), page.page.kind
        ).items():
            setattr(entry, name, value)
    if not hook:
        return entries
    kept = apply_hook(hook, entries, build)
    firsts = {entry.loc: page for page, entry in reversed(kept.items())}
    reasons |= {page: Reason.HOOK for page in entries if page not in kept}
    reasons |= {page: Reason.DUPLICATE for page, entry in kept.items() if firsts[entry.loc] is not page}
    return {page: entry for page, entry in kept.items() if page not in reasons}


def conclude(
    entries: Entries, reasons: Reasons, dates: Mapping[Candidate, Dated], build: Build, **destination: Any
) -> Result:
    """Publish each sitemap, and then the report. `destination` overrides fields of each Destination."""
    result = Result(sorted(_outcomes(entries, reasons, dates), key=lambda outcome: outcome.loc))
    for owner in dict.fromkeys(place.owner for place in build.places):
        own = [page for page in (*entries, *reasons) if page.place.owner is owner]
        to = replace(_destination(owner, own, build), **destination)
        listed = sorted((entries[page] for page in own if page in entries), key=lambda entry: entry.loc)
        published = publish(listed, to, build.options, build.diagnostics)
        result.sitemaps += published.sitemaps
        result.files += published.files
    result.diagnostics = list(build.diagnostics)
    if build.options.report:
        report.write_report(result, build.options.report, build.places[0].base)
    return result


def _outcomes(entries: Entries, reasons: Reasons, dates: Mapping[Candidate, Dated]) -> Iterator[Outcome]:
    for page, reason in reasons.items():
        yield Outcome(page.loc, page.where, page.headline, page.language, reason=reason)
    for page, entry in entries.items():
        dated = dates.get(page)
        source = (
            (dated.source if dated and dated.when == entry.lastmod else "hook") if entry.lastmod else None
        )
        yield Outcome(entry.loc, page.where, entry.title, page.language, entry, date_source=source)


def _destination(owner: Place, pages: list[Candidate], build: Build) -> Destination:
    options, site = build.options, owner.site
    written = (it.page.file for it in pages if it.place is owner and not it.included)
    return Destination(
        site.folder,
        owner.base,
        options.filename,
        build.zone,
        gzip=build.site.gzip if options.gzip is None else options.gzip,
        name=site.name,
        flat=any(it.document and it.document.reads_flat_sitemap for it in pages),
        news=bool(options.news),
        users_files={*site.assets.values(), *written},
    )
