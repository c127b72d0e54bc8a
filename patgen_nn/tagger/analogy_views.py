"""How the labelled words that are spelt most like a word break it.

From each letter of the word, a *match* is the longest run that another word has too. To
``conclusiveness``, ``con-clu-sive`` shows its start and ``mas-sive-ness`` its end.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.corpus import Bytes, Corpus
from patgen_nn.core.kernel import kernel
from patgen_nn.core.marks import NONE, SEAM, UNKNOWN
from patgen_nn.core.novel import spelling_hash, word_hashes
from patgen_nn.core.trie import Ints

_LONGEST = 16  # of a match, in symbols
_MOST_VOTES = 6  # on each side of a run's place in the sorted text
_BOUNDARY = 1  # a letter is its code plus this; 0 fills a run up after its word's end
_VERDICTS, _SIZES, _BALANCED_SIZES = 7, 9, 5
_NEAR = 3  # so many views fix the letters on one side of the gap, and let the other side grow
_FROM_START, _TO_END, _BALANCED, _AT_SEAM = range(2 * _NEAR, 2 * _NEAR + 4)
ANALOGY_VIEW_SIZES = (
    *[1 + _SIZES * _VERDICTS] * (2 * _NEAR + 2),
    1 + _BALANCED_SIZES**2 * _VERDICTS,
    1 + _VERDICTS**2,
)


class Runs(NamedTuple):
    """The text from each position of the labelled words, sorted."""

    symbols: Bytes  # a row for each run
    breaks: NDArray[np.uint16]  # bit k is set if the gap before symbol k has a break
    seams: NDArray[np.uint16]
    owners: NDArray[np.int64]  # the hash of its word
    guide: Ints  # the first row that begins with each two symbols


def runs_of(words: Corpus) -> Runs:
    words = words.select(~words.any_in_word(words.labels == UNKNOWN))
    places = np.arange(len(words.text) - 1)
    numbers = np.cumsum(words.text[:-1] == 0) - 1
    owners, room = (
        word_hashes(words.text, words.starts)[numbers],
        words.starts[numbers + 1] - places,
    )
    symbols = np.zeros((len(places), _LONGEST), np.uint8)
    breaks, seams = np.zeros((2, len(places)), np.uint16)
    for offset in range(_LONGEST):
        inside = room >= offset
        symbols[:, offset] = (words.text.take(places + offset, mode="clip") + _BOUNDARY) * inside
        labels = words.labels.take(places + offset, mode="clip") * inside
        breaks |= (labels != NONE).astype(np.uint16) << offset
        seams |= (labels == SEAM).astype(np.uint16) << offset
    order = np.lexsort([owners, *symbols.view(">u8").T[::-1]])
    symbols = symbols[order]
    guide = np.searchsorted(symbols.view(">u2")[:, 0], np.arange(0x10001)).astype(np.int32)
    return Runs(symbols, breaks[order], seams[order], owners[order], guide)


@kernel
def _shared(symbols: Bytes, row: int, text: Bytes, start: int) -> int:
    count = 0
    while count < _LONGEST and text[start + count] and symbols[row, count] == text[start + count]:
        count += 1
    return count


@kernel
def _place(symbols: Bytes, guide: Ints, text: Bytes, start: int) -> int:
    """The first row that does not sort before the text from `start`."""
    pair = int(text[start]) << 8 | text[start + 1]
    low, high = guide[pair], guide[pair + 1]
    while low < high:
        middle = (low + high) >> 1
        same = _shared(symbols, middle, text, start)
        if same < _LONGEST and symbols[middle, same] < text[start + same]:
            low = middle + 1
        else:
            high = middle
    return int(low)


@kernel
def _verdict(yes: int, votes: int) -> int:
    """From "several say no" over "one says no" and three mixed ones to "several say yes"."""
    if yes == 0:
        return int(votes == 1)
    if yes == votes:
        return 6 - int(votes == 1)
    return 3 + int(3 * yes > 2 * votes) - int(3 * yes < votes)


@kernel
def _match(runs: Runs, text: Bytes, size: int, own: int, drop: NDArray[np.float32]) -> Ints:
    """By start: where its match ends, its votes, and by offset those for a break and a seam.

    The word with the hash `own` is left out, since it would give the answer away.
    """
    symbols, breaks, seams, owners, guide = runs
    found = np.zeros((size, 2 + 2 * _LONGEST), np.int32)
    seed = int(drop[2] * 1e9)
    for start in range(size - 1):
        place, longest = _place(symbols, guide, text, start), 2
        for way in (1, -1):
            row, votes = place - (way < 0), 0
            while 0 <= row < len(owners) and votes < _MOST_VOTES:
                same = _shared(symbols, row, text, start)
                if same < longest:
                    break
                luck = ((owners[row] + seed) * 0x2545F4914F6CDD1D >> 40 & 0xFFFF) / 0x10000
                if owners[row] != own and luck >= drop[0]:
                    if same > longest:
                        found[start], longest = 0, same
                    found[start, 0], votes = start + same, votes + 1
                    found[start, 1] += 1
                    for offset in range(1, same):
                        found[start, 2 + offset] += breaks[row] >> offset & 1
                        found[start, 2 + _LONGEST + offset] += seams[row] >> offset & 1
                row += way
    return found


@kernel
def view_analogies(word: Bytes, drop: NDArray[np.float32], runs: Runs, rows: Bytes) -> None:
    """`drop` is as for the lexicon: the share of the labelled words to forget, and a seed."""
    size = len(word) + 2
    text = np.zeros(size + _LONGEST + 1, np.uint8)
    text[:size] = _BOUNDARY
    text[1 : size - 1] += word
    found = _match(runs, text, size, spelling_hash(word), drop)
    for gap in range(2, size - 1):
        row, best, seam_before, seam_after = rows[gap - 1], 0, -1, 0
        for start in range(max(gap - _LONGEST + 1, 0), gap):
            left, right = gap - start, found[start, 0] - gap
            if right < 1:
                continue
            votes = found[start, 1]
            verdict = _verdict(found[start, 2 + left], votes)
            # A match that takes in the word's first or last boundary has a size of its own.
            before = _SIZES - 1 if start == 0 else min(left, _SIZES - 1) - 1
            after = _SIZES - 1 if gap + right == size else min(right, _SIZES - 1) - 1
            if left <= _NEAR:
                row[left - 1] = 1 + after * _VERDICTS + verdict
            for near in range(min(right, _NEAR)):
                if not row[_NEAR + near]:
                    row[_NEAR + near] = 1 + before * _VERDICTS + verdict
            if start == 0:
                row[_FROM_START] = 1 + after * _VERDICTS + verdict
            if gap + right == size and not row[_TO_END]:
                row[_TO_END] = 1 + before * _VERDICTS + verdict
            if 32 * min(left, right) + left + right > best:
                best = 32 * min(left, right) + left + right
                sides = (min(left, _BALANCED_SIZES) - 1) * _BALANCED_SIZES
                sides += min(right, _BALANCED_SIZES) - 1
                row[_BALANCED] = 1 + sides * _VERDICTS + verdict
            seam_after = _verdict(found[start, 2 + _LONGEST + left], votes)
            seam_before = seam_after if seam_before < 0 else seam_before
            row[_AT_SEAM] = 1 + seam_before * _VERDICTS + seam_after
