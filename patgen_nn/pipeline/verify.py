"""Running one dictionary through every installed engine."""

import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from patgen_nn.core.errors import InputError
from patgen_nn.core.letters import fold
from patgen_nn.evaluate.engine_check import (
    Difference,
    broken_in_luatex,
    differences,
    engine_runs,
    in_word,
    made_up_words,
)
from patgen_nn.export.luatex import addon_data, shipped
from patgen_nn.language.settings import MAX_WORD_LENGTH
from patgen_nn.patterns.dic_file import is_dic, read_dic
from patgen_nn.patterns.exportable import ExportablePatterns


@dataclass(frozen=True)
class Verification:
    engines: tuple[str, ...]
    missing: tuple[str, ...]  # engines that are not installed
    words: int
    differences: list[Difference]


def verify(dic: Path, words: Iterable[str] | None = None) -> Verification:
    """Break words with our matcher, Pyphen, libhyphen and, after an export, LuaTeX.

    All use the file's margins. Without `words`, some are made up from the file's patterns. Our
    own file of two levels is meant for libhyphen alone.
    """
    if not is_dic(dic):
        raise InputError("not a .dic file; `export --to dic` makes one from TeX patterns", dic)
    dictionary = read_dic(dic)
    chosen = made_up_words(dictionary) if words is None else list(dict.fromkeys(map(fold, words)))
    for word in chosen:
        if not (0 < len(word) <= MAX_WORD_LENGTH and all(map(in_word, word))):
            raise InputError(f"{word[:40]!r} is not a word of at most {MAX_WORD_LENGTH} letters")
    runs = engine_runs(dic, dictionary, dictionary.is_for_pyphen)
    able = ("libhyphen", "LuaTeX") if dictionary.is_for_pyphen else ("libhyphen",)
    if "LuaTeX" in able and shutil.which("luatex"):
        data = addon_data(ExportablePatterns.of_dictionary(dictionary).of_letters()[0])
        addon = {"patgen-nn.lua": shipped("addon.lua"), "patterns.dat": data}
        runs["LuaTeX"] = partial(broken_in_luatex, addon, dictionary.margins)
    missing = tuple(name for name in able if name not in runs)
    return Verification(tuple(runs), missing, len(chosen), [*differences(runs, chosen)])
