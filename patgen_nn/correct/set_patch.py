"""Changing the breaks of the words that begin a certain way, and of no others.

To stop ``oko-sotthon``, a pattern such as ``.oko2sotth`` outranks the digit that broke it. No digit
outranks a 9, so such a pattern is *carved*: rewritten to match everywhere but in this beginning.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from patgen_nn.core.breaks import Break
from patgen_nn.patterns.pattern_set import TRIGGER, PatternSet, merge
from patgen_nn.patterns.two_levels import TwoLevels

Wanted = Mapping[int, Break | None]  # by gap; None is no break, and other gaps stay as they are
HIGHEST = 9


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


class SetPatch:
    """Patches a copy of a pattern set. `letters` are all that a word may hold."""

    def __init__(self, patterns: PatternSet, letters: str) -> None:
        self._letters, self._triggers = letters, PatternSet.of([], patterns.changes).digits
        self._set = replace(patterns, digits=dict(patterns.digits))

    def result(self) -> PatternSet:
        return replace(self._set, digits={k: v for k, v in self._set.digits.items() if any(v)})

    def impose(self, word: str, wanted: Wanted, reach: int) -> None:
        """Make `word` break as wanted, with patterns that need ``.word.``'s first `reach` signs."""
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
        found = ((start, text, gap + 1 - start) for start, text in self._set.matches(word))
        claims = [
            (start, text, i, table[text][i]) for start, text, i in found if 0 <= i <= len(text)
        ]
        for start, text, index, digit in (claim for claim in claims if claim[3] >= least):
            table[text] = table[text][:index] + b"\0" + table[text][index + 1 :]
            if text in self._triggers:  # the carved digit may have hidden its 7
                merge(table, text, self._triggers[text])
            for at, wider in elsewhere(padded, start, start + len(text), reach, self._letters):
                merge(table, wider, lone_digit(len(wider), gap + 1 - at, digit))


class TwoLevelPatch:
    """Keeps the first level from cutting a word's beginning, which the second then breaks."""

    def __init__(self, patterns: TwoLevels, letters: str) -> None:
        self._upper, self._lower = (
            SetPatch(patterns.seams, letters),
            SetPatch(patterns.pieces, letters),
        )
        self._both = TwoLevels(self._upper._set, self._lower._set)

    def result(self) -> TwoLevels:
        return TwoLevels(self._upper.result(), self._lower.result())

    def impose(self, word: str, wanted: Wanted, reach: int) -> None:
        found = {spot.at: spot for spot in self._both.breaks(word)}
        if all(found.get(gap) == spot for gap, spot in wanted.items()):
            return
        whole = max(reach - 2, max(wanted) + self._both.pieces.right_min - 1)
        while cuts := self._both.cuts(word):
            early = [gap for gap in cuts if gap <= whole]
            self._upper.impose(word, dict.fromkeys(early), min(reach, len(word) + 2))
            word = word[: next((gap for gap in cuts if gap > whole), len(word))]
        self._lower.impose(word, wanted, min(reach, len(word) + 2))
