"""New words from the start of one word and the end of another."""

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.corpus import Bytes, Corpus
from patgen_nn.core.kernel import kernel
from patgen_nn.core.marks import SEAM
from patgen_nn.language.settings import MAX_WORD_LENGTH

Positions = NDArray[np.intp]


class Urn:
    """Draws indices in proportion to their odds."""

    def __init__(self, odds: NDArray[np.floating]) -> None:
        self._indices = np.flatnonzero(odds)
        self._sums = np.cumsum(odds[self._indices])
        self.total = float(odds.sum())
        # Where the search starts for each small range of lots; a binary search is 4 times slower.
        self._guide = self._sums.searchsorted(np.linspace(0, self.total, 2 * len(self._sums) + 1))

    def draw(self, count: int, random: np.random.Generator) -> NDArray[np.intp]:
        return self._indices[_look_up(random.random(count), self._sums, self._guide)]


@kernel
def _look_up(lots: NDArray[np.float64], sums: NDArray[np.floating], guide: Positions) -> Positions:
    """For each lot from 0 to 1, the first of `sums` to reach that share of the last."""
    found = np.empty(len(lots), np.intp)
    for number, lot in enumerate(lots):
        at = guide[max(int(lot * (len(guide) - 1)) - 1, 0)]
        while sums[at] < lot * sums[-1]:
            at += 1
        found[number] = at
    return found


def compounds(heads: Corpus, tails: Corpus, head: Positions, tail: Positions) -> Corpus:
    """Word `head[i]` before word `tail[i]`, with their labels and a seam between them."""
    spans = (
        heads.starts[head],
        heads.starts[head + 1],
        tails.starts[tail] + 1,
        tails.starts[tail + 1],
    )
    return join_spans(heads, tails, np.stack(spans, axis=1))


class Splicer:
    """Makes words that follow one word up to `overlap` letters, then another with those letters.

    They look like the language but need no knowledge of it. Their labels mean nothing.
    """

    def __init__(self, words: Corpus, overlap: int) -> None:
        gaps = np.flatnonzero(words.inside_margins(overlap, 1))
        context = np.zeros(len(gaps), np.int64)
        for back in range(overlap):
            context = context << 8 | words.text[gaps - 1 - back]
        by_context = np.argsort(context, kind="stable")
        gaps, context = gaps[by_context], context[by_context]
        after = np.searchsorted(words.starts, gaps)
        low, high = (np.searchsorted(context, context, side) for side in ("left", "right"))
        # For each gap: itself, its word's two boundaries, and the rows that share its context.
        columns = gaps, words.starts[after - 1], words.starts[after], low, high
        self._words, self._rows = words, np.stack(columns, axis=1).astype(np.int32)

    def draw(self, count: int, random: np.random.Generator) -> Corpus:
        if not len(self._rows):
            return self._words.slice(0, 0)
        first = self._rows[random.integers(len(self._rows), size=count)].astype(np.intp)
        second = self._rows[random.integers(first[:, 3], first[:, 4])]
        spans = np.stack([first[:, 1], first[:, 0], second[:, 0], second[:, 2]], axis=1)
        return join_spans(self._words, self._words, spans)


def join_spans(heads: Corpus, tails: Corpus, spans: Positions) -> Corpus:
    """A row of `spans` holds the first and last position in `heads`, and then those in `tails`."""
    sizes = spans[:, 1] - spans[:, 0] + spans[:, 3] - spans[:, 2]
    spans = spans[sizes <= MAX_WORD_LENGTH]
    size = int(sizes[sizes <= MAX_WORD_LENGTH].sum()) + 1
    text, labels = np.zeros(size, np.uint8), np.zeros(size, np.uint8)
    _copy(heads.text, tails.text, spans, text, 0)
    _copy(heads.labels, tails.labels, spans, labels, SEAM)
    return Corpus(heads.alphabet, text, labels, np.ones(size, np.int32))


@kernel
def _copy(heads: Bytes, tails: Bytes, spans: Positions, result: Bytes, junction: int) -> None:
    at = 0
    for start, cut, resume, stop in spans:
        for source in range(start, cut):
            result[at] = heads[source]
            at += 1
        for source in range(resume, stop):
            result[at] = junction if junction and source == resume else tails[source]
            at += 1
