"""A trained tagger: a NumPy ``.npz`` archive of plain arrays and one JSON document."""

import io
import json
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import msgspec
import numpy as np
from numpy.lib.format import read_array
from numpy.typing import NDArray

from patgen_nn.core.corpus import Corpus
from patgen_nn.core.errors import InputError
from patgen_nn.core.files import reading
from patgen_nn.core.marks import unmark
from patgen_nn.core.trie import Ints
from patgen_nn.labels.grammar import Grammar
from patgen_nn.labels.lexicon import MAX_COMMONNESS, Kind, Lexicon
from patgen_nn.language.settings import Language, Sources
from patgen_nn.language.settings_file import language_from
from patgen_nn.tagger.design import Design

FORMATS = (1, 2, 3)  # the second adds a grammar, and the third labelled words in its place
FULL_CONFIDENCE = 4  # the weight that a tagger gives a gap of which it is sure; the least is 1
MAX_UNPACKED_BYTES = 1 << 28
_COLUMNS = {"kinds": "u1", "commonness": "u1", "free": "?", "as_head": "i4", "as_tail": "i4"}
_GRAMMAR = {"leads_to": "i2", "classes": "i2", "kinds": "u1", "costs": "u1"}


@dataclass(frozen=True)
class TaggerData:
    """All that a trained tagger is: numbers and text, never code."""

    language: Language
    design: Design
    weights: list[NDArray[np.float32]]
    lexicon: Lexicon
    overrides: list[str] = field(default_factory=list)  # sure labels that the network gets wrong
    report: dict[str, Any] = field(default_factory=dict)  # the training curve and held-out scores
    grammar: Grammar | None = None  # only a tagger that learnt from morphology reads with one
    # Rows of two lexicon entries: the compounds that the stock patterns remember.
    remembered: Ints = field(default_factory=lambda: np.zeros((0, 2), np.int32))
    analogues: Corpus | None = None  # the labelled words that a list's tagger reads by


def pack_arrays(arrays: dict[str, Any], compress: bool = True) -> bytes:
    buffer = io.BytesIO()
    (np.savez_compressed if compress else np.savez)(buffer, **arrays)
    return buffer.getvalue()


def read_arrays(path: Path, what: str, limit: int = MAX_UNPACKED_BYTES) -> dict[str, NDArray[Any]]:
    """The arrays of an archive; its checksums are tested, and pickles are refused."""
    with reading(path), open(path, "rb") as file:
        try:
            archive = ZipFile(file)
            if sum(member.file_size for member in archive.infolist()) > limit:
                raise InputError(f"unpacks to more than {limit >> 20} MiB", path)
            return {
                name.removesuffix(".npy"): read_array(io.BytesIO(archive.read(name)))
                for name in archive.namelist()
            }
        except InputError:
            raise
        except Exception as error:  # on wrong bytes, zipfile and NumPy raise a dozen kinds
            raise InputError(f"damaged, or not a {what} ({error!r:.100})", path) from error


def render_tagger(data: TaggerData) -> bytes:
    document = {
        "format": 2 if data.grammar else 1 if data.analogues is None else 3,
        "language": replace(data.language, morphology=None, sources=Sources()),
        "design": data.design,
        "layers": len(data.weights),
        "entries": data.lexicon.entries.marked(),
        "overrides": data.overrides,
        "report": data.report,
    }
    if data.analogues is not None:
        document["analogues"] = sorted(data.analogues.marked(), key=unmark)
    grammar = {}
    if data.grammar:
        document["endings"] = data.grammar.endings
        grammar = {f"grammar_{name}": getattr(data.grammar, name) for name in _GRAMMAR}
        grammar["remembered"] = data.remembered
    return pack_arrays(
        grammar
        | {"document": np.frombuffer(msgspec.json.encode(document), np.uint8)}
        | {name: getattr(data.lexicon, name) for name in _COLUMNS}
        | {f"weights{n}": array.astype(np.float16) for n, array in enumerate(data.weights)}
    )


def read_tagger(path: Path) -> TaggerData:
    arrays = read_arrays(path, "tagger")
    try:
        document = json.loads(arrays["document"].tobytes())
        if document["format"] not in FORMATS:
            cause = (
                f"a tagger of format {document['format']}; this release reads up to {FORMATS[-1]}"
            )
            raise InputError(cause, path)
        language = language_from(document["language"], path)
        entries = Corpus.from_marked(language.alphabet, document["entries"])
        columns = (
            arrays[name].astype(kind, casting="same_kind") for name, kind in _COLUMNS.items()
        )
        lexicon = Lexicon(entries, *(column.reshape(len(entries)) for column in columns))
        weights = [arrays[f"weights{n}"].astype(np.float32) for n in range(document["layers"])]
        overrides = msgspec.convert(document["overrides"], list[str])
        report = msgspec.convert(document["report"], dict[str, Any])
        design = msgspec.convert(document["design"], Design)
        data = TaggerData(language, design, weights, lexicon, overrides, report)
        if document["format"] == 3:
            words = msgspec.convert(document["analogues"], list[str])
            data = replace(data, analogues=Corpus.from_marked(language.alphabet, words))
        if document["format"] == 2:
            pairs = arrays["remembered"].astype(np.int32, casting="safe").reshape(-1, 2)
            data = replace(data, grammar=_grammar(document, arrays, lexicon), remembered=pairs)
        return _in_range(data)
    except InputError as error:
        raise InputError(error.cause, path) from error
    except (KeyError, TypeError, ValueError, RecursionError) as error:
        raise InputError(f"damaged, or not a tagger ({error!r:.100})", path) from error


def _grammar(
    document: dict[str, Any], arrays: dict[str, NDArray[Any]], lexicon: Lexicon
) -> Grammar:
    """Kernels do not check their indices, so every number is checked here."""
    endings = msgspec.convert(document["endings"], list[str])
    leads_to, classes, kinds, costs = (
        arrays[f"grammar_{name}"].astype(kind, casting="safe") for name, kind in _GRAMMAR.items()
    )
    shapes = (len(endings),), (len(lexicon.entries), 2), (len(costs),), (len(kinds), len(endings))
    if (leads_to.shape, classes.shape, kinds.shape, costs.shape) != shapes:
        raise ValueError("the grammar's tables do not fit each other")
    if (
        max(leads_to.max(), classes.max()) >= len(kinds)
        or min(leads_to.min(), classes.min() + 1) < 0
    ):
        raise ValueError("a class of the grammar is out of range")
    if endings[0] or not all(endings[1:]) or set("".join(endings)) - set(lexicon.entries.alphabet):
        raise ValueError("an ending is misspelt")
    return Grammar(endings, leads_to, classes, kinds, costs)


def _in_range(data: TaggerData) -> TaggerData:
    lexicon = data.lexicon
    outside = (lexicon.kinds >= len(Kind)) | (lexicon.commonness > MAX_COMMONNESS)
    if outside.any() or not lexicon.entries.lengths.all():
        raise ValueError("a lexicon entry is out of range")
    if ((data.remembered < 0) | (data.remembered >= len(lexicon.entries))).any():
        raise ValueError("a remembered compound is out of range")
    if not all(np.isfinite(array).all() for array in data.weights):
        raise ValueError("a weight is not a number")
    Corpus.from_marked(data.language.alphabet, data.overrides)  # refuses a letter of another
    return data
