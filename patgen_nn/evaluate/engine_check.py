"""Checking that every installed engine breaks words alike with one ``.dic`` file.

Each runs in a process of its own, so they work side by side, and a crash on a bad file stays there.
"""

import random
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib import resources
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from patgen_nn.core.breaks import hyphenated
from patgen_nn.core.errors import InputError
from patgen_nn.core.files import as_lines
from patgen_nn.core.letters import fold, is_letter
from patgen_nn.core.programs import run_program
from patgen_nn.evaluate.engines import Engine, Libhyphen, PyphenEngine, libhyphen_installed
from patgen_nn.language.settings import MAX_WORD_LENGTH
from patgen_nn.patterns.dic_file import declared_encoding, read_dic
from patgen_nn.patterns.dictionary import SEPARATORS, Dictionary
from patgen_nn.patterns.pattern_set import PatternSet
from patgen_nn.patterns.two_levels import TwoLevels

JOINT = "\N{SOFT HYPHEN}"  # between a word's pieces, in what an engine returns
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


def check_dictionary(
    dic: bytes, patterns: PatternSet | TwoLevels, words: Iterable[str]
) -> tuple[str, ...]:
    """Raise unless each engine, given this file, breaks as `patterns` do; return their names."""
    # Engines differ by design at written hyphens, and libhyphen lets the first gap of a very
    # short word escape the right margin.
    lower = patterns.pieces if isinstance(patterns, TwoLevels) else patterns
    shortest, marks = lower.left_min + lower.right_min, set(SEPARATORS)
    whole = [word for word in words if len(word) >= shortest and marks.isdisjoint(word)]
    with TemporaryDirectory() as folder:
        path = Path(folder, "hyph.dic")
        path.write_bytes(dic)
        runs = engine_runs(path, read_dic(path), pyphen=lower is patterns)
        for difference in differences({"intended": partial(broken, patterns), **runs}, whole):
            raise InputError(f"nothing was written: the engines differ on {difference}")
    return tuple(runs)


def in_word(char: str) -> bool:
    return is_letter(char) or char in SEPARATORS or char == "·"


def engine_runs(dic: Path, dictionary: Dictionary, pyphen: bool = True) -> dict[str, _Run]:
    settings = dic.absolute(), dictionary.margins, declared_encoding(dic)
    others = ["Pyphen"] * pyphen + ["libhyphen"] * libhyphen_installed()
    return {
        "patgen-nn": partial(broken, dictionary),
        **{name: partial(broken_in_child, name, *settings) for name in others},
    }


def differences(runs: Mapping[str, _Run], words: Sequence[str]) -> Iterator[Difference]:
    with ThreadPoolExecutor(len(runs)) as pool:
        results = list(pool.map(lambda run: run(words), runs.values()))
    for word, *row in zip(words, *results, strict=True):
        if len(set(row)) > 1:
            shown = (text.replace(JOINT, "-") for text in row)
            yield Difference(word, dict(zip(runs, shown, strict=True)))


def broken(engine: Engine, words: Iterable[str]) -> list[str]:
    return [hyphenated(word, engine.breaks(word), JOINT) for word in words]


def broken_in_child(
    name: str, dic: Path, margins: tuple[int, int], encoding: str, words: Sequence[str]
) -> list[str]:
    """The results of "Pyphen" or "libhyphen"."""
    command = [sys.executable, "-P", "-m", __name__, name, str(dic), *map(str, margins), encoding]
    try:
        return run_program(command, given=as_lines(words)).split("\n")[:-1]
    except InputError as error:
        raise InputError(
            f"{name} fails on this file: {error.cause.partition(': ')[2]}", dic
        ) from error


def broken_in_luatex(
    addon: Mapping[str, bytes], margins: tuple[int, int], words: Sequence[str]
) -> list[str]:
    """The results of LuaTeX, given the add-on's ``patgen-nn.lua`` and ``patterns.dat``."""
    document = rf"\lefthyphenmin={margins[0]} \righthyphenmin={margins[1]}"
    files = {
        **addon,
        "words.txt": as_lines(words),
        "run.lua": resources.files(__package__).joinpath("luatex.lua").read_bytes(),
        "run.tex": rf"{document} \directlua{{dofile('run.lua')}}\end".encode(),
    }
    with TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, name).write_bytes(content)
        run_program(["luatex", "--interaction=nonstopmode", "--no-shell-escape", "run.tex"], folder)
        return Path(folder, "broken.txt").read_bytes().decode().split("\n")[:-1]


def _child(name: str, dic: str, left: str, right: str, encoding: str) -> None:
    words = sys.stdin.buffer.read().decode().split("\n")[:-1]
    settings = Path(dic), int(left), int(right)
    try:
        engine = PyphenEngine(*settings) if name == "Pyphen" else Libhyphen(*settings, encoding)
        sys.stdout.buffer.write(as_lines(broken(engine, words)))
    except Exception as error:  # the parent shows it as one line
        sys.exit(getattr(error, "cause", f"{type(error).__name__}: {error}"))


if __name__ == "__main__":
    _child(*sys.argv[1:])
