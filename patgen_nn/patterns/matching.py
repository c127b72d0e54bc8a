"""Liang's own way to match a level's lines: every line counts, as in TeX and Pyphen."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from patgen_nn.core.breaks import Break
from patgen_nn.patterns.dictionary import Dictionary, Level, Replacement, parse_line
from patgen_nn.patterns.pattern_set import format_pattern


class Pattern(NamedTuple):
    """One line of a ``.dic`` file. It prints as that line."""

    letters: str
    digits: bytes
    replacement: Replacement | None = None

    def __str__(self) -> str:
        line = format_pattern(self.letters, self.digits)
        if self.replacement is None:
            return line
        text, start, length = self.replacement
        return f"{line}/{text},{start + 1 - self.letters.startswith('.')},{length}"

    def within(self, letters: str, offset: int) -> "Pattern":
        """The same effect from longer letters, in which these start at `offset`.

        >>> str(parsed("s7sz/sz=,1,1").within(".assz", 2))
        '.as7sz/sz=,2,1'
        """
        digits = (bytes(offset) + self.digits).ljust(len(letters) + 1, b"\0")
        moved = self.replacement and self.replacement._replace(
            start=self.replacement.start + offset
        )
        return Pattern(letters, digits, moved)

    def with_digit(self, index: int, digit: int) -> "Pattern":
        return self._replace(digits=self.digits[:index] + bytes([digit]) + self.digits[index + 1 :])

    def replaces_at(self, index: int) -> bool:
        """Whether libhyphen ties the replacement to this gap."""
        change = self.replacement
        return change is not None and change.start <= index <= change.start + change.length

    @property
    def odd_gaps(self) -> list[int]:
        return [index for index, digit in enumerate(self.digits) if digit % 2]


@lru_cache(1 << 16)
def parsed(line: str) -> Pattern:
    return Pattern(*parse_line(line))


class Match(NamedTuple):
    start: int  # in ``.word.``
    pattern: Pattern

    @property
    def stop(self) -> int:
        return self.start + len(self.pattern.letters)

    def gaps(self) -> Iterator[tuple[int, int]]:
        """Each digit but 0 after its gap, which counts the word's letters before it."""
        digits = enumerate(self.pattern.digits, self.start - 1)
        return ((gap, digit) for gap, digit in digits if digit)

    def break_at(self, word: str, gap: int) -> Break:
        change = self.pattern.replacement
        if change is None:
            return Break(gap)
        return change._replace(start=change.start + self.start - 1).at(word, gap)


def levels_of(dictionary: Dictionary) -> list[Level]:
    """In the file's order."""
    return [level for level in (dictionary.compounds, dictionary.patterns) if level is not None]


def states(level: Level, word: str) -> Iterator[tuple[int, str]]:
    """The start and text of each part of ``.word.`` that begins a pattern, from the left."""
    padded = f".{word}."
    for start in range(len(padded)):
        for stop in range(start + 1, len(padded) + 1):
            if not level.has_prefix(padded[start:stop]):
                break
            yield start, padded[start:stop]


def matches(level: Level, word: str) -> list[Match]:
    lines = level.lines
    return [Match(at, parsed(lines[text])) for at, text in states(level, word) if text in lines]


def winners(found: Iterable[Match]) -> dict[int, tuple[int, Match]]:
    """By gap: the highest digit, and the last match that gives it."""
    best: dict[int, tuple[int, Match]] = {}
    for match in found:
        for gap, digit in match.gaps():
            if gap not in best or digit >= best[gap][0]:
                best[gap] = digit, match
    return best


def pyphen_matches(levels: Iterable[Level], word: str) -> list[Match]:
    """Pyphen reads all levels as one, in which a later line replaces one of the same letters."""
    found = (match for level in levels for match in matches(level, word))
    by_place = {(match.start, match.stop): match for match in found if any(match.pattern.digits)}
    return [by_place[place] for place in sorted(by_place)]


def pyphen_breaks(levels: Iterable[Level], word: str) -> list[Break]:
    """Whatever the margins. Pyphen ties a replacement to every odd digit of its line."""
    best = sorted(winners(pyphen_matches(levels, word)).items())
    return [m.break_at(word, gap) for gap, (digit, m) in best if digit % 2 and 0 < gap < len(word)]


class LiangLevel(Level):
    """A level that needs no closure: what its author meant, whatever an engine makes of it."""

    def breaks(self, word: str) -> list[Break]:
        return [
            match.break_at(word, gap)
            if match.pattern.replaces_at(gap + 1 - match.start)
            else Break(gap)
            for gap, (digit, match) in sorted(winners(matches(self, word)).items())
            if digit % 2 and 0 < gap < len(word)
        ]
