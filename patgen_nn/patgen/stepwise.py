"""An induction that starts from given patterns and is told its levels one at a time, as patgen."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.corpus import Bytes, Corpus
from patgen_nn.induction.apply import labels_of, winning_digits
from patgen_nn.induction.index import build_index
from patgen_nn.induction.passes import Pass, Passes, spell
from patgen_nn.induction.profile import MAX_PATTERN_LENGTH, Level
from patgen_nn.patterns.pattern_set import PatternSet, merge


class Tally(NamedTuple):
    """The weight of the breaks inside the margins."""

    good: int
    bad: int
    missed: int


class Step(NamedTuple):
    """What one pass did."""

    length: int
    dot: int
    before: Tally
    patterns: int
    fixed: int
    spoilt: int
    undecided: bool


class Stepwise:
    """`corpus` has plain breaks only, and weights below 128."""

    def __init__(self, corpus: Corpus, start: PatternSet) -> None:
        self._corpus, self._table = corpus, dict(start.digits)
        self._inside = corpus.inside_margins(start.left_min, start.right_min)
        self._weights = corpus.weights.astype(np.int8) * self._inside
        self._index = build_index(corpus.text, MAX_PATTERN_LENGTH)
        self._unspelt: list[NDArray[np.void]] = []
        digits = self._winning_digits()
        self._passes = Passes(self._index, corpus.labels, self._weights, digits)
        self.highest = max(map(max, self._table.values()), default=0)
        found, breaks = np.flatnonzero(digits & 1 > 0), np.flatnonzero(corpus.labels > 0)
        right = found[corpus.labels[found] > 0]
        good, all_found, wanted = (int(self._weights[at].sum()) for at in (right, found, breaks))
        self.tally = Tally(good, all_found - good, wanted - good)

    def patterns(self) -> dict[str, bytes]:
        """All so far, as `PatternSet.digits`."""
        if self._unspelt:
            new = self._spell(np.concatenate(self._unspelt))
            self._unspelt.clear()
            for letters in new.keys() & self._table.keys():
                merge(new, letters, self._table[letters])
            self._table |= new
        return self._table

    def found(self) -> Bytes:
        """1 in each gap where the patterns so far give a break."""
        return labels_of(self._winning_digits() * self._inside, with_changes=False)

    def level(self, level: Level) -> Iterator[Step]:
        """Run a level. Its steps are the passes that patgen makes."""
        passes, digit = self._passes, level.digit
        passes.open(digit)
        # patgen also counts the gaps that a higher digit of the starting patterns holds, though
        # no pattern of this level can change them.
        held = np.empty(0, np.intp)
        if self.highest > digit:
            held = np.flatnonzero((passes.digits > digit) & (passes.digits & 1 != digit & 1))
        held_votes = self._weights[held] * np.where(self._corpus.labels[held] == digit & 1, 1, -1)
        passes.votes[held] = held_votes
        settled: set[tuple[int, int]] = set()
        for done in passes.run(level):
            fixed, spoilt = _counts(done, level)
            idle = held_votes[passes.votes[held] == 0]
            passes.votes[held] = held_votes
            before = self.tally
            self._count(
                digit, fixed - int(idle.clip(0).sum()), spoilt + int(idle.clip(None, 0).sum())
            )
            if len(held):
                done = self._without_redundant(done, digit)
                fixed, spoilt = _counts(done, level)
            if len(done.choices):
                self._unspelt.append(done.choices)
            length, dot = done.length, done.dot
            skipped = not settled.isdisjoint([(length - 1, dot), (length - 1, dot - 1)])
            if not done.undecided:
                settled.add((length, dot))
            if not skipped:
                yield Step(length, dot, before, len(done.choices), fixed, spoilt, done.undecided)

    def _count(self, digit: int, fixed: int, spoilt: int) -> None:
        right, wrong = (fixed, spoilt) if digit & 1 else (-spoilt, -fixed)
        good, bad, missed = self.tally
        self.tally = Tally(good + right, bad + wrong, missed - right)

    def _without_redundant(self, done: Pass, digit: int) -> Pass:
        """Drop the choices that hold a pattern with as high a digit. They have changed nothing."""
        table, dot = self.patterns(), done.dot

        def is_new(letters: str) -> bool:
            return not any(
                table[part][dot - first] >= digit
                for first in range(dot + 1)
                for last in range(dot, done.length + 1)
                if (part := letters[first:last]) in table
            )

        kept = np.array(list(map(is_new, self._spell(done.choices))), np.bool_)
        return done._replace(choices=done.choices[kept], fixed=done.fixed[kept])

    def _spell(self, choices: NDArray[np.void]) -> dict[str, bytes]:
        return spell(choices, self._index, self._corpus.text, self._corpus.alphabet)

    def _winning_digits(self) -> Bytes:
        if not self.patterns():
            return np.zeros_like(self._corpus.text)
        return winning_digits(PatternSet(self._table), self._corpus)


def _counts(done: Pass, level: Level) -> tuple[int, int]:
    fixed = int(done.fixed.sum())
    return fixed, (fixed * level.good - int(done.choices["gain"].sum())) // level.bad
