"""Reading text, and writing files so that a failed run leaves the old ones whole."""

import bz2
import codecs
import glob
import gzip
import lzma
import os
import shutil
import time
import unicodedata
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from re import Match
from typing import Any

from patgen_nn.core.errors import InputError, Place, blaming

MAX_TEXT_BYTES = 1 << 29
MAX_LINES = 30_000_000
PACKED: dict[str, Callable[..., Any]] = {".xz": lzma.open, ".gz": gzip.open, ".bz2": bz2.open}
# For lxml's parsers: expand no entity, and fetch nothing.
SAFE_XML: dict[str, Any] = {"resolve_entities": False, "no_network": True}
SAFE_XML |= {"remove_comments": True, "remove_pis": True}
NAME_IT = "name its encoding with --encoding"
_ENDLESS = 1 << 24  # bytes without a line's end; as text they may take four times as much
_ABANDONED = 600  # seconds after which a draft can only be that of a killed run


@contextmanager
def reading(path: Place) -> Iterator[None]:
    """Name `path` in the faults of opening and unpacking it."""
    try:
        yield
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise InputError(getattr(error, "strerror", None) or str(error), path) from error


def read_limited(path: Place, limit: int, opener: Callable[..., Any] = open) -> bytes:
    with reading(path), opener(path, "rb") as file:
        data: bytes = file.read(limit + 1)
    if len(data) > limit:
        raise InputError(f"larger than the limit of {limit >> 20} MiB", path)
    return data


def decoded(chunks: Iterable[bytes], encoding: str, advice: str = NAME_IT) -> Iterator[str]:
    """The text of each chunk in turn. A wrong byte raises with its line's number and `advice`."""
    try:
        "".encode(encoding)  # refuses codecs that are not for text, too
        decoder, line = codecs.getincrementaldecoder(encoding)(), 1
    except (LookupError, ValueError) as error:
        raise InputError(f"unknown encoding {encoding[:40]!r}") from error
    for chunk in chain(filter(None, chunks), [b""]):
        try:
            yield decoder.decode(chunk, final=not chunk)
        except UnicodeError as error:
            line += chunk.count(b"\n", 0, getattr(error, "start", 0))
            raise InputError(f"not {encoding} text; {advice}", None, line) from error
        line += chunk.count(b"\n")


def decode(data: bytes, encoding: str, path: Place, advice: str = NAME_IT) -> str:
    with suppress(ValueError, LookupError):
        return data.decode(encoding)
    with blaming(path):  # the slower way says what is wrong
        return "".join(decoded([data], encoding, advice))


def read_text(path: Path, encoding: str | None = None, limit: int = MAX_TEXT_BYTES) -> str:
    """A text file, packed or not, in NFC, with ``\\n`` line ends and no byte order mark.

    `encoding` is the user's choice; with none, the file can only be UTF-8.
    """
    data = read_limited(path, limit, PACKED.get(path.suffix, open))
    _check_shape(data, path)
    text = decode(data, encoding or "utf-8", path, NAME_IT if encoding else "save it as UTF-8")
    del data
    return unicodedata.normalize("NFC", with_line_feeds(text))


def with_line_feeds(text: str) -> str:
    text = text.removeprefix("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def with_lines(matches: Iterable[Match[str]], line: int = 1) -> Iterator[tuple[int, Match[str]]]:
    """Each match in one text, after the number of its line."""
    counted = 0
    for found in matches:
        line, counted = line + found.string.count("\n", counted, found.start()), found.start()
        yield line, found


def refuse_long_lines(text: str, limit: int, path: Path, advice: str, exempt: str = "") -> None:
    """Lines that start with a sign of `exempt` may be longer than `limit`."""
    for at in range(0, len(text), limit):  # a line that is too long must cover one of these places
        start = text.rfind("\n", max(at - limit - 1, 0), at) + 1
        line = text[start : start + limit + 1]
        if len(line) > limit and "\n" not in line and line[0] not in exempt:
            cause = f"longer than {limit:,} characters; {advice}"
            raise InputError(cause, path, text.count("\n", 0, start) + 1)


def _check_shape(data: bytes, path: Path) -> None:
    if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise InputError("a spreadsheet, document or ZIP archive; save it as text or CSV", path)
    if len(data) > MAX_LINES and max(data.count(b"\n"), data.count(b"\r")) > MAX_LINES:
        raise InputError(f"longer than the limit of {MAX_LINES:,} lines", path)
    for start in range(0, len(data) - _ENDLESS, _ENDLESS):
        if all(data.find(end, start, start + _ENDLESS) < 0 for end in b"\n\r"):
            cause = f"a line of more than {_ENDLESS >> 20} MiB"
            raise InputError(cause, path, data.count(b"\n", 0, start) + 1)


def write_files(
    contents: Mapping[Path, bytes],
    inputs: Iterable[Path] = (),
    edits: Collection[Path] = (),
    like: Mapping[Path, Path] | None = None,
) -> None:
    """Write every file beside its target, and replace the targets only when all are on disk.

    `inputs` and `edits` are those of `refuse_to_lose`. A link is followed, and a device or a pipe
    is written to; neither is replaced. A file keeps its permissions, or takes those of the one that
    `like` gives for it.
    """
    from patgen_nn.core import ownership  # late: commands that only read start sooner

    contents = {path: data for path, data in contents.items() if not _holds(path, data)}
    ownership.refuse_to_lose(contents, inputs, edits)
    drafts = {}
    try:
        for path, content in contents.items():
            if path.exists() and not path.is_file():
                path.write_bytes(content)
                continue
            target = Path(os.path.realpath(path))
            target.parent.mkdir(parents=True, exist_ok=True)
            remove_abandoned(target.parent, glob.escape(target.name))
            drafts[target] = target.with_name(f".{target.name}.{os.urandom(4).hex()}.tmp")
            _write_draft(drafts[target], content, (like or {}).get(path, target))
        for path, content in contents.items():
            if path.resolve() in drafts and ownership.needs_entry(path, edits):
                ownership.enter(path.resolve(), content)
        try:
            for path, draft in drafts.items():
                draft.replace(path)
        except KeyboardInterrupt:  # too late: to stop now would leave old files beside new ones
            for path, draft in drafts.items():
                with suppress(FileNotFoundError):
                    draft.replace(path)
            raise
    except OSError as error:
        raise InputError(f"cannot write: {error.strerror}", path) from error
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()


def _holds(path: Path, content: bytes) -> bool:
    with reading(path):
        return (
            path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content
        )


def _write_draft(draft: Path, content: bytes, target: Path) -> None:
    with draft.open("xb") as file:
        with suppress(OSError):  # the target is new, or its file system has no permissions
            shutil.copymode(target, draft)
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def remove_abandoned(folder: Path, name: str) -> None:
    """Delete what killed runs left of the files that the glob pattern `name` matches."""
    for draft in folder.glob(f".{name}.{'[0-9a-f]' * 8}.tmp"):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > _ABANDONED:
                draft.unlink()


def as_lines(lines: Iterable[str]) -> bytes:
    return "".join([f"{line}\n" for line in lines]).encode()
