"""The words that two engines break differently."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from patgen_nn.core.break_table import PLAIN
from patgen_nn.core.breaks import Break, hyphenated
from patgen_nn.evaluate.engines import Engine, break_table

KINDS = RESPELT, MOVED, ADDED, REMOVED = "spelling change", "moved", "added", "removed"


class Change(NamedTuple):
    word: str
    old: list[Break]
    new: list[Break]
    per_million: float  # 0 where it is not known

    def __str__(self) -> str:
        return f"{self.before} -> {self.after}"

    @property
    def before(self) -> str:
        return hyphenated(self.word, self.old)

    @property
    def after(self) -> str:
        return hyphenated(self.word, self.new)

    @property
    def kind(self) -> str:
        """One of `KINDS`; the first that applies.

        >>> Change("alma", [Break(1)], [Break(2)], 0).kind
        'moved'
        """
        lost, gained = set(self.old) - set(self.new), set(self.new) - set(self.old)
        if any(spot.respells for spot in lost | gained):
            return RESPELT
        return MOVED if lost and gained else ADDED if gained else REMOVED


def changes(first: Engine, second: Engine, words: Mapping[str, float]) -> list[Change]:
    """Most frequent first. `words` have their uses in a million."""
    spellings = list(words)
    old, new = break_table(first, spellings), break_table(second, spellings)
    differs = old.differs(new)
    numbers = np.flatnonzero(old.count(differs))
    rows = zip(numbers.tolist(), old.breaks(numbers), new.breaks(numbers), strict=True)
    found = (Change(spellings[n], one, other, words[spellings[n]]) for n, one, other in rows)
    # Two edits at neighbouring gaps can print alike, but only if one of them respells.
    respelt = old.count(differs & (np.maximum(old.codes, new.codes) > PLAIN))[numbers].tolist()
    unlike = (c for c, n in zip(found, respelt, strict=True) if not n or c.before != c.after)
    return sorted(unlike, key=lambda change: -change.per_million)
