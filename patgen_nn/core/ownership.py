"""Which files are ours: each folder that we write to lists what we wrote there."""

from hashlib import file_digest, sha256
from pathlib import Path

LEDGER = ".patgen-nn-written"  # lines of a SHA-256 and a file's name; they are only ever added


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
