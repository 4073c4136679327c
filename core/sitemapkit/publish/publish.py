"""Carries out a plan: its sitemaps, its report and its ledger."""

from sitemapkit.basics import codes
from sitemapkit.basics.diagnostics import unsilenced
from sitemapkit.basics.disk import ensure_writable
from sitemapkit.history.ledger import update_ledger
from sitemapkit.model.result import Result
from sitemapkit.plan.pipeline import Plan
from sitemapkit.publish.report import write_report
from sitemapkit.publish.sitemap import publish_sitemap

# In a preview, these would advise publishing the address of a development server.
_ONLY_FOR_REAL_SITES = (codes.ROBOTS_ELSEWHERE.name, codes.KEY_LOCATION.name)


def publish(plan: Plan) -> Result:
    """Write what was planned. Raises SitemapError, and then leaves what was published before."""
    options = plan.options
    if options.report:
        ensure_writable(options.report)
    result = Result(list(plan.outcomes), list(plan.diagnostics))
    silenced = (*options.silence, *_ONLY_FOR_REAL_SITES) if plan.is_preview else options.silence
    for destination, entries in plan.sitemaps:
        published = publish_sitemap(entries, destination, options)
        result.diagnostics += unsilenced(published.diagnostics, silenced)
        result.sitemaps += published.sitemaps
        result.files += published.files
        result.count += published.count
    if options.report and plan.sitemaps:
        write_report(result, options.report, plan.sitemaps[0].destination.base)
    if plan.ledger:
        update_ledger(plan.ledger)
    return result
