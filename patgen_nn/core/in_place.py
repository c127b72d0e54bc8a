"""Editing a user's file where it lies: one run at a time, and with a copy of its first version."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock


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
        with locked(file.path):
            yield file

    @property
    def backup(self) -> Path:
        return self.path.with_name(f"{self.path.name}.orig")

    @property
    def corrections(self) -> Path:
        return self.path.with_name(f"{self.path.name}.corrections.txt")

    def first_version(self) -> dict[Path, bytes]:
        """The backup to write before the first edit; nothing after that."""
        return {} if self.backup.exists() else {self.backup: self.path.read_bytes()}
