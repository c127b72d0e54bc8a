"""The breaks of many words in one array, laid out as a `Corpus` is.

lines   ⏎ a l m a ⏎ a s s z o n y ⏎
codes   0 0 0 1 0 0 0 0 2 0 0 0 0 0     of the gap *before* each sign
edits   {Break(0): 1, Break(0, pre="z"): 2}
"""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.breaks import Break

PLAIN = 1
Flags = NDArray[np.bool_]


class BreakTable:
    """It starts with no breaks. Any letters will do, but a word must not hold a line feed."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words, self.lines = words, "\n".join(["", *words, ""])
        self.points = np.frombuffer(self.lines.encode("utf-32-le", "surrogatepass"), "<u4")
        self.starts = np.flatnonzero(self.points == ord("\n"))
        self.codes = np.zeros(len(self.points), np.int32)
        self.edits = {Break(0): PLAIN}  # each kind of break, moved to gap 0, with its code

    def code_of(self, spot: Break) -> int:
        return self.edits.setdefault(Break(0, *spot[1:]), len(self.edits) + 1)

    def put(self, found: Iterable[tuple[int, Iterable[Break]]]) -> "BreakTable":
        """Add breaks to words, each given by its number."""
        for number, breaks in found:
            for spot in breaks:
                self.codes[self.starts[number] + 1 + spot.at] = self.code_of(spot)
        return self

    def breaks(self, numbers: NDArray[np.intp]) -> list[list[Break]]:
        """Those of the words with these numbers."""
        gaps, edits = np.flatnonzero(self.codes), [edit[1:] for edit in self.edits]
        ats = gaps - 1 - np.repeat(self.starts[:-1], self.count(self.codes > 0))
        # Few kinds of break occur, so each is made once and then shared.
        kinds, which = np.unique(ats * len(edits) + self.codes[gaps] - 1, return_inverse=True)
        made = [Break(kind // len(edits), *edits[kind % len(edits)]) for kind in kinds.tolist()]
        spots = [made[kind] for kind in which.tolist()]
        firsts, ends = (np.searchsorted(gaps, self.starts[numbers + n]).tolist() for n in (0, 1))
        return [spots[first:end] for first, end in zip(firsts, ends, strict=True)]

    def differs(self, other: "BreakTable") -> Flags:
        """The gaps at which a table of the same words has another break, or only one has any."""
        as_ours = np.array([0, *(self.edits.get(edit, -1) for edit in other.edits)], np.int32)
        return np.asarray(self.codes != as_ours[other.codes])

    def count(self, flags: Flags) -> NDArray[Any]:
        """For each word, how many of its gaps are flagged."""
        return np.diff(np.searchsorted(np.flatnonzero(flags), self.starts, "right"))

    def keep_inside(self, left: int, right: int) -> "BreakTable":
        """Drop the breaks with fewer than `left` letters before them or `right` after."""
        firsts, ends = self.starts[:-1] + 1, self.starts[1:]
        for letters in range(max(left, right)):
            self.codes[np.minimum(firsts + min(letters, left - 1), ends)] = 0
            self.codes[np.maximum(ends - min(letters, right - 1), firsts)] = 0
        return self
