"""Makes a pattern as narrow as its evidence.

Liang's algorithm takes the shortest letters that tell its words apart, say ``t1ám`` for hát|ámítás
and kert|ámító. That also cuts testámentum, which no lesson holds. Since both words go on with í,
``t1ámí`` does the same work and harms far fewer unknown words.
"""

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.corpus import Bytes
from patgen_nn.core.kernel import kernel
from patgen_nn.induction.index import Index
from patgen_nn.induction.profile import Profile

_MOST_LETTERS = 2  # on each side; more gained nothing


def narrowed(
    choices: NDArray[np.void],
    index: Index,
    text: Bytes,
    wanted: NDArray[np.bool_],
    profile: Profile,
) -> NDArray[np.void]:
    """The choices, each with the letters beside it that all its `wanted` gaps share."""
    choices = choices.copy()
    _narrow(choices, index, text, wanted, _MOST_LETTERS, profile.longest)
    return choices


@kernel
def _narrow(
    choices: NDArray[np.void],
    index: Index,
    text: Bytes,
    wanted: NDArray[np.bool_],
    most: int,
    longest: int,
) -> None:
    order, rank, _, shared = index
    for choice in choices:
        length, model, before, after = int(choice["length"]), -1, most, most
        for place in range(choice["low"], choice["high"]):
            start = order[place]
            if wanted[start + choice["dot"]]:
                model = start if model < 0 else model
                before = _alike(text, model, start, -1, before)
                after = _alike(text, model + length - 1, start + length - 1, 1, after)
                if not before and not after:
                    break
        after = min(after, longest - length)
        before = min(before, longest - length - after)
        if model >= 0 and before + after > 0:
            length += before + after
            low = high = rank[model - before]
            while shared[low] >= length:
                low -= 1
            while shared[high + 1] >= length:
                high += 1
            choice["low"], choice["high"] = low, high + 1
            choice["length"], choice["dot"] = length, choice["dot"] + before


@kernel
def _alike(text: Bytes, one: int, other: int, step: int, most: int) -> int:
    """How many letters beyond these two positions are the same, within their words."""
    count = 0
    while count < most and text[one + step * count] and text[one + step * (count + 1)]:
        if text[one + step * (count + 1)] != text[other + step * (count + 1)]:
            break
        count += 1
    return count
