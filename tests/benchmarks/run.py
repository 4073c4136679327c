"""Runs one benchmark. They are not part of the tests: docs/performance.md has the results.

Usage: python tests/benchmarks/run.py NAME
"""

import sys
import tempfile
from pathlib import Path

import growth
import hosts

BENCHMARKS = {benchmark.__name__: benchmark for benchmark in (*hosts.BENCHMARKS, *growth.BENCHMARKS)}

if __name__ == "__main__":
    if sys.argv[-1] not in BENCHMARKS:
        sys.exit(f"{__doc__}\nNames: {', '.join(BENCHMARKS)}")
    with tempfile.TemporaryDirectory() as scratch:
        BENCHMARKS[sys.argv[-1]](Path(scratch))
