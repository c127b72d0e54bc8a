"""The inner loops of a level. A gap's *vote* is its weight: positive if the level can fix the
gap, negative if it can spoil it."""

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.corpus import Bytes
from patgen_nn.core.kernel import kernel
from patgen_nn.core.marks import BREAK, CHANGE
from patgen_nn.core.trie import Ints

Lengths = NDArray[np.uint16]  # first rank of a range -> a bit for each length that has a line


@kernel
def outcome(digit: int, trigger: int) -> int:
    """The label that a winning digit gives. `trigger` is -1 in a set without spelling changes."""
    return CHANGE if digit == trigger else digit & 1


@kernel
def cast_votes(
    labels: Bytes, weights: Ints, digits: Bytes, level: int, trigger: int, votes: Ints
) -> None:
    wanted = outcome(level, trigger)
    for gap in range(len(labels)):
        now = outcome(digits[gap], trigger)
        # Removing a break also helps where a plain one should replace a spelling change.
        helps = labels[gap] == BREAK if wanted else labels[gap] != now
        open_to_level = (now != wanted) & (digits[gap] < level)
        votes[gap] = weights[gap] * open_to_level * (2 * helps - 1)


@kernel
def judge(
    order: Ints,
    reach: Bytes,
    shared: Bytes,
    owned: Lengths,
    votes: Ints,
    digits: Bytes,
    ranks: Ints,
    length: int,
    dot: int,
    level: int,
    good_weight: int,
    bad_weight: int,
    threshold: int,
    only_owned: bool,
) -> tuple[Ints, NDArray[np.int64]]:
    """One pass over the candidates at the sorted `ranks`, applying those that it accepts.

    Returns the ranks that wait for a longer candidate, and a row for each accepted one: its
    first rank, its end and its gain. A gap has one candidate in a pass, so order is of no matter.
    """
    waiting, n_waiting = np.empty_like(ranks), 0
    accepted, n_accepted = np.empty((len(ranks), 3), np.int64), 0
    at = 0
    while at < len(ranks):
        low = ranks[at]
        if reach[low] < length:
            at += 1
            continue
        high = low + 1
        while shared[high] >= length:
            high += 1
        before, good = n_waiting, 0
        while at < len(ranks) and ranks[at] < high:
            vote = votes[order[ranks[at]] + dot]
            waiting[n_waiting] = ranks[at]
            n_waiting += vote > 0
            good += vote
            at += 1
        gain = good * good_weight
        if gain < threshold:  # nor can any longer candidate reach it
            n_waiting = before
            continue
        while shared[low] >= length:
            low -= 1
        if only_owned and not owned[low] >> length & 1:
            continue
        for rank in range(low, high):
            gain += min(votes[order[rank] + dot], 0) * bad_weight
            if gain < threshold:
                break
        else:
            for rank in range(low, high):
                gap = order[rank] + dot
                votes[gap], digits[gap] = 0, max(digits[gap], level)
            owned[low] |= 1 << length
            accepted[n_accepted] = low, high, gain
            n_accepted += 1
            n_waiting = before
    return waiting[:n_waiting], accepted[:n_accepted].copy()


@kernel
def next_group(shared: Bytes, ranks: Ints, at: int, length: int) -> int:
    """The first place in `ranks`, from `at` on, that shares no candidate with the one before."""
    if at == 0 or at == len(ranks):
        return at
    high = ranks[at - 1] + 1
    while shared[high] >= length:
        high += 1
    while at < len(ranks) and ranks[at] < high:
        at += 1
    return at


@kernel
def raise_digits(choices: NDArray[np.void], order: Ints, digits: Bytes) -> None:
    for choice in choices:
        for rank in range(choice["low"], choice["high"]):
            gap = order[rank] + choice["dot"]
            digits[gap] = max(digits[gap], choice["digit"])
