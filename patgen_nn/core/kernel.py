"""The one way in which loops are compiled."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

from numba import njit
from numba.core.caching import FunctionCache

F = TypeVar("F", bound=Callable[..., Any])


class _ForgivingCache(FunctionCache):  # type: ignore[misc]
    """A cache that is damaged or cannot be written only costs the time to compile again."""

    def load_overload(self, *arguments: Any) -> Any:
        try:
            return super().load_overload(*arguments)
        except Exception:  # on wrong bytes, pickle and LLVM raise a dozen kinds
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, *arguments: Any) -> None:
        with suppress(Exception):  # saving reads the index first, which may still be damaged
            super().save_overload(*arguments)


def kernel(function: F) -> F:
    """Compile with Numba, keep the result on disk, and let other threads run meanwhile."""
    compiled = njit(nogil=True)(function)
    with suppress(RuntimeError):  # Numba found no folder that it may write to
        compiled._cache = _ForgivingCache(function)  # as `cache=True` does with its own class
    return cast(F, compiled)
