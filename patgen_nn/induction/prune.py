"""Removes the patterns that no longer pay once all levels are in place."""

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.corpus import Bytes
from patgen_nn.core.kernel import kernel
from patgen_nn.core.trie import Ints
from patgen_nn.induction.kernels import outcome
from patgen_nn.induction.profile import Profile

# One accepted digit. Its letters are the first `length` symbols of ranks `low` to `high`.
CHOICE = np.dtype(
    [
        ("low", "i4"),
        ("high", "i4"),
        ("gain", "i8"),
        ("length", "u1"),
        ("dot", "u1"),
        ("digit", "u1"),
    ]
)
RIVAL = 0  # the gain of a digit that stands or falls with the odd digits of its line
_BITS = 7  # a gap's tally has this many bits for each digit: how many patterns put it there
_LINE_LETTERS = 4  # what a line costs besides its letters, closure included
_BEYOND_DOUBT = 300  # times its price, a gain is not worth the pass over its many matches
Tallies = NDArray[np.int64]


def prune(
    choices: NDArray[np.void],
    order: Ints,
    labels: Bytes,
    weights: Ints,
    fixed_digits: Bytes,
    trigger: int,
    profile: Profile,
) -> NDArray[np.void]:
    """Try each line, weakest first, and then each digit; keep those whose loss would cost more."""
    tallies = np.array([0, *(1 << _BITS * lower for lower in range(9))], np.int64)[fixed_digits]
    _tally(choices, order, tallies)
    gaps = (order, labels, weights, tallies, trigger, profile.wrong_cost)
    for whole_lines in (True, False, True):
        lines = choices["low"].astype(np.int64) << 8 | choices["length"]
        if not whole_lines:
            tied = (choices["gain"] == RIVAL) | (choices["digit"] % 2 == 1)
            tied &= np.isin(lines, lines[choices["gain"] == RIVAL])
            lines = np.where(tied, lines, -1 - np.arange(len(lines)))
        _, group = np.unique(lines, return_inverse=True)
        gain = np.bincount(group, choices["gain"])
        by_gain = np.lexsort((group, gain[group]))
        choices, group = choices[by_gain], group[by_gain]
        price = profile.price * (choices["length"] + _LINE_LETTERS if whole_lines else 1)
        prices = np.where(gain[group] > _BEYOND_DOUBT * price, -1.0, price)
        choices = choices[_sift(choices, group, prices, *gaps)]
    return choices


@kernel
def _tally(choices: NDArray[np.void], order: Ints, tallies: Tallies) -> None:
    for choice in choices:
        unit = 1 << _BITS * (choice["digit"] - 1)
        for rank in range(choice["low"], choice["high"]):
            tallies[order[rank] + choice["dot"]] += unit


@kernel
def _cost(tally: int, label: int, trigger: int, wrong_cost: int) -> int:
    digit = 0
    for lower in range(9):
        digit += tally >> _BITS * lower > 0
    found = outcome(digit, trigger)
    return 0 if found == label else wrong_cost if found else 1


@kernel
def _sift(
    choices: NDArray[np.void],
    group: NDArray[np.intp],
    prices: NDArray[np.float64],
    order: Ints,
    labels: Bytes,
    weights: Ints,
    tallies: Tallies,
    trigger: int,
    wrong_cost: int,
) -> NDArray[np.bool_]:
    kept = np.ones(len(choices), np.bool_)
    first = 0
    for last in range(1, len(choices) + 1):
        if last < len(choices) and group[last] == group[first]:
            continue
        if prices[first] >= 0:
            loss = 0
            for choice in choices[first:last]:
                unit = 1 << _BITS * (choice["digit"] - 1)
                for rank in range(choice["low"], choice["high"]):
                    gap = order[rank] + choice["dot"]
                    tallies[gap] -= unit
                    if tallies[gap] < unit:  # this was the gap's winning digit
                        after = _cost(tallies[gap], labels[gap], trigger, wrong_cost)
                        before = _cost(unit, labels[gap], trigger, wrong_cost)
                        loss += (after - before) * weights[gap]
            if loss < prices[first]:
                kept[first:last] = False
            else:
                _tally(choices[first:last], order, tallies)
        first = last
    return kept
