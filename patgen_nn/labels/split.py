"""Which words are kept out of training."""

import zlib


def is_held_out(key: str, one_in: int = 10) -> bool:
    """Decided by the word or lemma alone, so that every run and every list agree."""
    return zlib.crc32(key.encode()) % one_in == 0
