"""The tagger without TensorFlow, and the signs that a book's other words give."""

from dataclasses import replace

import numpy as np
import pytest

from patgen_nn import Break, InputError
from patgen_nn.core.corpus import Corpus
from patgen_nn.core.marks import unmark
from patgen_nn.language.folders import BUNDLED
from patgen_nn.language.settings_file import named_language
from patgen_nn.lists.word_list import read_words
from patgen_nn.pipeline.label import Labeller
from patgen_nn.proof.known_labels import KnownLabels
from patgen_nn.proof.network import probabilities
from patgen_nn.proof.signs import Kindred, Stems

HUNGARIAN = named_language("hu")


def test_numpy_gives_tensorflows_probabilities():
    labeller = Labeller("hu")
    words = read_words(BUNDLED / "hu/web-words.txt.xz").words[::400]
    words = Corpus.from_marked(HUNGARIAN.alphabet, ["a", *filter(labeller.knows, words)])
    none = np.zeros(len(words), np.bool_)
    ours = probabilities(labeller.data, words, none)
    np.testing.assert_allclose(ours, labeller.tagger.probabilities(words), atol=1e-4)
    assert np.abs(probabilities(labeller.data, words, ~none) - ours).max() > 1e-3
    with pytest.raises(InputError, match="damaged tagger"):
        probabilities(replace(labeller.data, weights=labeller.data.weights[1:]), words, none)


def kindred(*marked, real=()):
    return Kindred({unmark(one): HUNGARIAN.breaks(one) for one in marked}, real)


def test_forms_speak_only_if_they_share_enough_and_agree():
    assert kindred("ka-la-pos", "ka-la-po-sé").of_forms("kalaposok", range(2, 4)) == (Break(2),)
    assert kindred("ka-la-pos", "kal-apo-sé").of_forms("kalaposok", range(2, 4)) is None
    assert kindred("ka-lács").of_forms("kalaposok", range(2, 4)) is None


def test_an_ending_follows_several_words_with_no_seam():
    stems = "szív", "kert", "kedv", "gyep"
    assert kindred("szí-vök", "ker-tök", "ked-vök", real=stems).is_ending("kezök", 3)
    assert not kindred("szí-vök", "ker-tök", real=stems).is_ending("kezök", 3)
    assert not kindred("szív-őr", "kert-őr", "gyep-őr", real=stems).is_ending("házőr", 3)


def test_a_seam_has_a_word_on_each_side():
    book = kindred(real={"kert", "ajtó", "bor"})
    assert book.joins_words("kiskertajtóban", 7)
    assert not book.joins_words("boriska", 3)


def test_a_stem_with_no_seam_speaks_for_the_rule():
    stems = Stems(["vigasz", "vas|út"])
    assert stems.spans("vígasztal", range(2, 4))
    assert not stems.spans("vígasztal", range(4, 8))
    assert not stems.spans("vasúton", range(2, 4))


def test_a_known_word_speaks_for_its_forms_up_to_its_last_vowel():
    known = KnownLabels(HUNGARIAN, ["vas|ka-pa"])
    assert known.of_stem("vaskapát", range(2, 5)) == (Break(3),)
    assert known.of_stem("vaskapával", range(7, 9)) is None
