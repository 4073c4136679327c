"""Reads a large folder on several cores."""

import io
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from multiprocessing import parent_process
from typing import TypeVar

from sitemapkit.basics.diagnostics import SitemapError
from sitemapkit.command.terminal import progress

_Job = TypeVar("_Job")
_Answer = TypeVar("_Answer")

# With fewer pages, starting the workers costs more than they save.
_FEWEST_JOBS = 5000
# Each takes memory, and past this the work that can't be shared dominates.
_MOST_WORKERS = 4


def map_on_cores(work: Callable[[_Job], _Answer], jobs: Sequence[_Job]) -> Iterator[_Answer]:
    """Do what `map` does, and show progress."""
    workers = min(os.cpu_count() or 1, _MOST_WORKERS)
    if len(jobs) < _FEWEST_JOBS or workers == 1:
        yield from map(work, progress(jobs))
        return
    pool = ProcessPoolExecutor(workers, initializer=_start_worker)
    try:
        answers = pool.map(work, jobs, chunksize=200)
        for _ in progress(jobs):
            yield next(answers)
    except BrokenProcessPool:
        raise SitemapError("A process that read pages was killed, perhaps for lack of memory. Try again.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    """Leave Ctrl-C and errors to the main process, and end if that is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stderr = io.StringIO()
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)
