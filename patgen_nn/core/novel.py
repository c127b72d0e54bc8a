"""Tells new spellings from known ones among millions, by a 64-bit hash of each word."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.corpus import Bytes, Corpus
from patgen_nn.core.kernel import kernel


class Spellings:
    """The words of some corpora, to be kept out of others."""

    def __init__(self, corpora: Iterable[Corpus]) -> None:
        hashes = [word_hashes(corpus.text, corpus.starts) for corpus in corpora]
        self._sorted = np.sort(np.concatenate([np.zeros(1, np.int64), *hashes]))

    def others(self, words: Corpus) -> Corpus:
        """Each spelling once, without those that are among these."""
        return self.counted(words)[0]

    def holds(self, words: Corpus) -> NDArray[np.bool_]:
        """For each word, whether it is among these."""
        return self._has(word_hashes(words.text, words.starts))

    def _has(self, hashes: NDArray[np.int64]) -> NDArray[np.bool_]:
        nearest = self._sorted.take(self._sorted.searchsorted(hashes), mode="clip")
        return np.asarray(nearest == hashes)

    def counted(self, words: Corpus) -> tuple[Corpus, NDArray[np.intp]]:
        """As `others`, and how often each was among `words`."""
        own = word_hashes(words.text, words.starts)
        hashes, first, repeats = np.unique(own, return_index=True, return_counts=True)
        counts = np.zeros(len(words), np.intp)
        counts[first] = repeats * ~self._has(hashes)
        return words.select(counts > 0), counts[counts > 0]


def novel(words: Corpus, known: Iterable[Corpus] = ()) -> Corpus:
    """Each spelling once, without those that one of the `known` holds."""
    return Spellings(known).others(words)


@kernel
def spelling_hash(letters: Bytes) -> int:
    result = 0
    for letter in letters:
        mixed = (result + letter) * 0x2545F4914F6CDD1D
        result = mixed ^ (mixed >> 32 & 0xFFFFFFFF)
    return int(result)


@kernel
def word_hashes(text: Bytes, starts: NDArray[np.intp]) -> NDArray[np.int64]:
    hashes = np.zeros(len(starts) - 1, np.int64)
    for word in range(len(hashes)):
        hashes[word] = spelling_hash(text[starts[word] + 1 : starts[word + 1]])
    return hashes
