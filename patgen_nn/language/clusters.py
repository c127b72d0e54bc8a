"""A *cluster* is the gaps from one vowel to the next. A syllable rule puts one break in each."""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.corpus import Corpus
from patgen_nn.language.settings import Language, Syllables


def is_one_of(language: Language, letters: str) -> NDArray[np.bool_]:
    """For each letter code."""
    return np.array([False, *(letter in letters for letter in language.alphabet)])


def digraph_pairs(language: Language) -> NDArray[np.bool_]:
    """For each two letter codes, whether they stand side by side in a digraph."""
    table = np.zeros((len(language.alphabet) + 1,) * 2, np.bool_)
    for digraph in (language.syllables or Syllables()).digraphs:
        for pair in pairwise(language.alphabet.index(letter) + 1 for letter in digraph):
            table[pair] = True
    return table


def cluster_ends(words: Corpus, language: Language) -> NDArray[np.bool_]:
    """The vowels and the words' boundaries. A y counts unless it is in a digraph before a vowel."""
    text, rules = words.text, language.syllables or Syllables()
    is_end: NDArray[np.bool_] = is_one_of(language, language.vowels)[text] | (text == 0)
    spots = np.flatnonzero(is_one_of(language, "".join(rules.semivowels))[text])
    in_digraph = digraph_pairs(language)[text[spots - 1], text[spots]]
    is_end[spots] = ~(in_digraph & is_end[spots + 1] & (text[spots + 1] != 0))
    return is_end


def cluster_numbers(words: Corpus, language: Language) -> NDArray[np.intp]:
    """For each gap, counted from 0."""
    ends = cluster_ends(words, language)
    return np.asarray(np.cumsum(ends) - ends)


def beside(gaps: NDArray[np.bool_], cluster: NDArray[np.intp]) -> NDArray[np.bool_]:
    """The gaps whose cluster holds one of these."""
    return np.asarray(np.bincount(cluster, gaps)[cluster] > 0)


def vowelless_breaks(broken: Corpus, language: Language, merit: NDArray[Any]) -> NDArray[np.intp]:
    """The breaks to drop so that every piece has a vowel; of rivals, most merit stays."""
    text, gaps = broken.text, np.flatnonzero(broken.labels)
    is_end = cluster_ends(broken, language)
    stops = np.flatnonzero(is_end)
    cluster = (np.cumsum(is_end, dtype=np.int32) - is_end)[gaps]  # the stop after each break
    at_edge = (text[stops[cluster]] == 0) | (text[stops[cluster - 1]] == 0)
    # Few clusters have two breaks, so only those are sorted.
    same = np.flatnonzero(np.diff(cluster) == 0)
    rivals = np.union1d(same, same + 1)
    by_merit = rivals[np.lexsort((merit[gaps[rivals]], cluster[rivals]))]
    outdone = by_merit[:-1][np.diff(cluster[rivals]) == 0]
    return np.union1d(gaps[at_edge], gaps[outdone])


def likeliest_breaks(
    words: Corpus, language: Language, chances: NDArray[np.float32]
) -> NDArray[np.bool_]:
    """The gaps to break, given that those of a cluster are rivals.

    With 0.45 and 0.4 the first breaks, since no break at all has only 0.15. With 0.6 and 0.55 it
    breaks alone, since both together have only 0.15.
    """
    cluster = cluster_numbers(words, language)
    firsts = np.flatnonzero(np.diff(cluster, prepend=-1))
    most, total = (how.reduceat(chances, firsts)[cluster] for how in (np.maximum, np.add))
    return np.where(chances == most, most + total > 1, most + 2 * chances > 2)
