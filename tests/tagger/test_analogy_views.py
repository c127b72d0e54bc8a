import random

import numpy as np

from patgen_nn.core.corpus import Corpus
from patgen_nn.labels.word_parts import lexicon_of_words
from patgen_nn.language.clusters import likeliest_breaks
from patgen_nn.language.settings import Language
from patgen_nn.tagger.views import PLAIN_SIGHT, Viewer

LANGUAGE = Language("xx", "Test", "abcdefghijklmnopqrstuvwxyz", "aeiou")


def corpus(words):
    return Corpus.from_marked(LANGUAGE.alphabet, words)


def viewer(listed):
    lexicon = lexicon_of_words(LANGUAGE.alphabet, ["word"])
    return Viewer(LANGUAGE, lexicon, ["lexicon"], analogues=corpus(listed))


def seen(word, listed):
    return viewer(listed).views(corpus([word]))[:, len(PLAIN_SIGHT.sizes) :]


def test_a_gap_sees_how_a_similar_word_breaks_there():
    one, other = (seen("massiveness", [word]) for word in ("pas-sive-ness", "pas-siveness"))
    assert np.flatnonzero((one != other).any(axis=1)).tolist() == [1 + len("massive")]


def test_a_word_never_sees_its_own_breaks_however_long_it_is():
    for word in "al-ma", "con-sti-tu-tion-al-iz-abil-i-ties":
        bare = word.replace("-", "")
        assert not seen(bare, [word]).any()
        assert seen(bare, [word + "s"]).any()


def test_the_views_fit_their_sizes_whatever_the_order_of_the_list():
    draw = random.Random(0)
    words = {
        "".join(draw.choices(["ab", "b", "a"], k=draw.randint(1, 14))): None for _ in range(400)
    }
    listed = [
        "".join(letter + draw.choice(["", "-", "|"]) for letter in w[:-1]) + w[-1] for w in words
    ]
    views = viewer(listed).views(corpus(list(words)))
    assert (views.max(axis=0) < viewer(listed).sight.sizes).all() and viewer(
        listed
    ).sight.with_seams
    assert (views == viewer(listed[::-1]).views(corpus(list(words)))).all()


def test_rival_gaps_give_their_likeliest_outcome_together():
    def breaks(*chances):
        given = np.array([0, 0, *chances, 0], np.float32)
        return likeliest_breaks(corpus(["asta"]), LANGUAGE, given)[2:-1].tolist()

    assert breaks(0.45, 0.4, 0) == breaks(0.6, 0.55, 0) == [True, False, False]
    assert breaks(0.3, 0.2, 0) == [False, False, False]
    assert breaks(0.99, 0.9, 0) == [True, True, False]
