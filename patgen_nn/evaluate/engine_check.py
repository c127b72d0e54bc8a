"""Checking that every installed engine breaks words alike with one ``.dic`` file."""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from patgen_nn.core.errors import InputError
from patgen_nn.core.letters import fold, is_letter
from patgen_nn.evaluate.engine_process import JOINT, broken, broken_in_child
from patgen_nn.evaluate.engines import libhyphen_installed
from patgen_nn.language.settings import MAX_WORD_LENGTH
from patgen_nn.patterns.dic_file import declared_encoding, read_dic
from patgen_nn.patterns.dictionary import SEPARATORS, Dictionary
from patgen_nn.patterns.pattern_set import PatternSet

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


def made_up_words(dictionary: Dictionary, count: int = MADE_UP_WORDS) -> list[str]:
    """Seeded strings of one to three patterns' letters; they reach what real words miss."""
    bare = (letters.strip(".") for level in dictionary.levels for letters in level.lines)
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
        runs = engine_runs(path, read_dic(path))
        for difference in differences({"intended": partial(broken, patterns), **runs}, whole):
            raise InputError(f"nothing was written: the engines differ on {difference}")
    return tuple(runs)


def in_word(char: str) -> bool:
    return is_letter(char) or char in SEPARATORS or char == "·"


def engine_runs(dic: Path, dictionary: Dictionary) -> dict[str, _Run]:
    settings = dic.absolute(), dictionary.margins, declared_encoding(dic)
    others = ("Pyphen", "libhyphen") if libhyphen_installed() else ("Pyphen",)
    return {
        "patgen-nn": partial(broken, dictionary),
        **{name: partial(broken_in_child, name, *settings) for name in others},
    }


def differences(runs: Mapping[str, _Run], words: Sequence[str]) -> list[Difference]:
    with ThreadPoolExecutor(len(runs)) as pool:
        results = list(pool.map(lambda run: run(words), runs.values()))
    return [
        Difference(
            word, {name: text.replace(JOINT, "-") for name, text in zip(runs, row, strict=True)}
        )
        for word, *row in zip(words, *results, strict=True)
        if len(set(row)) > 1
    ]
