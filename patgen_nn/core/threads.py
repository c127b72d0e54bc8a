"""Spreads kernels that release the interpreter lock over the processor's cores."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import pairwise
from typing import TypeVar

T = TypeVar("T")
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
_SMALLEST_SHARE = 2048  # below this, handing work over costs more than doing it


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """One for each process: a forked child has its parent's pool, but none of the threads."""
    return ThreadPoolExecutor(CORES)


def shares(size: int) -> list[int]:
    """Bounds that cut `range(size)` into about one share for each core."""
    count = max(1, min(CORES, size // _SMALLEST_SHARE))
    return [size * share // count for share in range(count + 1)]


def in_parallel(work: Callable[[int, int], T], bounds: Sequence[int]) -> list[T]:
    """`work(start, stop)` for each two neighbouring bounds; the results come in order."""
    first, *rest = pairwise(bounds)
    others = [_pool(os.getpid()).submit(work, start, stop) for start, stop in rest]
    return [work(*first), *(other.result() for other in others)]
