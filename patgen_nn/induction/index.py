"""Sorts every position by the text that follows, so that a substring is one range of ranks.

Positions go into a bucket for their first two symbols, and each bucket is sorted by an integer
key that holds the next few. Only the positions that still tie have their text read again.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import leading_zeros
from numpy.typing import NDArray

from patgen_nn.core.corpus import Bytes
from patgen_nn.core.errors import InputError
from patgen_nn.core.kernel import kernel
from patgen_nn.core.threads import in_parallel, shares
from patgen_nn.core.trie import Ints

MAX_SYMBOLS = 2**31 - 1
PADDING = 8  # zeros after `Index.shared`, which is read eight entries at a time
_BUCKET_SYMBOLS = 2
_FEW = 24  # up to so many keys, insertion is the quickest sort
Longs = NDArray[np.int64]


class Index(NamedTuple):
    """A position's text ends with its word's closing boundary, or after `depth` symbols."""

    order: Ints  # rank -> position
    rank: Ints  # position -> rank
    reach: Bytes  # rank -> the length of its text
    shared: Bytes  # rank -> symbols in common with the rank before


class _Layout(NamedTuple):
    """A key is `width` symbols of `bits` bits each, and below them its place before sorting."""

    depth: int
    bits: int
    width: int
    place_bits: int


def build_index(text: Bytes, depth: int) -> Index:
    size, depth = len(text), max(depth, _BUCKET_SYMBOLS)
    if size > MAX_SYMBOLS:
        raise InputError(f"the words hold more than {MAX_SYMBOLS:,} letters")
    bits, parts = max(int(text.max()).bit_length(), 1), shares(size)
    text = np.concatenate([text, np.zeros(2 * depth, np.uint8)])
    counts = np.array(in_parallel(lambda a, b: _count(text, bits, a, b), parts))
    sizes = counts.sum(axis=0)
    firsts = np.cumsum(sizes) - sizes
    place_bits = int(sizes.max()).bit_length()
    width = min((63 - place_bits) // bits, depth - _BUCKET_SYMBOLS)
    layout = _Layout(depth, bits, width, place_bits)

    keys, order = np.empty(size, np.int64), np.empty(size, np.int32)
    reach, shared = np.empty(size, np.uint8), np.zeros(size + PADDING, np.uint8)
    ends = dict(zip(parts, np.cumsum(counts, axis=0), strict=False))
    in_parallel(lambda a, b: _deal(text, layout, firsts, ends[a], keys, order, reach, a, b), parts)

    used = np.flatnonzero(sizes)
    edges = np.append(firsts[used], size)

    def sort_buckets(first: int, last: int) -> None:
        for low, high in pairwise(edges[first : last + 1].tolist()):
            keys[low:high].sort()
        _settle(text, layout, edges[first : last + 1], keys, order, reach, shared)

    in_parallel(sort_buckets, np.searchsorted(edges, parts).tolist())
    shared[edges[1:-1]] = used[1:] >> bits == used[:-1] >> bits
    keys.resize(0, refcheck=False)
    rank = np.empty_like(order)
    in_parallel(lambda a, b: _invert(order, rank, a, b), parts)
    return Index(order, rank, reach, shared)


@kernel
def _count(text: Bytes, bits: int, start: int, stop: int) -> Longs:
    counts = np.zeros(1 << 2 * bits, np.int64)
    for at in range(start, stop):
        counts[np.int64(text[at]) << bits | text[at + 1]] += 1
    return counts


@kernel
def _deal(
    text: Bytes,
    layout: _Layout,
    firsts: Longs,
    ends: Longs,
    keys: Longs,
    order: Ints,
    reach: Bytes,
    start: int,
    stop: int,
) -> None:
    """Fill this share's part of each bucket from its end, rolling the key backwards."""
    depth, bits, width, place_bits = layout
    key = letters = np.int64(0)  # of the text from `at + 2` up to the next boundary
    for at in range(stop + depth - 1, start - 1, -1):
        second = np.int64(text[at + 1])
        goes_on = -np.int64(second > 0)  # a mask, as a branch here would be unpredictable
        key, letters = key & goes_on, (letters + 1) & goes_on
        if at < stop:
            bucket = np.int64(text[at]) << bits | second
            ends[bucket] -= 1
            slot = firsts[bucket] + ends[bucket]
            keys[slot] = key << place_bits | ends[bucket]
            order[slot], reach[slot] = at, np.minimum(letters + 2, depth)
        key = (second << bits * width >> bits) | key >> bits


@kernel
def _settle(
    text: Bytes,
    layout: _Layout,
    edges: Longs,
    keys: Longs,
    order: Ints,
    reach: Bytes,
    shared: Bytes,
) -> None:
    """Put each bucket in the order of its sorted keys, and sort its ties by what follows."""
    depth, bits, width, place_bits = layout
    moved = np.empty(1 << place_bits, np.int64)
    alike = ((np.arange(65) + width * bits - 64) // bits).astype(np.uint8)  # by leading zeros
    for bucket in range(len(edges) - 1):
        ties = [(edges[bucket], edges[bucket + 1], _BUCKET_SYMBOLS)]
        while ties:
            low, high, known = ties.pop()
            if known > _BUCKET_SYMBOLS:
                _sort_ties(text, layout, keys[low:high], order[low:high], reach[low:high], known)
            for at in range(low, high):
                moved[at - low] = np.int64(order[at]) << 8 | reach[at]
            for at in range(low, high):
                both = moved[keys[at] & (1 << place_bits) - 1]
                order[at], reach[at] = both >> 8, both & 255
            for at in range(low + 1, high):
                differing = (keys[at] ^ keys[at - 1]) >> place_bits
                shared[at] = min(known + alike[leading_zeros(differing)], reach[at])
            known += width
            at = low + 1
            while known < depth and at < high:
                first = at - 1
                while at < high and (shared[at] == known) & (reach[at] > known):
                    at += 1
                if at > first + 1:
                    ties.append((first, at, known))
                at += 1


@kernel
def _sort_ties(
    text: Bytes, layout: _Layout, keys: Longs, order: Ints, reach: Bytes, known: int
) -> None:
    _, bits, width, place_bits = layout
    count = min(width, layout.depth - known)
    for place in range(len(keys)):
        key = 0
        for offset in range(known, known + count):
            key = key << bits | text[order[place] + offset] * (offset < reach[place])
        keys[place] = key << (width - count) * bits + place_bits | place
    if len(keys) > _FEW:
        keys.sort()
        return
    for place in range(1, len(keys)):
        key, at = keys[place], place
        while at and keys[at - 1] > key:
            keys[at] = keys[at - 1]
            at -= 1
        keys[at] = key


@kernel
def _invert(order: Ints, rank: Ints, start: int, stop: int) -> None:
    for place in range(start, stop):
        rank[order[place]] = place
