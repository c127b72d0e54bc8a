"""The one error that users see."""

from os import PathLike


class InputError(Exception):
    """A fault that the user can mend. It prints as one line: ``file:line: cause``."""

    def __init__(
        self, cause: str, path: PathLike[str] | str | None = None, line: int | None = None
    ) -> None:
        place = "".join(f"{part}:" for part in (path, line) if part is not None)
        super().__init__(f"{place} {cause}" if place else cause)
        self.cause, self.path, self.line = cause, path, line
