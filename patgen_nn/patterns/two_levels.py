"""Patterns in two levels: one cuts a compound into pieces, the other breaks each piece."""

from dataclasses import dataclass
from itertools import pairwise

from patgen_nn.core.breaks import Break
from patgen_nn.patterns.pattern_set import PatternSet


@dataclass(frozen=True)
class TwoLevels:
    """What libhyphen makes of a file with NEXTLEVEL. Pyphen, Scribus and TeX have no such thing.

    >>> both = TwoLevels(PatternSet.of(["s1ut"], (), 1, 1), PatternSet.of(["1sa", "1su", "1ta"]))
    >>> [spot.at for spot in both.breaks("vasutasa")]
    [3, 6]
    """

    seams: PatternSet  # with margins of 1; applied again to each piece, until none is cut
    pieces: PatternSet  # its margins hold at every piece's edges

    def __len__(self) -> int:
        return len(self.seams) + len(self.pieces)

    def breaks(self, word: str) -> list[Break]:
        first, last = self.pieces.left_min, len(word) - self.pieces.right_min
        return [spot for spot in self._breaks(word) if first <= spot.at <= last]

    def cuts(self, text: str) -> list[int]:
        """Where one pass of the first level cuts a word or a piece.

        Never before the last letter: libhyphen 2.8.8 loses that break in a piece, and 2.8.9 not.
        """
        return [spot.at for spot in self.seams.breaks(text) if spot.at < len(text) - 1]

    def _breaks(self, text: str) -> list[Break]:
        cuts = self.cuts(text)
        if not cuts:
            return self.pieces.breaks(text)
        found = []
        for start, stop in pairwise([0, *cuts, len(text)]):
            found += [spot._replace(at=start + spot.at) for spot in self._breaks(text[start:stop])]
            found.append(Break(stop))
        return found[:-1]


def levels_of(patterns: PatternSet | TwoLevels) -> list[PatternSet]:
    """In a file's order."""
    return [patterns.seams, patterns.pieces] if isinstance(patterns, TwoLevels) else [patterns]
