"""The passes of a level, one for each pattern length and digit position, in patgen's order."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.corpus import Bytes
from patgen_nn.core.threads import in_parallel, shares
from patgen_nn.core.trie import Ints
from patgen_nn.induction import kernels
from patgen_nn.induction.index import Index
from patgen_nn.induction.profile import Level
from patgen_nn.induction.prune import CHOICE

NO_CHOICES = np.empty(0, CHOICE)
_NO_WEIGHTS = np.empty(0, np.int64)


class Pass(NamedTuple):
    length: int
    dot: int  # symbols before the digit
    choices: NDArray[np.void]
    fixed: NDArray[np.int64]  # the weight of the errors that each choice mends
    undecided: bool  # some candidates wait for a longer pass


def organ_pipe(length: int) -> list[int]:
    """patgen's order of digit positions: from the middle outwards.

    >>> organ_pipe(1), organ_pipe(2), organ_pipe(3), organ_pipe(4)
    ([0, 1], [1, 0, 2], [1, 2, 0, 3], [2, 1, 3, 0, 4])
    """
    return sorted(range(length + 1), key=lambda dot: abs(2 * dot - length))


class Passes:
    """The state of one induction. It raises `digits`, the winner in each gap that has a weight."""

    def __init__(
        self, index: Index, labels: Bytes, weights: kernels.Votes, digits: Bytes, trigger: int = -1
    ) -> None:
        self._index, self._labels, self._weights, self._trigger = index, labels, weights, trigger
        self.digits, self.votes = digits, np.empty_like(weights)
        self._eights = np.ndarray(len(labels) + 1, "<i8", index.shared, strides=(1,))
        self._lines = np.zeros(len(labels), np.uint16)
        self._unnoted: list[NDArray[np.void]] = []

    def open(self, digit: int) -> None:
        """Count the gaps for a level."""

        def share(start: int, stop: int) -> None:
            part = slice(start, stop)
            gaps = self._labels[part], self._weights[part], self.digits[part], self.votes[part]
            kernels.cast_votes(*gaps, digit, self._trigger)

        in_parallel(share, shares(len(self.votes)))

    def run(self, level: Level) -> Iterator[Pass]:
        """Every pass of a level that has been opened."""
        # Only the errors that are left can count as good, so candidates come from them alone.
        errors = np.flatnonzero(self.votes > 0).astype(np.int32)
        for turn in level.in_rounds():
            if turn.reuse:
                yield from self._on_lines(errors, turn._replace(threshold=turn.reuse))
            yield from self._on_all(errors, turn)
        kernels.close_votes(self.digits, self.votes, level.digit, self._trigger)

    def _on_all(self, errors: Ints, level: Level) -> Iterator[Pass]:
        waiting: dict[int, Ints] = {}
        for length in range(level.shortest, level.longest + 1):
            for dot in organ_pipe(length):
                if dot not in waiting:
                    waiting[dot] = self._ranks(errors, dot)
                    waiting[dot].sort()
                waiting[dot], done = self._pass(waiting[dot], length, dot, level)
                yield done
            # A digit after one more letter can only mend what this one left undecided.
            errors = self._index.order[waiting[length]] + np.int32(length)

    def _on_lines(self, errors: Ints, level: Level) -> Iterator[Pass]:
        """Only the candidates whose letters have a line already."""
        while self._unnoted:
            kernels.note_lines(self._unnoted.pop(), self._lines)
        waiting: dict[int, Ints] = {}
        for length in range(level.shortest, level.longest + 1):
            for dot in organ_pipe(length):
                if dot in waiting:
                    if not len(waiting[dot]):
                        continue
                    waiting[dot] = kernels.with_line(waiting[dot], self._lines, -1 << length)
                else:
                    waiting[dot] = kernels.with_line(
                        self._ranks(errors, dot), self._lines, -1 << length
                    )
                    waiting[dot].sort()
                ranks = kernels.with_line(waiting[dot], self._lines, 1 << length)
                yield self._pass(ranks, length, dot, level)[1]

    def _ranks(self, errors: Ints, dot: int) -> Ints:
        def share(start: int, stop: int) -> Ints:
            return kernels.ranks_before(errors[start:stop], self.votes, self._index.rank, dot)

        return np.concatenate(in_parallel(share, shares(len(errors))))

    def _pass(self, ranks: Ints, length: int, dot: int, level: Level) -> tuple[Ints, Pass]:
        if not len(ranks):
            return ranks, Pass(length, dot, NO_CHOICES, _NO_WEIGHTS, False)
        state = (self._index.order, self._index.reach, self._eights, self.votes)
        rule = (length, dot, level.good, level.bad, level.threshold)
        bounds = shares(len(ranks))
        for share in range(1, len(bounds) - 1):  # no candidate may lie in two shares
            high = kernels.range_end(self._eights, ranks[bounds[share]], length)
            bounds[share] = int(ranks.searchsorted(np.int32(high)))
        results = in_parallel(lambda a, b: kernels.judge(*state, ranks[a:b], *rule), bounds)
        waiting, rows = (np.concatenate(parts) for parts in zip(*results, strict=True))
        choices = np.empty(len(rows), CHOICE)
        choices["low"], choices["high"], choices["gain"], fixed = rows.T
        choices["length"], choices["dot"], choices["digit"] = length, dot, level.digit
        if len(choices):
            self._unnoted.append(choices)
        return waiting, Pass(length, dot, choices, fixed, len(waiting) > 0)


def spell(choices: NDArray[np.void], index: Index, text: Bytes, alphabet: str) -> dict[str, bytes]:
    """The choices as `PatternSet.digits`, sorted by their codes."""
    keys = choices["low"].astype(np.int64) << 8 | choices["length"]
    lines, line_of = np.unique(keys, return_inverse=True)
    lengths = lines & 255
    width = int(lengths.max(initial=0)) + 1
    digits = np.zeros((len(lines), width), np.uint8)
    np.maximum.at(digits.ravel(), line_of * width + choices["dot"], choices["digit"])
    codes = text.take(index.order[lines >> 8, None] + np.arange(width), mode="clip")
    points = np.frombuffer(f".{alphabet}".encode("utf-32-le"), "<u4")[codes]
    points *= np.arange(width) < lengths[:, None]  # NumPy ends a string at the zeros
    rows, starts = digits.tobytes(), np.arange(len(lines)) * width
    cuts = map(slice, starts.tolist(), (starts + lengths + 1).tolist())
    letters = points.view(f"<U{width}").ravel().tolist()
    return dict(zip(letters, map(rows.__getitem__, cuts), strict=True))
