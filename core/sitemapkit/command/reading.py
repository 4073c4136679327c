"""The commands that read finished sitemaps: `check`, `diff` and `submit`.

Each imports its own work, so that `build` does not pay for the network's libraries.
"""

import os
import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import click

from sitemapkit.basics import urls, values
from sitemapkit.basics.diagnostics import counted
from sitemapkit.command.cores import map_on_cores
from sitemapkit.command.terminal import FINDINGS, progress, say
from sitemapkit.settings.options import Options

if TYPE_CHECKING:
    from sitemapkit.tools.submit.sending import Engine

# Where each engine's key or token is kept.
_KEY_VARIABLES = {"indexnow": "INDEXNOW_KEY", "google": "GOOGLE_ACCESS_TOKEN", "baidu": "BAIDU_TOKEN"}


def _url(_: click.Context, parameter: click.Parameter, typed: str | None) -> str | None:
    if typed is None:
        return None
    read = urls.base_url if parameter.name == "base_url" else urls.absolute
    url = read(typed)
    if not url:
        # Not repeated here, since an endpoint may hold a token.
        raise click.BadParameter("give a full address, which starts with https://")
    return url


def _check_codes(_: click.Context, __: click.Parameter, typed: tuple[str, ...]) -> list[str]:
    from sitemapkit.tools.check.codes import CHECK_CODES

    known = [code.name for code in CHECK_CODES]
    try:
        return [values.choice(name, known) for name in " ".join(typed).replace(",", " ").split()]
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


def _report_path(_: click.Context, __: click.Parameter, typed: str | None) -> Path | None:
    return Options(report=typed).report if typed else None


_BASE_URL = click.option(
    "--base-url",
    metavar="URL",
    callback=_url,
    help="Where the folder is served; for a URL, the site of which it serves a copy.",
)


@click.command()
@click.argument("target")
@_BASE_URL
@click.option("--format", "style", type=click.Choice(["text", "json"], case_sensitive=False), default="text")
@click.option("--max-pages", type=click.IntRange(0), default=200, show_default=True, help="To fetch from a URL.")
@click.option("--silence", multiple=True, metavar="CODE", callback=_check_codes, help="A code to ignore. Repeatable.")
@click.option("--report", metavar="FILE", callback=_report_path, help="Write an .html or .json report, as build does.")
def check(
    target: str, base_url: str | None, style: str, max_pages: int, silence: list[str], report: Path | None
) -> None:
    """Check anyone's sitemap: a file, a built folder or a URL.

    \b
    Examples:
      sitemapkit check site --base-url https://example.org/
      sitemapkit check sitemap.xml.gz --format json
      sitemapkit check https://example.org/ --silence build-dates --report report.html
    """
    from sitemapkit.sitemaps.crawl import open_source
    from sitemapkit.tools.check import check, output
    from sitemapkit.tools.check.report import refuse_bad_path, write_check_report

    source = open_source(target, base_url)
    if report:
        refuse_bad_path(report, source)
    settings = check.Settings(max_pages, silence, progress, map_on_cores)
    checked = check.check(source, target, settings, datetime.now(UTC))
    if report:
        write_check_report(checked, report)
    click.echo(output.as_json(checked.findings) if style == "json" else output.as_text(checked.findings))
    sys.exit(FINDINGS if checked.findings.warnings else 0)


@click.command()
@click.argument("old")
@click.argument("new")
@_BASE_URL
def diff(old: str, new: str, base_url: str | None) -> None:
    """Print the addresses added, removed or given a newer date.

    Each side is a file, a folder or a URL. If OLD answers 404, every address is new.

    \b
    Example:
      sitemapkit diff https://example.org/ site > changed.txt
    """
    from sitemapkit.tools.diff import changed

    for address in changed(old, new, base_url):
        click.echo(address)


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--engine", type=click.Choice(list(_KEY_VARIABLES), case_sensitive=False), default="indexnow")
@click.option("--key", help="The key or token. Default: INDEXNOW_KEY, GOOGLE_ACCESS_TOKEN or BAIDU_TOKEN.")
@click.option("--property", "site_property", help="For Google: https://example.org/ or sc-domain:example.org.")
@click.option("--key-location", metavar="URL", callback=_url, help="IndexNow's key file, or its folder.")
@click.option("--endpoint", metavar="URL", callback=_url, help="Where to send. Default: the engine's own.")
@click.option("--dry-run", is_flag=True, help="Print what would be sent, and send nothing.")
def submit(
    file: BinaryIO,
    engine: str,
    key: str | None,
    site_property: str | None,
    key_location: str | None,
    endpoint: str | None,
    dry_run: bool,
) -> None:
    """Tell search engines about the addresses in FILE (- for standard input).

    Prints the addresses that were not accepted, ready to be sent again. For Google, FILE names sitemaps.

    \b
    Examples:
      INDEXNOW_KEY=0123456789abcdef sitemapkit submit changed.txt > again.txt
      GOOGLE_ACCESS_TOKEN=... sitemapkit submit sitemaps.txt --engine google --property sc-domain:example.org
      BAIDU_TOKEN=... sitemapkit submit changed.txt --engine baidu
    """
    from sitemapkit.tools.submit import addresses, sending

    if key_location and engine != "indexnow":
        raise click.UsageError("--key-location is only for IndexNow.")
    if site_property and engine != "google":
        raise click.UsageError("--property is only for --engine google.")
    listed = addresses.read_addresses(file)
    if not listed:
        say("Nothing to submit.")
        return
    service = _engine(engine, key or os.environ.get(_KEY_VARIABLES[engine]), site_property, key_location, endpoint)
    refused = set(sending.submit(listed, service, say, dry_run=dry_run))
    printed = set(listed) - refused if dry_run else refused
    for address in listed:
        if address in printed:
            click.echo(address)
    if refused:
        say(f"Not accepted: {len(refused):,} of {counted(len(listed), 'address', 'addresses')}.")
        sys.exit(FINDINGS)


def _engine(
    name: str, key: str | None, site_property: str | None, key_location: str | None, endpoint: str | None
) -> "Engine":
    from sitemapkit.tools.submit import baidu, google, indexnow

    if name == "google":
        return google.Google(key, site_property, endpoint)
    if name == "baidu":
        return baidu.Baidu(key, endpoint)
    return indexnow.IndexNow(key, key_location, endpoint)
