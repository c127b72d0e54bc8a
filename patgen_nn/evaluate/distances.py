"""How far apart several ways of breaking the same words are, and a map of those distances."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from patgen_nn.core.break_table import BreakTable, Flags

Opinions = tuple[BreakTable, Flags]  # the breaks, and the words on which there is an opinion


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


def agreement_and_distance(one: Opinions, other: Opinions) -> tuple[float | None, float]:
    """On the words that both cover; None and 1 if there are none.

    ``al-ma-fa`` and ``al-mafa`` do not agree, and share one of two breaks: a distance of 0.5.
    """
    table, both = one[0], one[1] & other[1]
    if not both.any():
        return None, 1.0
    differs, ours, theirs = table.differs(other[0]), table.codes > 0, other[0].codes > 0
    alone = table.count(differs & ours)[both] + table.count(differs & theirs)[both]
    made = alone.sum() + table.count(~differs & ours)[both].sum()
    return float(np.mean(alone == 0)), float(alone.sum() / max(made, 1))


def flat_map(distances: Sequence[Sequence[float]]) -> list[tuple[float, float]]:
    """Points in the plane whose distances come close to these: classical scaling.

    >>> [(round(x, 6), abs(round(y, 6))) for x, y in flat_map([[0, 2], [2, 0]])]
    [(-1.0, 0.0), (1.0, 0.0)]
    """
    centre = np.eye(len(distances)) - 1 / len(distances)
    spread, axes = np.linalg.eigh(-0.5 * centre @ np.square(distances) @ centre)
    points = axes[:, :-3:-1] * np.sqrt(spread[:-3:-1].clip(0))
    points *= np.where(points[0] > 0, -1, 1)  # an axis may point either way; choose one
    return [(x, y) for x, y in points.tolist()]
