"""A trie that Numba can walk: a hash table of (parent, letter) edges, whose slots are its nodes."""

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.corpus import Bytes
from patgen_nn.core.kernel import kernel

Ints = NDArray[np.int32]
Trie = NDArray[np.int64]  # of each slot: the edge that leads here, and the string that ends here
ROOT = -1
_STRING_BITS = 24
MAX_STRINGS = (1 << _STRING_BITS) - 1


@kernel
def _slot(trie: Trie, edge: int) -> int:
    mask = len(trie) - 1
    slot = ((edge * 0x2545F4914F6CDD1D) >> 29) & mask
    while trie[slot] and trie[slot] >> _STRING_BITS != edge:
        slot = (slot + 1) & mask
    return slot


@kernel
def step(trie: Trie, node: int, code: int) -> int:
    """The child of `node` for `code`, or -1."""
    slot = _slot(trie, ((node + 2) << 8) + code)
    return slot if trie[slot] else -1


@kernel
def string_at(trie: Trie, node: int) -> int:
    """The number of the string that ends at `node`, or -1."""
    return int(trie[node] & MAX_STRINGS) - 1


@kernel
def build_trie(text: Bytes, starts: NDArray[np.intp], stops: NDArray[np.intp]) -> Trie:
    """Holds `text[starts[i]:stops[i]]` as string `i`. The strings are distinct and not empty."""
    size = 16
    while size < 1.3 * len(text):
        size *= 2
    trie = np.zeros(size, np.int64)
    for string in range(len(starts)):
        node = ROOT
        for at in range(starts[string], stops[string]):
            edge = ((node + 2) << 8) + text[at]
            node = _slot(trie, edge)
            trie[node] |= edge << _STRING_BITS
        trie[node] |= string + 1
    return trie
