"""Which words are kept out of training."""

import zlib
from collections.abc import Sequence

_FEWEST_HELD = 0.02  # with fewer, the list is the training side of a split, but for a few words


def is_held_out(key: str, one_in: int = 10) -> bool:
    """Decided by the word or lemma alone, so that every run and every list agree."""
    return zlib.crc32(key.encode()) % one_in == 0


def held_out_of(keys: Sequence[str]) -> list[bool]:
    """A tenth of the keys; or another twentieth, if they are one side of that split already.

    >>> training = [key for key in map(str, range(1000)) if not is_held_out(key)]
    >>> 20 < sum(held_out_of(training)) < 70
    True
    """
    sums = [zlib.crc32(key.encode()) for key in keys]
    for held in ([n % 10 == 0 for n in sums], [n // 10 % 20 == 0 for n in sums]):
        if 0 < sum(held) < len(held) and sum(held) >= _FEWEST_HELD * len(held):
            return held
    return [False] * len(keys)
