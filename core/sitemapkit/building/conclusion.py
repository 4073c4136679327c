"""The last stage: publishes each sitemap, and gives the account of every page."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from sitemapkit.building.build import Build, Candidate, Entries, Reasons
from sitemapkit.building.dates import Dated
from sitemapkit.building.places import Place
from sitemapkit.model.result import Outcome, Result
from sitemapkit.publishing.destination import Destination
from sitemapkit.publishing.publish import publish
from sitemapkit.publishing.report import write_report


def conclude(
    entries: Entries, reasons: Reasons, dates: Mapping[Candidate, Dated], build: Build, **destination: Any
) -> Result:
    """`destination` overrides fields of each Destination."""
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
        write_report(result, build.options.report, build.places[0].base)
    return result


def _outcomes(entries: Entries, reasons: Reasons, dates: Mapping[Candidate, Dated]) -> Iterator[Outcome]:
    for page, reason in reasons.items():
        yield Outcome(page.loc, page.where, page.headline, page.language, reason=reason)
    for page, entry in entries.items():
        outcome = Outcome(entry.loc, page.where, entry.title, page.language, entry)
        if entry.lastmod:
            dated = dates.get(page)
            outcome.date_source = dated.source if dated and dated.when == entry.lastmod else "hook"
        yield outcome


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
