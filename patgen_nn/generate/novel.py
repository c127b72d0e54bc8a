"""Tells new spellings from known ones among millions, by a 64-bit hash of each word."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.corpus import Bytes, Corpus
from patgen_nn.core.kernel import kernel


def novel(words: Corpus, known: Iterable[Corpus] = ()) -> Corpus:
    """Each spelling once, without those that one of the `known` holds."""
    hashes, first = np.unique(_hashes(words.text, words.starts), return_index=True)
    chosen = np.zeros(len(words), np.bool_)
    chosen[first] = True
    for other in known:
        chosen[first[np.isin(hashes, _hashes(other.text, other.starts))]] = False
    return words.select(chosen)


@kernel
def _hashes(text: Bytes, starts: NDArray[np.intp]) -> NDArray[np.int64]:
    hashes = np.zeros(len(starts) - 1, np.int64)
    for word in range(len(hashes)):
        for at in range(starts[word] + 1, starts[word + 1]):
            mixed = (hashes[word] + text[at]) * 0x2545F4914F6CDD1D
            hashes[word] = mixed ^ (mixed >> 32 & 0xFFFFFFFF)
    return hashes
