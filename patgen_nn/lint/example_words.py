"""Looking for a *witness*: a word on which a `lint` finding does harm in a real engine.

The engine runs on the file as it is, and on a copy in which that kind of finding alone is mended.
A word that differs between the two owes its break to no other fault.
"""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import accumulate, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from patgen_nn.core.errors import InputError
from patgen_nn.core.letters import is_letter
from patgen_nn.evaluate.engine_check import JOINT, broken_in_child, in_word, made_up_words
from patgen_nn.evaluate.engines import libhyphen_installed
from patgen_nn.lint.file_checks import MARGINS, DicLint
from patgen_nn.lint.findings import Fault, Finding
from patgen_nn.lists.known_words import known_words
from patgen_nn.patterns.file_language import language_of

_FINDINGS_TRIED = 300  # of each kind
_WORDS_TRIED = 10  # for each finding, real and made up
_REAL_WORDS = 50_000
_ANY_WORDS = 500  # for a fault of the whole file
_WHOLE_FILE = Fault.HEADER, Fault.ENCODING, Fault.LINE_ENDS, Fault.TWO_LEVELS
_FATAL = Fault.HEADER, Fault.ENCODING, Fault.EMPTY, Fault.REPLACEMENT, Fault.SPACES
_BETWEEN_ENGINES = (
    Fault.REPLACEMENT,
    Fault.SHARED,
    Fault.TIE,
    Fault.SPAN,
    Fault.TWO_LEVELS,
)  # no line mends these


@dataclass(frozen=True)
class Witness:
    line: int
    engine: str
    found: str  # the word as the engine breaks it, or the engine's error
    other: str = ""  # the word broken otherwise; empty with an error
    instead: str = ""  # where that is so: "mended, it gives" or "libhyphen gives"
    is_real: bool = False  # a word of the language, not a string made to match


class _TestWord(NamedTuple):
    line: int
    word: str
    gaps: Sequence[int]  # those that the finding touches


_Broken = dict[str, list[str]]  # each word's pieces


class Witnesses:
    def __init__(self, path: Path, checked: DicLint) -> None:
        self._path, self._checked = path, checked

    def of(self, groups: Mapping[Fault, list[Finding]]) -> dict[Fault, Witness | None]:
        """A witness for each kind, where one is found. Real words are tried first."""
        if not groups:
            return {}
        trials = [list(self._trials(findings)) for findings in groups.values()]
        everything = [trial for some in trials for trial in some]
        # libhyphen takes seconds to load a large file, so one run on it serves all kinds.
        with ThreadPoolExecutor() as pool:
            engines = ["libhyphen"] * libhyphen_installed() + ["Pyphen"]
            runs = {name: pool.submit(self._run, name, self._path, everything) for name in engines}
            found = pool.map(partial(self._search, runs), groups.values(), trials)
            return dict(zip(groups, found, strict=True))

    def _search(
        self, runs: Mapping[str, Future[_Broken]], findings: list[Finding], trials: list[_TestWord]
    ) -> Witness | None:
        kind = findings[0].kind
        for engine, run in runs.items():
            changed = {} if kind in _BETWEEN_ENGINES else self._mended(engine, findings, trials)
            try:
                original = run.result()
            except InputError as error:
                return Witness(findings[0].line, engine, error.cause) if kind in _FATAL else None
            for trial in trials if changed else ():
                found, mended = original[trial.word], changed[trial.word]
                if _respelt(found, mended) or (_cuts(found) ^ _cuts(mended)) & set(trial.gaps):
                    return self._witness(trial, engine, "mended, it gives", found, mended)
        if kind not in _BETWEEN_ENGINES or "libhyphen" not in runs:
            return None
        # Two levels are to blame where Pyphen, given only the second, agrees with libhyphen.
        alone = self._mended("Pyphen", findings, trials) if kind is Fault.TWO_LEVELS else None
        for trial in trials:
            ours, theirs = (run.result()[trial.word] for run in runs.values())
            if _respelt(ours, theirs) if alone is None else theirs != ours == alone.get(trial.word):
                return self._witness(trial, "Pyphen", "libhyphen gives", theirs, ours)
        return None

    def _witness(self, trial: _TestWord, engine: str, instead: str, *ways: list[str]) -> Witness:
        found, other = map("-".join, ways)
        return Witness(trial.line, engine, found, other, instead, trial.word in self._real)

    def _run(self, engine: str, path: Path, trials: list[_TestWord]) -> _Broken:
        words = list(dict.fromkeys(trial.word for trial in trials))
        results = broken_in_child(engine, path, MARGINS, self._checked.text.encoding, words)
        return {word: result.split(JOINT) for word, result in zip(words, results, strict=True)}

    def _mended(self, engine: str, findings: list[Finding], trials: list[_TestWord]) -> _Broken:
        with TemporaryDirectory() as folder, suppress(InputError):
            path = Path(folder, "mended.dic")
            path.write_bytes(self._checked.mended(findings))
            return self._run(engine, path, trials)
        return {}

    def _trials(self, findings: list[Finding]) -> Iterator[_TestWord]:
        some = [one for one in findings[:: len(findings) // _FINDINGS_TRIED + 1] if one.letters]
        for holding, is_real in (self._real_words, True), (_made_words, False):
            for finding in some:
                for word in islice(holding(finding.letters), _WORDS_TRIED):
                    start = f".{word}.".find(finding.letters) - 1
                    gaps = finding.gaps or range(len(finding.letters) + 1)
                    if all(map(in_word, word)) and len(word) >= sum(MARGINS):
                        yield _TestWord(finding.line, word, [start + gap for gap in gaps])
            if findings[0].kind in _WHOLE_FILE:
                words = self._real if is_real else made_up_words(self._checked.dictionary())
                for word in islice(words, _ANY_WORDS):
                    yield _TestWord(findings[0].line, word, range(len(word)))

    @cached_property
    def _real(self) -> dict[str, None]:
        dictionary = self._checked.dictionary()
        letters, known = set(dictionary.letters), known_words(language_of(self._path, dictionary))
        return dict.fromkeys(islice(filter(letters.issuperset, known), _REAL_WORDS))

    @cached_property
    def _real_text(self) -> str:
        return "".join(f".{word}.\n" for word in self._real)

    def _real_words(self, letters: str) -> Iterator[str]:
        text, stop = self._real_text, 0
        while (at := text.find(letters, stop)) >= 0:
            stop = text.index("\n", at)
            yield text[text.rfind("\n", 0, at) + 1 : stop].strip(".")


def _made_words(letters: str) -> Iterator[str]:
    for filler in dict.fromkeys(filter(is_letter, letters + "aeo")):
        yield f"{filler * 3}{letters}{filler * 3}".split(".")[letters.startswith(".")]


def _respelt(one: Sequence[str], other: Sequence[str]) -> bool:
    return "".join(one) != "".join(other)


def _cuts(parts: Sequence[str]) -> set[int]:
    return set(accumulate(map(len, parts)))
