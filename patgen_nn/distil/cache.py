"""Finished stages of long work, kept so that an interrupted run goes on from the last one."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.metadata import distributions, version
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

import patgen_nn
from patgen_nn.core.corpus import Corpus
from patgen_nn.core.errors import InputError
from patgen_nn.core.files import remove_abandoned, write_files
from patgen_nn.tagger.stored import pack_arrays, read_arrays

Arrays = dict[str, NDArray[Any]]
_MOST_BYTES = 2 << 30
_LIBRARIES = ("keras", "numpy", "pyphen", "simplemma", "wordfreq")


@cache
def _program() -> bytes:
    """Changes with any code that could change a result."""
    sources = sorted(Path(patgen_nn.__file__).parent.rglob("*.py"))
    builds = [*distributions(name="tensorflow"), *distributions(name="tensorflow-cpu")]
    versions = " ".join([*map(version, _LIBRARIES), *(one.version for one in builds)]).encode()
    return hashlib.sha256(b"".join([versions, *map(Path.read_bytes, sources)])).digest()


class Stage:
    """One stored result, named after all that it depends on: arrays, corpora and plain values."""

    def __init__(self, *inputs: object) -> None:
        digest = hashlib.sha256(_program())
        for given in inputs:
            whole = (given.text, given.labels, given.weights) if isinstance(given, Corpus) else ()
            for part in whole or (given,):
                if isinstance(part, np.ndarray):
                    digest.update(hashlib.sha256(np.ascontiguousarray(part).data).digest())
                    part = part.dtype, part.shape
                digest.update(hashlib.sha256(repr(part).encode()).digest())
        self.key = digest.hexdigest()
        self._path = user_cache_path("patgen-nn") / f"{self.key}.npz"

    def load(self) -> Arrays | None:
        """None if nothing is stored, or if the file is not whole."""
        try:
            arrays = read_arrays(self._path, "cache", _MOST_BYTES)
        except InputError:
            return None
        seal = arrays.pop("seal", np.zeros(0))
        if not np.array_equal(seal, self._seal(arrays)):
            return None
        with suppress(OSError):
            os.utime(self._path)
        return arrays

    def store(self, arrays: Arrays) -> None:
        """Keep the arrays and drop the oldest stages. An unwritable cache is no fault."""
        with suppress(InputError, OSError):
            sealed = arrays | {"seal": self._seal(arrays)}
            write_files({self._path: pack_arrays(sealed, compress=False)})
            remove_abandoned(self._path.parent, "*.npz")
            total = 0
            for path in sorted(self._path.parent.glob("*.npz"), key=os.path.getmtime, reverse=True):
                total += path.stat().st_size
                if total > _MOST_BYTES:
                    path.unlink()

    def _seal(self, arrays: Arrays) -> NDArray[np.str_]:
        """The archive's checksums cover each array, but not that all are there."""
        return np.array([self.key, *arrays])

    def corpus(self, alphabet: str, make: Callable[[], Corpus]) -> Corpus:
        """The stored corpus, or else the one that `make` gives, now stored."""
        if stored := self.load():
            weights = stored["weights"].astype(np.int32)
            return Corpus(alphabet, stored["text"], stored["labels"], weights)
        made = make()
        weights = made.weights.astype(np.min_scalar_type(made.weights.max()))
        self.store({"text": made.text, "labels": made.labels, "weights": weights})
        return made
