"""Several ways of breaking words, side by side."""

from dataclasses import dataclass


@dataclass(frozen=True)
class SideBySide:
    """Every list, and every row and column of a table, is in the order of `names`."""

    names: list[str]
    words: int
    source: str  # what the words are
    margins: tuple[int, int]  # the widest of all; only breaks inside them count
    coverage: list[float]  # the share of the words on which it has an opinion
    agreement: list[list[float | None]]  # the share of commonly covered words broken alike
    distance: list[list[float]]  # the share of the breaks in those that only one makes
    map: list[tuple[float, float]]  # points at about those distances
