"""What the lexicon says of each gap.

The views come from the entries that match the word, and from its cheapest *parse*: a cut into
stems, endings and unknown letters.
"""

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.corpus import Bytes
from patgen_nn.core.kernel import kernel
from patgen_nn.core.trie import ROOT, Ints, Trie, step, string_at
from patgen_nn.labels.lexicon import Kind

STARTS, STARTS_KIND, ENDS, ENDS_KIND, SEAM_COST, PARSED, PARSED_SIZE, COVERED = range(8)
LEXICON_VIEW_SIZES = (64, 32, 64, 32, 64, 96, 64, 128)

# Costs are rough negative log probabilities.
_STEM_COST, _STEM_DISCOUNT = 16.0, 1.4  # the discount is for each step of commonness
_ENDING_COST, _ENDING_DISCOUNT, _INNER_ENDING_COST = 10.0, 1.0, 3.0
_UNKNOWN_LETTER_COST = 6.0
_NEVER = 1e6
_ALWAYS_KNOWN = 6  # from this commonness on, an entry is never dropped in training
_ENDING = int(Kind.ENDING)
_FIRST, _LAST, _ENTRY = range(3)  # columns of a match


@kernel
def matching_entries(
    word: Bytes,
    drop: NDArray[np.float32],
    trie: Trie,
    commonness: Bytes,
    hidden: NDArray[np.bool_],
    room: Ints,
) -> Ints:
    """Every known entry in the word, by its first letter; stems come shortest first."""
    count, endings, seed = 0, step(trie, ROOT, 0), int(drop[2] * 1e9)
    for first in range(len(word)):
        for is_ending in range(2 if first and endings >= 0 else 1):
            node = endings if is_ending else ROOT
            for last in range(first + 1, len(word) + 1):
                node = step(trie, node, word[last - 1])
                if node < 0:
                    break
                entry = string_at(trie, node)
                if entry < 0 or hidden[entry]:
                    continue
                chance = drop[1] if last - first == len(word) else drop[0]
                luck = ((entry + seed) * 0x2545F4914F6CDD1D >> 40 & 0xFFFF) / 0x10000
                if luck >= chance or commonness[entry] >= _ALWAYS_KNOWN:
                    room[count] = first, last, entry
                    count += 1
    return room[:count]


@kernel
def _size(length: int, commonness: int) -> int:
    return (min(length, 8) - 1) * 8 + commonness


@kernel
def view_matches(
    matches: Ints,
    entry_starts: NDArray[np.intp],
    entry_labels: Bytes,
    kinds: Bytes,
    commonness: Bytes,
    rows: Bytes,
) -> None:
    """The longest stem that starts at each gap, that ends there, and that spans it."""
    size = len(rows)
    closes = np.zeros(size + 1, np.uint8)  # the rest of the word is an ending, or nothing
    closes[size] = 1
    spanned = np.zeros(size, np.int32)
    for first, last, entry in matches:
        closes[first] |= kinds[entry] == _ENDING and last == size
    for first, last, entry in matches:
        length = last - first
        if kinds[entry] == _ENDING or length < 2:
            continue
        rows[first, STARTS] = _size(length, commonness[entry])
        rows[first, STARTS_KIND] = 1 + kinds[entry] * 2 + closes[last]
        if last < size and not rows[last, ENDS]:
            rows[last, ENDS] = _size(length, commonness[entry])
            rows[last, ENDS_KIND] = 1 + kinds[entry] * 2 + (first == 0)
        for gap in range(first + 1, last):
            if length > spanned[gap]:
                spanned[gap] = length
                label = entry_labels[entry_starts[entry] + gap - first]
                fit = (first == 0) + 2 * closes[last]
                rows[gap, COVERED] = 1 + (label * 4 + fit) * 6 + min(length // 2 - 1, 5)


@kernel
def view_parse(
    matches: Ints,
    entry_starts: NDArray[np.intp],
    entry_labels: Bytes,
    kinds: Bytes,
    commonness: Bytes,
    rows: Bytes,
) -> None:
    """What the cheapest parse puts at each gap, and how much more one with a stem there costs."""
    size = len(rows)
    costs = np.empty(len(matches))
    for at, (_, last, entry) in enumerate(matches):
        if kinds[entry] == _ENDING:
            inner = _INNER_ENDING_COST * (last < size)
            costs[at] = _ENDING_COST - _ENDING_DISCOUNT * commonness[entry] + inner
        else:
            costs[at] = _STEM_COST - _STEM_DISCOUNT * commonness[entry]
    before, after = np.full(size + 1, _NEVER), np.zeros(size + 1)
    stem_after, choice = np.full(size + 1, _NEVER), np.full(size + 1, -1)
    before[0], at = 0, 0
    for gap in range(size):
        before[gap + 1] = min(before[gap + 1], before[gap] + _UNKNOWN_LETTER_COST)
        while at < len(matches) and matches[at, _FIRST] == gap:
            last = matches[at, _LAST]
            before[last] = min(before[last], before[gap] + costs[at])
            at += 1
    for gap in range(size - 1, -1, -1):
        after[gap] = after[gap + 1] + _UNKNOWN_LETTER_COST
        while at and matches[at - 1, _FIRST] == gap:
            at -= 1
            cost = costs[at] + after[matches[at, _LAST]]
            if cost < after[gap]:
                after[gap], choice[gap] = cost, at
            if kinds[matches[at, _ENTRY]] != _ENDING:
                stem_after[gap] = min(stem_after[gap], cost)
    gap, unknown = 0, 0
    while gap < size:
        if choice[gap] < 0:
            gap, unknown = gap + 1, unknown + 1
            continue
        first, last, entry = matches[choice[gap]]
        for gap in range(first, last):
            label = entry_labels[entry_starts[entry] + gap - first] if gap > first else 5
            rows[gap, PARSED] = 1 + kinds[entry] * 6 + label
            rows[gap, PARSED_SIZE] = _size(last - first, commonness[entry])
        gap = last
    for gap in range(size):
        extra = max(before[gap] + stem_after[gap] - after[0], 0.0)
        rows[gap, SEAM_COST] = min(int(np.ceil(extra / 1.5 - 1e-6)), 15) * 4 + min(unknown, 3)
