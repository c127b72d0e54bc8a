"""A drop-in for TeX's patgen: the same files, the same dialogue and the same patterns."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import TextIO

from patgen_nn import __version__
from patgen_nn.core.errors import InputError
from patgen_nn.core.files import write_files
from patgen_nn.core.ownership import refuse_to_lose
from patgen_nn.induction.profile import MAX_PARAMETER, MAX_PATTERN_LENGTH, Level
from patgen_nn.patgen.stepwise import Step, Stepwise, Tally
from patgen_nn.patgen.translate_file import MAX_MARGIN, read_translate
from patgen_nn.patgen.word_and_pattern_files import read_dictionary, read_patterns, render_patterns
from patgen_nn.patterns.pattern_set import PatternSet

_NUMBER = re.compile("[-+]?[0-9]{1,18}")


def run_patgen(
    dictionary: Path,
    patterns: Path,
    output: Path,
    translate: Path,
    answers: TextIO,
    log: TextIO,
    folder: Path = Path(),
) -> None:
    """Hold patgen's dialogue on `answers` and `log`. ``pattmp.N``, if wanted, goes to `folder`."""
    inputs = dictionary, patterns, translate
    refuse_to_lose([output], inputs)
    talk = _Dialogue(answers, log)
    talk.say(f"This is PATGEN, Version 2.4 (patgen-nn {__version__})")
    translation = read_translate(translate)
    left, right = translation.margins or talk.margins()
    talk.say(
        f"left_hyphen_min = {left}, right_hyphen_min = {right}, {len(translation.letters)} letters"
    )
    start, lines = read_patterns(patterns, translation)
    talk.say(f"{lines} patterns read in")
    words = read_dictionary(dictionary, translation)
    induction = Stepwise(words.corpus, PatternSet(start, (), left, right))

    first, last = talk.digits()
    digit = induction.highest
    for digit in range(first, last + 1):
        if digit > first:
            talk.say(" ")
        elif first <= induction.highest:
            talk.say(
                f"Largest hyphenation value {induction.highest} in patterns "
                "should be less than hyph_start"
            )
        level, total = talk.level(digit), 0
        for step in induction.level(level):
            talk.say(_step_lines(step, level))
            total += step.patterns
        talk.say(f"total of {total} patterns at hyph_level {digit}")
    write_files({output: render_patterns(induction.patterns(), translation)})

    if talk.line("hyphenate word list? ").startswith(("y", "Y")):  # patgen reads column 1
        talk.say(f"writing pattmp.{digit}")
        write_files(
            {folder / f"pattmp.{digit}": words.render(induction.found(), translation)}, inputs
        )
        talk.say(_tally_lines(induction.tally))


def _tally_lines(tally: Tally) -> str:
    lines = f" \n{tally.good} good, {tally.bad} bad, {tally.missed} missed"
    if breaks := tally.good + tally.missed:
        lines += "\n" + ", ".join(f"{100 * (count / breaks):.2f} %" for count in tally)
    return lines


def _step_lines(step: Step, level: Level) -> str:
    efficiency = " "
    if step.patterns:
        cost = step.patterns + step.spoilt / (level.threshold / level.good)
        efficiency = f", efficiency = {step.fixed / cost:.2f}"
    return (
        f"processing dictionary with pat_len = {step.length}, pat_dot = {step.dot}\n"
        f"{_tally_lines(step.before)}\n"
        f"{step.patterns} good patterns added{' (more to come)' if step.undecided else ' '}\n"
        f"finding {step.fixed} good and {step.spoilt} bad hyphens{efficiency}"
    )


class _Dialogue:
    """patgen's questions. Like patgen, it asks again after numbers that are out of range."""

    def __init__(self, answers: TextIO, log: TextIO) -> None:
        self._answers, self._log = answers, log

    def say(self, text: str) -> None:
        self._log.write(text + "\n")

    def line(self, prompt: str) -> str:
        self._log.write(prompt)
        self._log.flush()
        return self._answers.readline()

    def margins(self) -> list[int]:
        rule = f"1<=left_hyphen_min,right_hyphen_min<={MAX_MARGIN}"
        return self._ask("left_hyphen_min, right_hyphen_min", rule, lambda n: max(n) <= MAX_MARGIN)

    def digits(self) -> list[int]:
        rule = "1<=hyph_start,hyph_finish<=9"
        return self._ask("hyph_start, hyph_finish", rule, lambda n: max(n) <= 9)

    def level(self, digit: int) -> Level:
        rule = f"1<=pat_start<=pat_finish<={MAX_PATTERN_LENGTH}"
        lengths = self._ask(
            "pat_start, pat_finish", rule, lambda n: n[0] <= n[1] <= MAX_PATTERN_LENGTH
        )
        names = "good weight, bad weight, threshold"
        return Level(digit, *lengths, *self._ask(names, f"{names}>=1", lambda n: True))

    def _ask(self, names: str, rule: str, fits: Callable[[list[int]], bool]) -> list[int]:
        while True:
            numbers = self._numbers(names)
            if min(numbers) >= 1 and fits(numbers):
                return numbers
            self.say(f"Specify {rule} !")

    def _numbers(self, names: str) -> list[int]:
        """One for each name. They may span lines, and the rest of the last line is ignored."""
        count, prompt = names.count(",") + 1, f"{names}: "
        fields: list[str] = []
        while len(fields) < count:
            line, prompt = self.line(prompt), ""
            if not line:
                raise InputError(f"the answers end before {names}")
            fields += line.removeprefix("\ufeff").replace(",", " ").split()
        for field in fields[:count]:
            if not _NUMBER.fullmatch(field) or int(field) > MAX_PARAMETER:
                raise InputError(
                    f"{names} must be whole numbers up to {MAX_PARAMETER:,}, not {field[:20]!r}"
                )
        return [int(field) for field in fields[:count]]
