import numpy as np

from patgen_nn.core.corpus import Corpus
from patgen_nn.generate.swaps import Swaps, backwards

ALPHABET = "abcdefghijklmnopqrstuvwxyz"


def new_words(words, turn=lambda corpus: corpus):
    swaps = Swaps(turn(Corpus.from_marked(ALPHABET, words)))
    return set(turn(swaps.draw(500, np.random.default_rng(0))).words()) - set(words)


def test_an_ending_goes_only_where_two_pairs_show_it():
    words = ["massive", "massiveness", "active", "activeness", "elusive", "lantern", "lanterns"]
    assert new_words(words) == {"elusiveness"}


def test_beginnings_are_swapped_backwards():
    assert new_words(["tidy", "untidy", "true", "untrue", "tame"], backwards) == {"untame"}


def test_words_with_nothing_in_common_give_none():
    assert new_words(["alma", "korte"]) == set()
