"""The one way in which loops are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """Compile with Numba, keep the result on disk, and let other threads run meanwhile."""
    return cast(F, njit(cache=True, nogil=True)(function))
