"""The stages, in order: survey, select, link, date, media, news, adjust, conclude."""

from dataclasses import replace

from sitemapkit import read_the_docs
from sitemapkit.building import inference
from sitemapkit.building.adjustment import adjust
from sitemapkit.building.build import Build, Candidate, Reasons
from sitemapkit.building.conclusion import conclude
from sitemapkit.building.dates import date_pages
from sitemapkit.building.groups import gather, untranslated_copies
from sitemapkit.building.hreflang import Links, link
from sitemapkit.building.media import find_media
from sitemapkit.building.news import find_news
from sitemapkit.building.places import locate
from sitemapkit.building.selection import select
from sitemapkit.building.survey import survey
from sitemapkit.codes import Code
from sitemapkit.diagnostics import Diagnostics, file_errors
from sitemapkit.garbage import collection_paused
from sitemapkit.history.ledger import read_ledger, update_ledger
from sitemapkit.model.entry import Entry
from sitemapkit.model.page import Reason, Site
from sitemapkit.model.result import Result
from sitemapkit.publishing import report
from sitemapkit.settings.options import Options


@file_errors()
@collection_paused()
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

    if options.ledger and not build.site.preview:
        records = {it.loc: record for it, record in dates.records.items() if it in entries}
        update_ledger(options.ledger, {place.base for place in build.places}, records)
    return result


def start(site: Site, options: Options) -> Build:
    site = replace(site, preview=site.preview or read_the_docs.is_pull_request())
    # In a preview these would advise publishing the address of a development server.
    unhelpful = [str(Code.ROBOTS_ELSEWHERE), str(Code.KEY_LOCATION)] if site.preview else []
    build = Build(site, options, locate(site, options), Diagnostics([*options.silence, *unhelpful]))
    if options.report:
        sites = [site, *site.subsites]
        published = [folder for it in sites for folder in (it.folder, *it.copied_folders)]
        report.refuse_inside(options.report, published)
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
    for group in groups:
        group.pages = [it for it in group.pages if it not in reasons]
    return reasons, link(groups, build)
