"""The one error that users see."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike

Place = PathLike[str] | str | None


class InputError(Exception):
    """A fault that the user can mend. It prints as one line: ``file:line: cause``."""

    def __init__(self, cause: str, path: Place = None, line: int | None = None) -> None:
        place = "".join(f"{part}:" for part in (path, line) if part is not None)
        super().__init__(f"{place} {cause}" if place else cause)
        self.cause, self.path, self.line = cause, path, line


@contextmanager
def blaming(path: Place, line: int | None = None) -> Iterator[None]:
    """Give a place to any `InputError` raised inside that has none."""
    try:
        yield
    except InputError as error:
        place = error.path or path
        raise InputError(error.cause, place, (error.line or line) if place else None) from error
