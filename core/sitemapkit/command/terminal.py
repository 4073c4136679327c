"""What the command shows while it works, and how it ends."""

import io
import os
import sys
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

import click

from sitemapkit.diagnostics import RequestError, SitemapError, file_errors

_Item = TypeVar("_Item")
_LINE_EVERY = 10_000

FINDINGS = 1  # or a failed request
BAD_INPUT = 2
# As shells report SIGINT and SIGPIPE.
INTERRUPTED = 130
PIPE_CLOSED = 141


def say(message: str) -> None:
    """Standard output is kept for results that another command may read."""
    click.echo(message, err=True)


def progress(pages: Sequence[_Item]) -> Iterator[_Item]:
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import track

        yield from track(pages, "Reading pages", console=Console(stderr=True), transient=True)
        return
    for done, page in enumerate(pages, 1):
        yield page
        if done % _LINE_EVERY == 0:
            say(f"Read {done:,} of {len(pages):,} pages")


class QuietGroup(click.Group):
    """Ends with one line and the stated status, never a traceback."""

    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            with file_errors():
                return super().invoke(ctx)
        except SitemapError as error:
            say(f"Error: {error}")
            ctx.exit(FINDINGS if isinstance(error, RequestError) else BAD_INPUT)
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)
        except BrokenPipeError:
            # Python would complain again as it flushes on exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(PIPE_CLOSED)
