"""How far apart two ways of breaking the same words are, and a map of such distances."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from patgen_nn.core.breaks import Break


class Pair(NamedTuple):
    """Counts on the words that both cover."""

    words: int
    same_words: int
    shared_breaks: int
    all_breaks: int  # made by either

    @classmethod
    def of(cls, one: Sequence[list[Break] | None], other: Sequence[list[Break] | None]) -> "Pair":
        both = [(a, b) for a, b in zip(one, other, strict=True) if a is not None and b is not None]
        shared = sum(len(a) if a == b else len(set(a) & set(b)) for a, b in both)
        made = sum(len(a) + len(b) for a, b in both)
        return cls(len(both), sum(a == b for a, b in both), shared, made - shared)

    @property
    def agreement(self) -> float | None:
        """The share of words that are broken alike; None if no word is covered by both."""
        return self.same_words / self.words if self.words else None

    @property
    def distance(self) -> float:
        """Jaccard's: the share of breaks that only one of them makes. 1 with no word in common."""
        return (
            1 - self.shared_breaks / self.all_breaks if self.all_breaks else float(not self.words)
        )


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
