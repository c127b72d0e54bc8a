"""The inner loops of a level. A gap's *vote* is its weight: positive if the level can fix the
gap, negative if it can spoil it, and 0 once a pattern of the level has reached it.

Their time goes into cache misses, so the loops that read votes have no branch that depends on
one: the processor can then wait for many at once.
"""

import numpy as np
from numba.cpython.unsafe.numbers import leading_zeros, trailing_zeros
from numpy.typing import NDArray

from patgen_nn.core.corpus import Bytes
from patgen_nn.core.kernel import kernel
from patgen_nn.core.marks import BREAK, CHANGE
from patgen_nn.core.trie import Ints

Votes = NDArray[np.int8 | np.int32]
Lengths = NDArray[np.uint16]  # rank -> a bit for each length at which its text has a line
Eights = NDArray[np.int64]  # rank -> `Index.shared` of it and the next seven, a byte each
_ONES = 0x0101010101010101
_BLOCK = 32  # votes read between two looks at whether a candidate has failed


@kernel
def outcome(digit: int, trigger: int) -> int:
    """The label that a winning digit gives. `trigger` is -1 in a set without spelling changes."""
    return CHANGE if digit == trigger else digit & 1


@kernel
def _is_open(digit: int, level: int, trigger: int) -> bool:
    return (outcome(digit, trigger) != outcome(level, trigger)) & (digit < level)


@kernel
def cast_votes(
    labels: Bytes, weights: Votes, digits: Bytes, votes: Votes, level: int, trigger: int
) -> None:
    for gap in range(len(labels)):
        # Removing a break also helps where a plain one should replace a spelling change.
        helps = labels[gap] == BREAK if level & 1 else labels[gap] != outcome(digits[gap], trigger)
        votes[gap] = weights[gap] * _is_open(digits[gap], level, trigger) * (2 * helps - 1)


@kernel
def close_votes(digits: Bytes, votes: Votes, level: int, trigger: int) -> None:
    """Give the level's digit to the gaps that it has changed. Weightless gaps come out wrong."""
    for gap in range(len(digits)):
        reached = (votes[gap] == 0) & _is_open(digits[gap], level, trigger)
        digits[gap] = level if reached else digits[gap]


@kernel
def ranks_before(gaps: Ints, votes: Votes, rank: Ints, dot: int) -> Ints:
    """The rank of the position `dot` symbols before each gap that is still an error."""
    ranks, count = np.empty_like(gaps), 0
    for gap in gaps:
        ranks[count] = rank[max(gap - dot, 0)]
        count += (votes[gap] > 0) & (gap >= dot)
    return ranks[:count]


@kernel
def with_line(ranks: Ints, lines: Lengths, lengths: int) -> Ints:
    """The ranks that have a line of one of these lengths, a bit each."""
    kept, count = np.empty_like(ranks), 0
    for rank in ranks:
        kept[count] = rank
        count += lines[rank] & lengths != 0
    return kept[:count]


@kernel
def note_lines(choices: NDArray[np.void], lines: Lengths) -> None:
    for choice in choices:
        bit = np.uint16(1 << choice["length"])
        if not lines[choice["low"]] & bit:
            lines[choice["low"] : choice["high"]] |= bit


@kernel
def _below(eight: int, length: int) -> int:
    """Bit 4 of each byte that is less than `length`. All are less than 16."""
    return ~(eight + (16 - length) * _ONES) & 16 * _ONES


@kernel
def range_end(eights: Eights, rank: int, length: int) -> int:
    """The first rank after `rank` whose first `length` symbols differ."""
    high = rank + 1
    while not _below(eights[high], length):
        high += 8
    skipped: int = trailing_zeros(_below(eights[high], length)) >> 3
    return high + skipped


@kernel
def range_start(eights: Eights, rank: int, length: int) -> int:
    while rank >= 7:
        skipped = leading_zeros(_below(eights[rank - 7], length)) >> 3
        rank -= skipped
        if skipped < 8:
            return rank
    while eights[rank] & 255 >= length:
        rank -= 1
    return rank


@kernel
def judge(
    order: Ints,
    reach: Bytes,
    eights: Eights,
    votes: Votes,
    ranks: Ints,
    length: int,
    dot: int,
    good_weight: int,
    bad_weight: int,
    threshold: int,
) -> tuple[Ints, NDArray[np.int64]]:
    """One pass over the candidates at the sorted `ranks`, applying those that it accepts.

    Returns the ranks that wait for a longer candidate, and a row for each accepted one: its first
    rank, its end, its gain and the weight that it fixes. A gap has one candidate in a pass, so
    order is of no matter.
    """
    live, fixes, count = np.empty_like(ranks), np.empty(len(ranks), votes.dtype), 0
    for rank in ranks:
        vote = votes[order[rank] + dot]
        live[count], fixes[count] = rank, vote
        count += (vote > 0) & (reach[rank] >= length)

    accepted, n_accepted, n_waiting, at = np.empty((count, 4), np.int64), 0, 0, 0
    while at < count:
        first, before, good = live[at], n_waiting, 0
        high = range_end(eights, first, length)
        while at < count and live[at] < high:
            live[n_waiting] = live[at]
            good += fixes[at]
            n_waiting, at = n_waiting + 1, at + 1
        gain = good * good_weight
        if gain < threshold:  # nor can any longer candidate reach it
            n_waiting = before
            continue
        low = block = range_start(eights, first, length)
        while block < high and gain >= threshold:
            spoilt = 0
            for rank in range(block, min(block + _BLOCK, high)):
                spoilt -= min(votes[np.uint32(order[np.uint32(rank)] + dot)], 0)
            gain, block = gain - spoilt * bad_weight, block + _BLOCK
        if gain >= threshold:
            for rank in range(low, high):
                votes[np.uint32(order[np.uint32(rank)] + dot)] = 0
            for column, value in enumerate((low, high, gain, good)):
                accepted[n_accepted, column] = value
            n_accepted, n_waiting = n_accepted + 1, before
    return live[:n_waiting], accepted[:n_accepted]


@kernel
def raise_digits(choices: NDArray[np.void], order: Ints, digits: Bytes) -> None:
    for choice in choices:
        for rank in range(choice["low"], choice["high"]):
            gap = order[rank] + choice["dot"]
            digits[gap] = max(digits[gap], choice["digit"])
