"""Changing the breaks of the words that begin a certain way, and of no others.

To stop ``oko-sotthon``, a pattern such as ``.oko2sotth`` outranks the digit that broke it.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Protocol

from patgen_nn.core.breaks import Break
from patgen_nn.correct.carving import Carver
from patgen_nn.patterns.pattern_set import TRIGGER, PatternSet, merge
from patgen_nn.patterns.two_levels import TwoLevels

Wanted = Mapping[int, Break | None]  # by gap; None is no break, and other gaps stay as they are
HIGHEST = 9
LOW = 4  # a digit that can be outranked, and that one again, short of a 9


class Patch(Protocol):
    def views(self, word: str) -> list[list[Break]]:
        """The word's present breaks, in each engine that reads the patterns its own way."""

    def can_undo(self, word: str, gaps: Iterable[int]) -> bool:
        """Whether one line could restore the word, after another has changed it in these gaps."""

    def impose(self, word: str, wanted: Wanted, reach: int) -> None:
        """Make `word` break as wanted, with patterns that need ``.word.``'s first `reach` signs."""


def faults(patch: Patch, word: str, wanted: Wanted) -> tuple[tuple[int, Break | None], ...]:
    """The entries of `wanted` that some engine does not meet."""
    found = [{spot.at: spot for spot in view} for view in patch.views(word)]
    first, last = found[0], found[-1]
    return tuple(
        one for one in wanted.items() if not first.get(one[0]) == one[1] == last.get(one[0])
    )


def lone_digit(length: int, index: int, digit: int) -> bytes:
    """The digits of a pattern of `length` letters that has only this one."""
    return bytes(index) + bytes([digit]) + bytes(length - index)


class SetPatch:
    """Patches a copy of a pattern set."""

    def __init__(self, patterns: PatternSet, carver: Carver) -> None:
        self._carver, self._triggers = carver, PatternSet.of([], patterns.changes).digits
        self.patterns = replace(patterns, digits=dict(patterns.digits))

    def result(self) -> PatternSet:
        return replace(
            self.patterns, digits={k: v for k, v in self.patterns.digits.items() if any(v)}
        )

    def views(self, word: str) -> list[list[Break]]:
        return [self.patterns.breaks(word)]

    def can_undo(self, word: str, gaps: Iterable[int]) -> bool:
        values = self.patterns.values(word)
        return all(values[gap] <= LOW for gap in gaps if gap < len(values))

    def impose(self, word: str, wanted: Wanted, reach: int) -> None:
        for gap, spot in faults(self, word, wanted):
            self._force(word, gap, spot, reach)

    def _force(self, word: str, gap: int, spot: Break | None, reach: int) -> None:
        if spot and spot.respells:
            self._carve(word, gap, TRIGGER + 1, reach)  # which lets the trigger through
            return
        if spot is None:
            self._carve(word, gap, HIGHEST, reach)
        digit = self.patterns.values(word)[gap]
        digit += digit % 2 != bool(spot)
        if digit == TRIGGER and self.patterns.changes:
            digit = HIGHEST
        merge(self.patterns.digits, f".{word}."[:reach], lone_digit(reach, gap + 1, digit))

    def _carve(self, word: str, gap: int, least: int, reach: int) -> None:
        table, padded = self.patterns.digits, f".{word}."
        found = ((start, text, gap + 1 - start) for start, text in self.patterns.matches(word))
        claims = [
            (start, text, i, table[text][i]) for start, text, i in found if 0 <= i <= len(text)
        ]
        for start, text, index, digit in (claim for claim in claims if claim[3] >= least):
            table[text] = table[text][:index] + b"\0" + table[text][index + 1 :]
            if text in self._triggers:  # the carved digit may have hidden its 7
                merge(table, text, self._triggers[text])
            for at, wider in self._carver.elsewhere(padded, start, start + len(text), reach):
                merge(table, wider, lone_digit(len(wider), gap + 1 - at, digit))


class TwoLevelPatch:
    """Keeps the first level from cutting a word's beginning, which the second then breaks."""

    def __init__(self, patterns: TwoLevels, carver: Carver) -> None:
        self._upper = SetPatch(patterns.seams, carver)
        self._lower = SetPatch(patterns.pieces, carver)
        self._both = TwoLevels(self._upper.patterns, self._lower.patterns)

    def result(self) -> TwoLevels:
        return TwoLevels(self._upper.result(), self._lower.result())

    def views(self, word: str) -> list[list[Break]]:
        return [self._both.breaks(word)]

    def can_undo(self, word: str, gaps: Iterable[int]) -> bool:
        return self._lower.can_undo(word, gaps)

    def impose(self, word: str, wanted: Wanted, reach: int) -> None:
        piece = head_piece(
            word,
            reach,
            self._both.cuts,
            lambda text, gap: self._upper.impose(text, {gap: None}, reach),
        )
        self._lower.impose(piece, wanted, reach)


def head_piece(
    word: str, reach: int, cuts_of: Callable[[str], list[int]], forbid: Callable[[str, int], None]
) -> str:
    """Stop a first level from cutting the word's beginning; return the piece that has it.

    Mending ``haus`` for ``haus|tür`` instead would change every compound with that piece.
    """
    last_gap = reach - 2
    while cuts := cuts_of(word):
        for gap in cuts:
            if gap <= last_gap:
                forbid(word, gap)
        if cuts[-1] <= last_gap:
            break
        word = word[: next(gap for gap in cuts if gap > last_gap)]
    return word
