"""Running one dictionary through every installed engine."""

import random
import shutil
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from patgen_nn.core.dictionary import SEPARATORS, Dictionary
from patgen_nn.core.errors import InputError
from patgen_nn.core.language import MAX_WORD_LENGTH
from patgen_nn.core.patterns import PatternSet
from patgen_nn.core.written import fold
from patgen_nn.formats.dic import declared_encoding, is_dic, read_dic
from patgen_nn.formats.portable import Portable
from patgen_nn.formats.rows import is_letter
from patgen_nn.formats.tex_export import addon_data, shipped
from patgen_nn.verify.batch import JOINT, broken, broken_in_child, broken_in_luatex
from patgen_nn.verify.engines import libhyphen_installed

MADE_UP_WORDS = 20_000
_Run = Callable[[Sequence[str]], list[str]]


class Difference(NamedTuple):
    word: str
    broken: dict[str, str]  # by the engine's name: asz-szony

    def __str__(self) -> str:
        """``asszony: asz-szony (libhyphen, patgen-nn), as-szony (Pyphen)``"""
        names: dict[str, list[str]] = {}
        for name, result in self.broken.items():
            names.setdefault(result, []).append(name)
        shown = (f"{result} ({', '.join(engines)})" for result, engines in names.items())
        return f"{self.word}: {', '.join(shown)}"


@dataclass(frozen=True)
class Verification:
    engines: tuple[str, ...]
    missing: tuple[str, ...]  # engines that are not installed
    words: int
    differences: list[Difference]


def verify(dic: Path, words: Iterable[str] | None = None) -> Verification:
    """Break words with our matcher, Pyphen, libhyphen and, after an export, LuaTeX.

    All use the file's margins. Without `words`, some are made up from the file's patterns.
    """
    if not is_dic(dic):
        raise InputError("not a .dic file; `export --to dic` makes one from TeX patterns", dic)
    dictionary = read_dic(dic)
    chosen = made_up_words(dictionary) if words is None else list(dict.fromkeys(map(fold, words)))
    for word in chosen:
        if not (0 < len(word) <= MAX_WORD_LENGTH and all(map(in_word, word))):
            raise InputError(f"{word[:40]!r} is not a word of at most {MAX_WORD_LENGTH} letters")
    runs = _runs(dic, dictionary)
    if shutil.which("luatex"):
        data = addon_data(Portable.of_dictionary(dictionary).of_letters()[0])
        addon = {"patgen-nn.lua": shipped("addon.lua"), "patterns.dat": data}
        runs["LuaTeX"] = partial(broken_in_luatex, addon, dictionary.margins)
    missing = tuple(name for name in ("libhyphen", "LuaTeX") if name not in runs)
    return Verification(tuple(runs), missing, len(chosen), _differences(runs, chosen))


def made_up_words(dictionary: Dictionary, count: int = MADE_UP_WORDS) -> list[str]:
    """Seeded strings of one to three patterns' letters; they reach what real words miss."""
    levels = filter(None, (dictionary.compounds, dictionary.patterns))
    bare = (letters.strip(".") for level in levels for letters in level.lines)
    parts = [part for part in bare if part and all(map(is_letter, part)) and fold(part) == part]
    rng = random.Random(0)
    words = ("".join(rng.choices(parts or [""], k=rng.randint(1, 3))) for _ in range(count))
    shortest = sum(dictionary.margins)
    return [word for word in dict.fromkeys(words) if shortest <= len(word) <= MAX_WORD_LENGTH]


def check_dictionary(dic: bytes, patterns: PatternSet, words: Iterable[str]) -> tuple[str, ...]:
    """Raise unless each engine, given this file, breaks as `patterns` do; return their names.

    A reference break only ever makes a declared change to the letters at its gap, so an equal
    break undoes to the word.
    """
    # Engines differ by design at written hyphens, and libhyphen lets the first gap of a very
    # short word escape the right margin.
    shortest, marks = patterns.left_min + patterns.right_min, set(SEPARATORS)
    whole = [word for word in words if len(word) >= shortest and marks.isdisjoint(word)]
    with TemporaryDirectory() as folder:
        path = Path(folder, "hyph.dic")
        path.write_bytes(dic)
        runs = _runs(path, read_dic(path))
        for difference in _differences({"intended": partial(broken, patterns), **runs}, whole):
            raise InputError(f"nothing was written: the engines differ on {difference}")
    return tuple(runs)


def in_word(char: str) -> bool:
    return is_letter(char) or char in SEPARATORS or char == "·"


def _runs(dic: Path, dictionary: Dictionary) -> dict[str, _Run]:
    settings = dic.absolute(), dictionary.margins, declared_encoding(dic)
    others = ("Pyphen", "libhyphen") if libhyphen_installed() else ("Pyphen",)
    return {
        "patgen-nn": partial(broken, dictionary),
        **{name: partial(broken_in_child, name, *settings) for name in others},
    }


def _differences(runs: Mapping[str, _Run], words: Sequence[str]) -> list[Difference]:
    with ThreadPoolExecutor(len(runs)) as pool:
        results = list(pool.map(lambda run: run(words), runs.values()))
    return [
        Difference(
            word, {name: text.replace(JOINT, "-") for name, text in zip(runs, row, strict=True)}
        )
        for word, *row in zip(words, *results, strict=True)
        if len(set(row)) > 1
    ]
