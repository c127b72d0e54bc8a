"""Editing a user's file where it lies: one run at a time, and with a copy of what it held."""

import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from patgen_nn.core.errors import InputError
from patgen_nn.core.files import write_files
from patgen_nn.core.ownership import enter, is_listed, refuse_to_lose


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Runs on one file take turns. The system frees the lock of one that is killed."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_name(f".{path.name}.lock")):
        yield


@dataclass(frozen=True)
class InPlace:
    path: Path

    @classmethod
    @contextmanager
    def of(cls, path: Path) -> Iterator["InPlace"]:
        """Lock the file, or the one that it links to."""
        file = cls(path.resolve() if path.is_symlink() else path)
        refuse_to_lose([file.path], edits=[file.path])
        with locked(file.path):
            yield file

    @property
    def corrections(self) -> Path:
        return self.path.with_name(f"{self.path.name}.corrections.txt")

    def backups(self) -> Iterator[Path]:
        """``FILE.orig``, ``FILE.orig.2`` and so on, up to the first name that is free."""
        for number in count(1):
            yield (
                path := self.path.with_name(f"{self.path.name}.orig" + f".{number}" * (number > 1))
            )
            if not path.exists():
                return

    def origin(self) -> Path | None:
        """The backup from which our edits alone have made the present file."""
        made = (one for one in self.backups() if one.exists() and self.is_noted(f"from {one.name}"))
        return next(made, None)

    def note(self, fact: str, data: bytes) -> None:
        """Remember something of one version of the file."""
        enter(self.path.with_name(fact), data)

    def is_noted(self, fact: str) -> bool:
        return is_listed(self.path, fact)

    @contextmanager
    def as_it_was(self) -> Iterator[Path]:
        """A temporary copy of `origin`, under the file's own name."""
        origin = self.origin()
        if origin is None:
            cause = "changed since the last `fix`, so no backup fits; delete the correction's line"
            raise InputError(
                f"{cause}, put the original back, and run `fix --dic` again", self.path
            )
        with TemporaryDirectory() as folder:
            yield Path(shutil.copyfile(origin, Path(folder, self.path.name)))

    @staticmethod
    def write(
        edits: Mapping["InPlace", bytes], others: Mapping[Path, bytes], inputs: Iterable[Path] = ()
    ) -> Path:
        """Replace files, keeping a copy of each version that is not ours. Returns the first's."""
        contents, backups = dict(others), {}
        for file, data in edits.items():
            old = file.path.read_bytes()
            alike = (one for one in file.backups() if not one.exists() or one.read_bytes() == old)
            backup = file.origin() or next(alike)
            if not backup.exists():
                contents = {backup: old, **contents}
            backups[backup], contents[file.path] = file.path, data
            file.note(f"from {backup.name}", data)
            if is_listed(file.path):  # a build's file stays one that the next build may replace
                enter(file.path, data)
        write_files(contents, inputs, contents, backups)
        return next(iter(backups))
