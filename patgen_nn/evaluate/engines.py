"""The real engines that read ``.dic`` files, behind one interface."""

import ctypes
import os
import weakref
from collections.abc import Sequence
from ctypes import POINTER, byref, c_char_p, c_int, c_void_p
from ctypes.util import find_library
from functools import cache
from itertools import compress, count
from pathlib import Path
from typing import Any, Protocol

import numpy as np
import pyphen

from patgen_nn.core.break_table import PLAIN, BreakTable
from patgen_nn.core.breaks import Break
from patgen_nn.core.errors import InputError
from patgen_nn.language.edition import usual_locale
from patgen_nn.patterns.dic_line import Replacement
from patgen_nn.patterns.dictionary import MANY_WORDS, Dictionary

_SPILL = 8  # bytes; libhyphen writes five past a word's own, and 2.8.8 at times one before them


class Engine(Protocol):
    def breaks(self, word: str) -> list[Break]:
        """The breaks of a lower-case word, each as the smallest edit, so `==` compares them."""


class PyphenEngine:
    """Pyphen, which ignores the margins in the file."""

    def __init__(self, path: Path, left: int = 2, right: int = 2) -> None:
        try:
            self._pyphen = pyphen.Pyphen(filename=path, left=left, right=right, cache=False)
        except (OSError, ValueError, LookupError) as error:
            raise InputError(f"Pyphen cannot load it: {error}", path) from error

    def breaks(self, word: str) -> list[Break]:
        return [_pyphen_break(word, gap) for gap in self._positions(word)]

    def table(self, words: Sequence[str]) -> BreakTable:
        table, plain = BreakTable(words), []
        for word, first in zip(words, (table.starts + 1).tolist(), strict=False):
            for gap in self._positions(word):
                if gap.data:
                    table.codes[first + gap] = table.code_of(_pyphen_break(word, gap))
                else:
                    plain.append(first + gap)
        table.codes[plain] = PLAIN
        return table

    def _positions(self, word: str) -> Any:
        self._pyphen.hd.cache.clear()  # it would keep every word
        return self._pyphen.positions(word)


def _pyphen_break(word: str, gap: Any) -> Break:
    if not gap.data:
        return Break(int(gap))
    text, offset, length = gap.data
    return Replacement(text, gap + offset, length).at(word, int(gap))


@cache
def _library() -> ctypes.CDLL | None:
    try:
        library = ctypes.CDLL(find_library("hyphen") or "libhyphen.so.0")
    except OSError:
        return None
    library.hnj_hyphen_load.argtypes = [c_char_p]
    library.hnj_hyphen_load.restype = c_void_p
    library.hnj_hyphen_free.argtypes = library.hnj_free.argtypes = [c_void_p]
    return library


def libhyphen_installed() -> bool:
    return _library() is not None


class Libhyphen:
    """The C library inside LibreOffice. The larger of a margin given and the file's applies."""

    def __init__(self, path: Path, left: int = 2, right: int = 2, encoding: str = "utf-8") -> None:
        library = _library()
        if library is None:
            raise InputError("libhyphen is not installed; on Debian it is the package libhyphen0")
        self._hyphenate, self._free = library.hnj_hyphen_hyphenate3, library.hnj_free
        self._arrays: list[Any] = [POINTER(kind)() for kind in (c_void_p, c_int, c_int)]
        pointers = map(byref, self._arrays)
        self._arguments, self._encoding = ((None, *pointers, left, right, 0, 0), encoding)
        self._handle = c_void_p(library.hnj_hyphen_load(os.fsencode(path)))
        if not self._handle:
            raise InputError("libhyphen cannot open it", path)
        weakref.finalize(self, library.hnj_hyphen_free, self._handle)

    def breaks(self, word: str) -> list[Break]:
        digits = ctypes.create_string_buffer(4 * len(word) + _SPILL)
        respelt = self._run(word, ctypes.addressof(digits) + 1)
        gaps = (gap for gap, digit in enumerate(digits.raw[1 : len(word)], 1) if digit & 1)
        return [respelt.get(gap) or Break(gap) for gap in gaps]

    def table(self, words: Sequence[str]) -> BreakTable:
        """Each word's digits go straight to its place. The next word overwrites what spills."""
        table = BreakTable(words)
        digits = np.zeros(len(table.codes) + 4 * max(map(len, words), default=0) + _SPILL, np.uint8)
        found = list(map(self._run, words, (table.starts + digits.ctypes.data + 2).tolist()))
        table.codes[:] = digits[: len(table.codes)] & PLAIN
        table.keep_inside(1, 1)
        return table.put((number, spots.values()) for number, spots in enumerate(found) if spots)

    def _run(self, word: str, address: int) -> dict[int, Break]:
        """Write the digit after each letter from `address` on; return the respelt breaks by gap."""
        data, found = word.encode(self._encoding, "replace"), {}
        if len(word) > 1:
            self._hyphenate(self._handle, data, len(data), c_void_p(address), *self._arguments)
        texts, backs, lengths = self._arrays
        if texts:  # a replacement has matched, though an even digit may have cancelled it
            for index in compress(count(), texts[: len(data)]):
                if index + 1 < len(word) and ctypes.c_uint8.from_address(address + index).value & 1:
                    text = ctypes.string_at(texts[index]).decode(self._encoding, "replace")
                    change = Replacement(text, index + 1 - backs[index], lengths[index])
                    found[index + 1] = change.at(word, index + 1)
                self._free(texts[index])
            for array in self._arrays:
                self._free(array)
                c_void_p.from_buffer(array).value = None
        return found


def break_table(engine: Engine, words: Sequence[str]) -> BreakTable:
    """An engine's breaks in lower-case words, by the quickest way that it has."""
    if isinstance(engine, Libhyphen | PyphenEngine):
        return engine.table(words)
    if isinstance(engine, Dictionary) and len(words) >= MANY_WORDS:
        from patgen_nn.patterns.compiled import CompiledDictionary  # late: it loads Numba

        return CompiledDictionary(engine).table(words, engine.breaks)
    return BreakTable(words).put(enumerate(map(engine.breaks, words)))


def stock_dictionary(code: str) -> Path | None:
    """The dictionary that Pyphen bundles for a locale, or for a language's usual one."""
    name = pyphen.language_fallback(code)
    if name and "_" not in name:  # Pyphen would take the first by the alphabet: de_AT for de
        name = pyphen.language_fallback(usual_locale(code))
    return Path(str(pyphen.LANGUAGES[name])) if name else None
