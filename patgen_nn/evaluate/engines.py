"""The real engines that read ``.dic`` files, behind one interface."""

import ctypes
import os
import weakref
from ctypes import POINTER, byref, c_char_p, c_int, c_void_p
from ctypes.util import find_library
from functools import cache
from pathlib import Path
from typing import Protocol

import pyphen

from patgen_nn.core.breaks import Break
from patgen_nn.core.errors import InputError
from patgen_nn.patterns.dic_line import Replacement


class Engine(Protocol):
    def breaks(self, word: str) -> list[Break]:
        """The breaks of a lower-case word, each as the smallest edit, so `==` compares them."""


class PyphenEngine:
    """Pyphen, which ignores the margins in the file."""

    def __init__(self, path: Path, left: int = 2, right: int = 2) -> None:
        import pyphen  # late: it lists its own dictionaries on import

        try:
            self._pyphen = pyphen.Pyphen(filename=path, left=left, right=right, cache=False)
        except (OSError, ValueError, LookupError) as error:
            raise InputError(f"Pyphen cannot load it: {error}", path) from error

    def breaks(self, word: str) -> list[Break]:
        found = []
        for position in self._pyphen.positions(word):
            gap = int(position)
            if position.data:
                text, offset, length = position.data
                found.append(Replacement(text, gap + offset, length).at(word, gap))
            else:
                found.append(Break(gap))
        self._pyphen.hd.cache.clear()  # it would keep every word
        return found


@cache
def _library() -> ctypes.CDLL | None:
    try:
        library = ctypes.CDLL(find_library("hyphen") or "libhyphen.so.0")
    except OSError:
        return None
    library.hnj_hyphen_load.argtypes = [c_char_p]
    library.hnj_hyphen_load.restype = c_void_p
    library.hnj_hyphen_free.argtypes = library.hnj_free.argtypes = [c_void_p]
    results, margins = (c_void_p,) * 5, (c_int,) * 4
    library.hnj_hyphen_hyphenate3.argtypes = (c_void_p, c_char_p, c_int, *results, *margins)
    return library


def libhyphen_installed() -> bool:
    return _library() is not None


class Libhyphen:
    """The C library inside LibreOffice. The larger of a margin given and the file's applies."""

    def __init__(self, path: Path, left: int = 2, right: int = 2, encoding: str = "utf-8") -> None:
        library = _library()
        if library is None:
            raise InputError("libhyphen is not installed; on Debian it is the package libhyphen0")
        self._library, self._margins, self._encoding = library, (left, right, 0, 0), encoding
        self._handle = library.hnj_hyphen_load(os.fsencode(path))
        if not self._handle:
            raise InputError("libhyphen cannot open it", path)
        weakref.finalize(self, library.hnj_hyphen_free, self._handle)

    def breaks(self, word: str) -> list[Break]:
        data = word.encode(self._encoding, "replace")
        if len(word) < 2:
            return []
        # One byte more, in front: 2.8.8 writes there for a pattern with a digit before its dot.
        buffer = ctypes.create_string_buffer(1 + len(data) + 5)
        texts, backs, lengths = POINTER(c_void_p)(), POINTER(c_int)(), POINTER(c_int)()
        arrays = byref(texts), byref(backs), byref(lengths)
        self._library.hnj_hyphen_hyphenate3(
            self._handle, data, len(data), byref(buffer, 1), None, *arrays, *self._margins
        )
        gaps = [gap for gap, digit in enumerate(buffer.raw[1 : len(word)], 1) if digit & 1]
        if not texts:
            return [Break(gap) for gap in gaps]
        found = []
        for gap in gaps:
            if address := texts[gap - 1]:
                text = ctypes.string_at(address).decode(self._encoding, "replace")
                found.append(
                    Replacement(text, gap - backs[gap - 1], lengths[gap - 1]).at(word, gap)
                )
            else:
                found.append(Break(gap))
        for block in (*filter(None, texts[: len(data)]), texts, backs, lengths):
            self._library.hnj_free(block)
        return found


def stock_dictionary(code: str) -> Path | None:
    """The dictionary that Pyphen bundles for a language."""
    name = pyphen.language_fallback(code)
    return Path(str(pyphen.LANGUAGES[name])) if name else None
