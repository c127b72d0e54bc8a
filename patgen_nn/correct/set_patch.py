"""Changing the breaks of the words that begin a certain way, and of no others.

A *context* is a beginning of ``.word.``. A higher digit in it overrides any pattern but a 9,
which has to be carved: rewritten so that it matches everywhere except in the context.
"""

from collections.abc import Iterator, Mapping
from typing import Protocol

from patgen_nn.core.breaks import Break
from patgen_nn.language.settings import MAX_WORD_LENGTH
from patgen_nn.patterns.pattern_set import TRIGGER, PatternSet, merge

Wanted = Mapping[int, Break | None]  # by gap; None is no break, and other gaps stay as they are
HIGHEST = 9


class Patch(Protocol):
    def impose(self, word: str, wanted: Wanted, reach: int) -> None:
        """Make `word` break as wanted, with patterns that need ``.word.``'s first `reach` signs."""


def lone_digit(length: int, index: int, digit: int) -> bytes:
    """The digits of a pattern of `length` letters that has only this one."""
    return bytes(index) + bytes([digit]) + bytes(length - index)


def elsewhere(
    padded: str, start: int, stop: int, reach: int, letters: str
) -> Iterator[tuple[int, str]]:
    """Texts that cover every place of `padded[start:stop]` but this one, each with its start.

    >>> list(elsewhere(".ab.", 1, 2, 3, "ab"))
    [(0, 'aa'), (0, 'ba'), (0, '.aa'), (0, '.a.')]
    """
    for at in reversed(range(start)):
        yield from (
            (at, sign + padded[at + 1 : stop]) for sign in letters + "." if sign != padded[at]
        )
    for at in range(stop, reach):
        yield from ((0, padded[:at] + sign) for sign in letters + "." if sign != padded[at])


class GrowingSet(PatternSet):
    """A set whose table may gain longer patterns after its first use."""

    _longest = MAX_WORD_LENGTH

    def claims(self, word: str, gap: int, least: int) -> list[tuple[int, str, int]]:
        """Start, letters and digit of each match that puts `least` or more in this gap."""
        return [
            (start, text, digit)
            for start, text in self.matches(word)
            if 0 <= gap + 1 - start <= len(text)
            and (digit := self.digits[text][gap + 1 - start]) >= least
        ]


class SetPatch:
    """Patches a copy of a pattern set. `letters` are all that a word may hold."""

    def __init__(self, patterns: PatternSet, letters: str) -> None:
        self._letters = letters
        self._triggers = PatternSet.of([], patterns.changes).digits
        self._set = GrowingSet(
            dict(patterns.digits), patterns.changes, patterns.left_min, patterns.right_min
        )

    def result(self) -> PatternSet:
        draft = self._set
        digits = {text: values for text, values in draft.digits.items() if any(values)}
        return PatternSet(digits, draft.changes, draft.left_min, draft.right_min)

    def impose(self, word: str, wanted: Wanted, reach: int) -> None:
        found = {spot.at: spot for spot in self._set.breaks(word)}
        for gap, spot in wanted.items():
            if found.get(gap) != spot:
                self._force(word, gap, spot, reach)

    def _force(self, word: str, gap: int, spot: Break | None, reach: int) -> None:
        if spot and spot.respells:
            self._carve(word, gap, TRIGGER + 1, reach)  # which lets the trigger through
            return
        if spot is None:
            self._carve(word, gap, HIGHEST, reach)
        digit = self._set.values(word)[gap]
        digit += digit % 2 != bool(spot)
        if digit == TRIGGER and self._set.changes:
            digit = HIGHEST
        merge(self._set.digits, f".{word}."[:reach], lone_digit(reach, gap + 1, digit))

    def _carve(self, word: str, gap: int, least: int, reach: int) -> None:
        table, padded = self._set.digits, f".{word}."
        for start, text, digit in self._set.claims(word, gap, least):
            index = gap + 1 - start
            table[text] = table[text][:index] + b"\0" + table[text][index + 1 :]
            if text in self._triggers:  # the carved digit may have hidden its 7
                merge(table, text, self._triggers[text])
            for at, wider in elsewhere(padded, start, start + len(text), reach, self._letters):
                merge(table, wider, lone_digit(len(wider), gap + 1 - at, digit))
