"""Checking that every installed engine breaks words alike with one ``.dic`` file.

Each runs in a process of its own, so they work side by side, and a crash on a bad file stays there.
"""

import json
import random
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib import resources
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.break_table import PLAIN, BreakTable, Flags
from patgen_nn.core.breaks import Break, hyphenated
from patgen_nn.core.corpus import Corpus
from patgen_nn.core.errors import InputError
from patgen_nn.core.files import as_lines
from patgen_nn.core.letters import fold, is_letter
from patgen_nn.core.marks import CHANGE, MARKS
from patgen_nn.core.programs import run_program
from patgen_nn.evaluate.engines import (
    Engine,
    Libhyphen,
    PyphenEngine,
    break_table,
    libhyphen_installed,
)
from patgen_nn.language.settings import MAX_ALPHABET, MAX_WORD_LENGTH
from patgen_nn.patterns.apostrophes import separators_for, with_every_apostrophe
from patgen_nn.patterns.dic_file import declared_encoding, read_dic
from patgen_nn.patterns.dictionary import MANY_WORDS, SEPARATORS, Dictionary
from patgen_nn.patterns.pattern_set import PatternSet
from patgen_nn.patterns.two_levels import TwoLevels, levels_of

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
    """Raise unless each engine, given this file, breaks as `patterns` do; return their names.

    Every word counts. One with a hyphen or an apostrophe is meant to break as its parts do.
    """
    whole = list(words)
    with TemporaryDirectory() as folder, ThreadPoolExecutor() as pool:
        path = Path(folder, "hyph.dic")
        path.write_bytes(dic)
        dictionary = read_dic(path)
        parts = _parts(whole, patterns, dictionary)
        # Pyphen cuts no word, and leaves that to its callers.
        given = {"Pyphen": parts} if isinstance(patterns, PatternSet) else {}
        given |= {"libhyphen": whole} if libhyphen_installed() else {}
        settings = path, dictionary.margins, "utf-8"
        runs = {name: pool.submit(_table_in_child, name, *settings, given[name]) for name in given}
        tables = {"intended": _meant(patterns, parts), "patgen-nn": break_table(dictionary, whole)}
        tables |= {name: run.result() for name, run in runs.items()}
    ours, meant = tables["patgen-nn"], tables["intended"]
    differs = {name: ours.differs(table) for name, table in tables.items()}
    is_cut = ours.count(ours.points != meant.points) > 0
    in_cut_word = np.append(False, np.repeat(is_cut, np.diff(ours.starts)))
    if isinstance(patterns, TwoLevels):
        # Seams are sought before the word is cut, so there the engines answer only to each other.
        differs["intended"] &= ~in_cut_word
    if "libhyphen" in differs:
        differs["libhyphen"][_quirks(meant, in_cut_word, *dictionary.margins)] = False
    for number in np.flatnonzero(ours.count(np.any([*differs.values()], axis=0)))[:1]:
        shown = {name: _word_of(table, ours, number) for name, table in tables.items()}
        raise InputError(
            f"nothing was written: the engines differ on {Difference(whole[number], shown)}"
        )
    return "patgen-nn", *runs


def _parts(words: list[str], patterns: PatternSet | TwoLevels, file: Dictionary) -> list[str]:
    """The words cut at the file's separators, unless the patterns take those for letters.

    A line feed stands for each cut, so the tables of words and of parts line up.
    """
    lines, letters = "\n".join(words), "".join(["".join(one.digits) for one in levels_of(patterns)])
    for mark in set(file.no_hyphen).intersection(separators_for(letters)):
        lines = lines.replace(mark, "\n")
    return lines.split("\n") if words else []


def _meant(patterns: PatternSet | TwoLevels, words: list[str]) -> BreakTable:
    """The breaks of the patterns themselves, with no file between."""
    table, levels = BreakTable(words), [with_every_apostrophe(one) for one in levels_of(patterns)]
    patterns = TwoLevels(*levels) if isinstance(patterns, TwoLevels) else levels[0]
    alphabet = "".join(sorted(set(table.lines) - set("\n" + MARKS)))
    if len(words) < MANY_WORDS or len(alphabet) > MAX_ALPHABET or set(MARKS) & set(table.lines):
        return table.put(enumerate(map(patterns.breaks, words)))
    from patgen_nn.induction.apply import CorpusMatcher  # late, as the next: they load Numba
    from patgen_nn.induction.seams_first import SeamMatcher

    corpus = Corpus.from_marked(alphabet, words)
    if isinstance(patterns, TwoLevels):
        labels = SeamMatcher(patterns, alphabet).broken(corpus).labels
    else:
        labels = CorpusMatcher(patterns, alphabet).broken(corpus).labels
    table.codes[labels > 0] = PLAIN
    for gap in np.flatnonzero(labels == CHANGE).tolist():
        change = next(one for one in levels[-1].changes if one.fits(table.lines, gap))
        table.codes[gap] = table.code_of(change.at(0))
    return table


def _quirks(parts: BreakTable, in_cut_word: Flags, left: int, right: int) -> NDArray[np.intp]:
    """The gaps at which libhyphen goes its own way, whatever the file. It takes a margin of 1.

    A first gap escapes the right margin, as in a-b. And in a word with a hyphen, 2.8.8 loses the
    break before each part's last letter.
    """
    sizes, ends = np.diff(parts.starts) - 1, parts.starts[1:]
    firsts = parts.starts[:-1][(left == 1) & (sizes > 1) & (sizes <= right)] + 2
    return np.append(firsts, ends[(right == 1) & (sizes > 1) & in_cut_word[ends]] - 1)


def _word_of(table: BreakTable, whole: BreakTable, number: int) -> str:
    """One of the `whole` words, with the breaks that a table of them or of their parts has."""
    codes, edits = table.codes[whole.starts[number] + 1 : whole.starts[number + 1]], [*table.edits]
    spots = [edits[code - 1]._replace(at=at) for at, code in enumerate(codes.tolist()) if code]
    return hyphenated(whole.words[number], spots)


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
    return _spelt(break_table(engine, list(words)))


def _spelt(table: BreakTable) -> list[str]:
    found = table.breaks(np.arange(len(table.words)))
    return [hyphenated(word, spots, JOINT) for word, spots in zip(table.words, found, strict=True)]


def broken_in_child(
    name: str, dic: Path, margins: tuple[int, int], encoding: str, words: Sequence[str]
) -> list[str]:
    """The results of "Pyphen" or "libhyphen"."""
    return _spelt(_table_in_child(name, dic, margins, encoding, words))


def _table_in_child(
    name: str, dic: Path, margins: tuple[int, int], encoding: str, words: Sequence[str]
) -> BreakTable:
    command = [sys.executable, "-P", "-m", __name__, name, str(dic), *map(str, margins), encoding]
    try:
        edits, gaps, codes = json.loads(run_program(command, given=as_lines(words)))
    except InputError as error:
        raise InputError(
            f"{name} fails on this file: {error.cause.partition(': ')[2]}", dic
        ) from error
    table = BreakTable(words)
    table.edits = {Break(*edit): code for code, edit in enumerate(edits, 1)}
    table.codes[gaps] = codes
    return table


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
        table = break_table(engine, words)
        gaps = np.flatnonzero(table.codes)
        print(json.dumps([[*table.edits], gaps.tolist(), table.codes[gaps].tolist()]))
    except Exception as error:  # the parent shows it as one line
        sys.exit(getattr(error, "cause", f"{type(error).__name__}: {error}"))


if __name__ == "__main__":
    _child(*sys.argv[1:])
