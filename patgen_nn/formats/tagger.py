"""A trained tagger: a NumPy ``.npz`` archive of plain arrays and one JSON document."""

import io
import json
import zlib
from dataclasses import fields, replace
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

import msgspec
import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.corpus import Corpus
from patgen_nn.core.design import Design
from patgen_nn.core.errors import InputError
from patgen_nn.core.language import Sources
from patgen_nn.core.lexicon import Kind, Lexicon, TaggerData
from patgen_nn.formats.language import language_from

FORMAT = 1
MAX_UNPACKED_BYTES = 1 << 30
_COLUMNS = [column.name for column in fields(Lexicon)][1:]
_DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, MemoryError)


def pack_arrays(arrays: dict[str, Any], compress: bool = True) -> bytes:
    buffer = io.BytesIO()
    (np.savez_compressed if compress else np.savez)(buffer, **arrays)
    return buffer.getvalue()


def read_arrays(path: Path, what: str, limit: int = MAX_UNPACKED_BYTES) -> dict[str, NDArray[Any]]:
    """The arrays of an archive; its checksums are tested, and pickles are refused."""
    try:
        with ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > limit:
                raise InputError(f"unpacks to more than {limit >> 20} MiB", path)
            return {
                name.removesuffix(".npy"): np.load(io.BytesIO(archive.read(name)))
                for name in archive.namelist()
            }
    except OSError as error:
        raise InputError(error.strerror or str(error), path) from error
    except (*_DAMAGE, NotImplementedError, RuntimeError) as error:
        raise InputError(f"damaged, or not a {what} ({error})", path) from error


def render_tagger(data: TaggerData) -> bytes:
    document = {
        "format": FORMAT,
        "language": replace(data.language, morphology=None, sources=Sources()),
        "design": data.design,
        "layers": len(data.weights),
        "entries": data.lexicon.entries.marked(),
        "overrides": data.overrides,
        "report": data.report,
    }
    return pack_arrays(
        {"document": np.frombuffer(msgspec.json.encode(document), np.uint8)}
        | {name: getattr(data.lexicon, name) for name in _COLUMNS}
        | {f"weights{n}": array.astype(np.float16) for n, array in enumerate(data.weights)}
    )


def read_tagger(path: Path) -> TaggerData:
    arrays = read_arrays(path, "tagger")
    try:
        document = json.loads(arrays["document"].tobytes())
        if document["format"] != FORMAT:
            cause = f"a tagger of format {document['format']}; this release reads format {FORMAT}"
            raise InputError(cause, path)
        language = language_from(document["language"], path)
        entries = Corpus.from_marked(language.alphabet, document["entries"])
        columns = [arrays[name].reshape(len(entries)) for name in _COLUMNS]
        lexicon = Lexicon(entries, *columns)
        if not entries.lengths.all() or lexicon.kinds.max(initial=0) >= len(Kind):
            raise ValueError("a lexicon entry is out of range")
        weights = [arrays[f"weights{n}"].astype(np.float32) for n in range(document["layers"])]
        overrides, report = document["overrides"], document["report"]
        design = msgspec.convert(document["design"], Design)
        return TaggerData(language, design, weights, lexicon, overrides, report)
    except InputError as error:
        raise InputError(error.cause, path) from error
    except _DAMAGE as error:
        raise InputError(f"damaged, or not a tagger ({error!r})", path) from error
