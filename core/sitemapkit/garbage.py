"""Keeps Python's cycle collector out of our share of a build."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collection_paused() -> Iterator[None]:
    """Each full pass walks all of the generator's objects: most of a second, at 10,000 Sphinx pages."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
