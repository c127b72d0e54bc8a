"""The words that two engines break differently."""

from collections.abc import Mapping
from typing import NamedTuple

from patgen_nn.core.breaks import Break, pieces
from patgen_nn.evaluate.engines import Engine

KINDS = RESPELT, MOVED, ADDED, REMOVED = "spelling change", "moved", "added", "removed"


class Change(NamedTuple):
    word: str
    old: list[Break]
    new: list[Break]
    per_million: float  # 0 where it is not known

    @property
    def before(self) -> str:
        return "-".join(pieces(self.word, self.old))

    @property
    def after(self) -> str:
        return "-".join(pieces(self.word, self.new))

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
    found = []
    for word, uses in words.items():
        old, new = first.breaks(word), second.breaks(word)
        if old != new and pieces(word, old) != pieces(word, new):
            found.append(Change(word, old, new, uses))
    return sorted(found, key=lambda change: -change.per_million)
