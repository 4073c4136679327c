"""Reads a large folder on several cores."""

import io
import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from multiprocessing import Pool
from typing import TypeVar

from sitemapkit.command.terminal import progress

_Job = TypeVar("_Job")
_Answer = TypeVar("_Answer")

# With fewer pages, starting the workers costs more than they save.
_FEWEST_JOBS = 5000
# Each takes memory, and past this the work that can't be shared dominates.
_MOST_WORKERS = 4


def map_on_cores(work: Callable[[_Job], _Answer], jobs: Sequence[_Job]) -> Iterator[_Answer]:
    """Like `map`, and shows progress."""
    workers = min(os.cpu_count() or 1, _MOST_WORKERS)
    if len(jobs) < _FEWEST_JOBS or workers == 1:
        yield from map(work, progress(jobs))
        return
    with Pool(workers, _keep_quiet) as pool:
        answers = pool.imap(work, jobs, chunksize=200)
        yield from (next(answers) for _ in progress(jobs))


def _keep_quiet() -> None:
    """Only the main process answers Ctrl-C and reports errors. If it is killed, a worker ends in silence."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stderr = io.StringIO()
