"""Shortens the runs that are mostly the loading of Numba."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def without_collections() -> Iterator[None]:
    """Numba makes so many lasting objects that scanning them, at exit too, is a third of a run."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
