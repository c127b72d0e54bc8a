"""Sorts every position by the text that follows, so that a substring is one range of ranks."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.corpus import Bytes
from patgen_nn.core.errors import InputError
from patgen_nn.core.kernel import kernel
from patgen_nn.core.threads import in_parallel, shares
from patgen_nn.core.trie import Ints

MAX_SYMBOLS = 2**31 - 1
Keys = NDArray[np.int64]


class Index(NamedTuple):
    """A position's text ends with its word's closing boundary, or after `depth` symbols."""

    order: Ints  # rank -> position
    rank: Ints  # position -> rank
    reach: Bytes  # rank -> the length of its text
    shared: Bytes  # rank -> symbols in common with the rank before; one 0 more at the end


def build_index(text: Bytes, depth: int) -> Index:
    size = len(text)
    if size > MAX_SYMBOLS:
        raise InputError(f"the words hold more than {MAX_SYMBOLS:,} letters")
    bounds, reach = shares(size), _reach(text, depth)
    text = np.concatenate([text, np.zeros(depth, np.uint8)])
    # NumPy sorts plain integers with vector instructions, so each key carries its own origin.
    origin_bits, radix = size.bit_length(), max(int(text.max()) + 1, 2)
    width = int((63 - origin_bits) / math.log2(radix))
    order, keys = np.arange(size, dtype=np.int32), np.empty(size, np.int64)

    def sort_by(first: int, last: int, order: Ints) -> Ints:
        in_parallel(
            lambda a, b: _pack(text, reach, order, first, last, radix, origin_bits, keys, a, b),
            bounds,
        )
        for start, bound in zip(bounds, bounds[1:-1], strict=False):
            keys[start:].partition(bound - start)
        in_parallel(lambda a, b: keys[a:b].sort(), bounds)
        result = np.empty_like(order)
        in_parallel(lambda a, b: _follow(keys, order, origin_bits, result, a, b), bounds)
        return result

    for first in reversed(range(0, depth, width)):
        order = sort_by(first, min(first + width, depth), order)
    keys.resize(0, refcheck=False)
    index = Index(order, np.empty_like(order), np.empty_like(reach), np.zeros(size + 1, np.uint8))
    in_parallel(lambda a, b: _describe(text, reach, *index, a, b), bounds)
    return index


@kernel
def _reach(text: Bytes, depth: int) -> Bytes:
    reach = np.ones(len(text), np.uint8)
    for at in range(len(text) - 2, -1, -1):
        reach[at] = min(depth, reach[at + 1] + 1 if text[at + 1] else 2)
    return reach


@kernel
def _pack(
    text: Bytes,
    reach: Bytes,
    order: Ints,
    first: int,
    last: int,
    radix: int,
    origin_bits: int,
    keys: Keys,
    start: int,
    stop: int,
) -> None:
    for origin in range(start, stop):
        at, key = order[origin], 0
        for offset in range(first, last):
            key = key * radix + text[at + offset] * (offset < reach[at])
        keys[origin] = key << origin_bits | origin


@kernel
def _follow(keys: Keys, order: Ints, origin_bits: int, result: Ints, start: int, stop: int) -> None:
    for place in range(start, stop):
        result[place] = order[keys[place] & ((1 << origin_bits) - 1)]


@kernel
def _describe(
    text: Bytes,
    reach_at: Bytes,
    order: Ints,
    rank: Ints,
    reach: Bytes,
    shared: Bytes,
    start: int,
    stop: int,
) -> None:
    for place in range(start, stop):
        rank[order[place]] = place
        reach[place] = reach_at[order[place]]
    for place in range(max(start, 1), stop):
        here, before = order[place], order[place - 1]
        length, limit = 0, min(reach[place], reach_at[before])
        while length < limit and text[here + length] == text[before + length]:
            length += 1
        shared[place] = length
