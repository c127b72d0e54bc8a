"""The rule that no command loses a user's file, and the ledgers by which it knows our own."""

import os
from collections.abc import Collection, Iterable
from hashlib import file_digest, sha256
from pathlib import Path

from platformdirs import user_cache_path

from patgen_nn.core.errors import InputError

LEDGER = ".patgen-nn-written"  # lines of a SHA-256 and a file's name; they are only ever added


def refuse_to_lose(
    paths: Iterable[Path], inputs: Iterable[Path] = (), edits: Collection[Path] = ()
) -> None:
    """Raise if writing one of `paths` would replace an input, or a file that is not ours.

    `edits` are files that it is the caller's job to change; only being read-only protects those.
    """
    read = [path for path in inputs if path.is_file()]
    for path in filter(Path.is_file, paths):
        if any(map(path.samefile, read)):
            raise InputError("is an input, so it cannot be an output too; name another", path)
        if not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
            raise InputError("is read-only, so it is not replaced", path)
        if path.stat().st_size and needs_entry(path, edits) and not is_listed(path.resolve()):
            cause = "patgen-nn has no record of writing this, or it was edited since"
            raise InputError(f"{cause}; move it away, or write somewhere else", path)


def needs_entry(path: Path, edits: Collection[Path]) -> bool:
    """All of the cache is ours."""
    return path not in edits and not path.is_relative_to(user_cache_path("patgen-nn"))


def is_listed(path: Path, name: str = "") -> bool:
    """Whether the ledger has the file's present content, under its own name or under `name`."""
    with path.open("rb") as file:
        return _entry(file_digest(file, "sha256").hexdigest(), name or path.name) in _lines(path)


def enter(path: Path, content: bytes) -> None:
    """Call it before the file is replaced: after a kill, both versions are then listed."""
    entry = _entry(sha256(content).hexdigest(), path.name)
    if entry not in _lines(path):
        with path.with_name(LEDGER).open("ab") as ledger:
            ledger.write(entry + b"\n")


def _entry(digest: str, name: str) -> bytes:
    return f"{digest}  {name}".encode(errors="surrogateescape")


def _lines(path: Path) -> list[bytes]:
    ledger = path.with_name(LEDGER)
    return ledger.read_bytes().splitlines() if ledger.exists() else []
