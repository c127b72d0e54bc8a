"""The stock patterns as a second opinion on frequent words, many of which a list lacks."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.break_table import PLAIN
from patgen_nn.core.corpus import Corpus
from patgen_nn.core.marks import BREAK, CHANGE, NONE, UNKNOWN
from patgen_nn.evaluate.engines import break_table, stock_dictionary
from patgen_nn.language.clusters import beside, cluster_numbers
from patgen_nn.language.settings import Language
from patgen_nn.patterns.dic_file import read_dic
from patgen_nn.patterns.dictionary import Dictionary

UNSURE = 2  # the tagger's confidence in a gap, at most
_SETTLED = 3  # the confidence in a gap that stock has decided
_LEAST_PRECISION = 0.9  # of stock's breaks, the share that the list must have too
_SAMPLE = 10_000


def stock_of(language: Language) -> Dictionary | None:
    path = stock_dictionary(language.locale or language.code)
    return read_dic(path, language.left_min, language.right_min) if path else None


def broken_by(stock: Dictionary, words: Corpus) -> Corpus:
    """The words with its breaks. Of the gaps outside its own margins it says nothing."""
    codes = break_table(stock, words.words()).codes
    labels = np.select([codes == PLAIN, codes > PLAIN], [BREAK, CHANGE], NONE).astype(np.uint8)
    labels[~words.inside_margins(*stock.margins) & words.inside_margins(1, 1)] = UNKNOWN
    return replace(words, labels=labels)


def with_second_opinion(
    tagged: Corpus, chosen: NDArray[np.bool_], listed: Corpus, language: Language
) -> Corpus:
    """Stock decides the unsure gaps of the `chosen` words, unless it breaks unlike the list."""
    stock = stock_of(language)
    if stock is None or not chosen.any() or not _breaks_alike(stock, listed):
        return tagged
    words = tagged.select(chosen)
    ours, theirs = words.without_seams().labels, broken_by(stock, words).labels
    cluster = cluster_numbers(words, language)
    # Its break replaces all of ours between the same two vowels, or we would get win-d-ow.
    unsure = words.weights <= UNSURE
    replaced = beside(unsure, cluster) & beside(theirs == BREAK, cluster)
    decided = (replaced | unsure & (theirs == NONE)) & ~beside(ours == CHANGE, cluster)
    wanted, gaps = (theirs == BREAK).astype(np.uint8), np.flatnonzero(tagged.positions(chosen))
    labels, weights = tagged.labels.copy(), tagged.weights.copy()
    labels[gaps] = np.where(decided & (wanted != ours), wanted, words.labels)
    weights[gaps[decided]] = _SETTLED
    return replace(tagged, labels=labels, weights=weights)


def _breaks_alike(stock: Dictionary, listed: Corpus) -> bool:
    sample = listed.select(np.random.default_rng(0).permutation(len(listed)) < _SAMPLE)
    at_breaks = sample.labels[broken_by(stock, sample).labels == BREAK]
    return bool(len(at_breaks) and (at_breaks != NONE).mean() >= _LEAST_PRECISION)
