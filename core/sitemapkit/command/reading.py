"""The commands that read finished sitemaps: `check`, `diff` and `submit`.

Each imports its own work, so that `build` does not pay for the network's libraries.
"""

import os
import sys
from typing import BinaryIO

import click

from sitemapkit.basics import urls
from sitemapkit.basics.diagnostics import counted
from sitemapkit.command.terminal import FINDINGS, progress, say


def _url(_: click.Context, parameter: click.Parameter, typed: str | None) -> str | None:
    if typed is None:
        return None
    read = urls.base_url if parameter.name == "base_url" else urls.absolute
    if not (url := read(typed)):
        # Not repeated here, since an endpoint may hold a token.
        raise click.BadParameter("give a full address, which starts with https://")
    return url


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
def check(target: str, base_url: str | None, style: str, max_pages: int) -> None:
    """Check anyone's sitemap: a file, a built folder or a URL.

    \b
    Examples:
      sitemapkit check site --base-url https://example.org/
      sitemapkit check sitemap.xml.gz --format json
      sitemapkit check https://example.org/
    """
    from sitemapkit.tools.check import check

    findings = check.check(target, base_url, max_pages, progress)
    click.echo(findings.as_json() if style == "json" else "\n".join(findings.lines()))
    sys.exit(FINDINGS if findings.warnings else 0)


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
@click.option("--engine", type=click.Choice(["indexnow", "baidu"], case_sensitive=False), default="indexnow")
@click.option("--key", help="IndexNow's key or Baidu's token. Default: INDEXNOW_KEY or BAIDU_TOKEN.")
@click.option("--key-location", metavar="URL", callback=_url, help="IndexNow's key file, or its folder.")
@click.option("--endpoint", metavar="URL", callback=_url, help="Where to send. Default: the engine's own.")
@click.option("--dry-run", is_flag=True, help="Print what would be sent, and send nothing.")
def submit(
    file: BinaryIO, engine: str, key: str | None, key_location: str | None, endpoint: str | None, dry_run: bool
) -> None:
    """Tell search engines about the addresses in FILE (- for standard input).

    Prints the addresses that were not accepted, ready to be sent again.

    \b
    Examples:
      INDEXNOW_KEY=0123456789abcdef sitemapkit submit changed.txt > again.txt
      BAIDU_TOKEN=... sitemapkit submit changed.txt --engine baidu
    """
    from sitemapkit.tools.submit import addresses, baidu, indexnow, sending

    if engine == "baidu" and key_location:
        raise click.UsageError("--key-location is only for IndexNow.")
    if not (listed := addresses.read_addresses(file)):
        say("Nothing to submit.")
        return
    service = (
        baidu.Baidu(key or os.environ.get("BAIDU_TOKEN"), endpoint)
        if engine == "baidu"
        else indexnow.IndexNow(key or os.environ.get("INDEXNOW_KEY"), key_location, endpoint)
    )
    refused = set(sending.submit(listed, service, say, dry_run=dry_run))
    for address in listed:
        if (address not in refused) if dry_run else (address in refused):
            click.echo(address)
    if refused:
        say(f"Not accepted: {len(refused):,} of {counted(len(listed), 'address', 'addresses')}.")
        sys.exit(FINDINGS)
