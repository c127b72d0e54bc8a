"""Reading text, and writing files so that a failed run leaves the old ones whole."""

import lzma
import os
import unicodedata
from collections.abc import Mapping
from pathlib import Path

from patgen_nn.core.errors import InputError

MAX_TEXT_BYTES = 1 << 29


def read_text(path: Path, encoding: str = "utf-8") -> str:
    """A text file (or its ``.xz``) in NFC, with ``\\n`` line ends and no byte order mark."""
    try:
        with (lzma.open if path.suffix == ".xz" else open)(path, "rb") as file:
            data = file.read(MAX_TEXT_BYTES + 1)
    except (OSError, EOFError, lzma.LZMAError) as error:
        raise InputError(getattr(error, "strerror", None) or str(error), path) from error
    if len(data) > MAX_TEXT_BYTES:
        raise InputError(f"larger than the limit of {MAX_TEXT_BYTES >> 20} MiB", path)
    try:
        text = data.decode(encoding)
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        cause = f"not {encoding} text; name the file's encoding with --encoding"
        raise InputError(cause, path, line) from error
    except LookupError as error:
        raise InputError(f"unknown encoding {encoding!r}") from error
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text)


def write_files(contents: Mapping[Path, bytes]) -> None:
    """Write every file beside its target, and replace the targets only when all are on disk.

    A link is followed, and a device or a pipe is written to; neither is replaced.
    """
    drafts = {}
    try:
        for path, content in contents.items():
            if path.exists() and not path.is_file():
                path.write_bytes(content)
                continue
            target = path.resolve()
            target.parent.mkdir(parents=True, exist_ok=True)
            drafts[target] = target.with_name(f".{target.name}.{os.getpid()}.tmp")
            with drafts[target].open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        raise InputError(f"cannot write: {error.strerror}", path) from error
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)
