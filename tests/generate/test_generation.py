import numpy as np

from patgen_nn.core.corpus import Corpus
from patgen_nn.core.novel import novel
from patgen_nn.generate.joins import Splicer, compounds
from patgen_nn.labels.lexicon import Kind
from patgen_nn.labels.word_parts import lexicon_of_words

LETTERS = "abcdefghijklmnopqrstuvwxyz"


def corpus(text):
    return Corpus.from_marked(LETTERS, text.split())


def test_a_compound_keeps_its_parts_labels():
    made = compounds(corpus("o-kos vas"), corpus("ott|hon ut"), np.array([0, 1]), np.array([0, 1]))
    assert made.marked() == ["o-kos|ott|hon", "vas|ut"]


def test_a_splice_changes_words_where_they_share_letters():
    made = Splicer(corpus("walking talked"), 2).draw(200, np.random.default_rng(0))
    assert set(made.words()) == {"walking", "talked", "walked", "talking"}


def test_novel_words_are_new_and_distinct():
    assert novel(corpus("ab ba a-b abc c"), [corpus("c"), corpus("x abc")]).marked() == ["ab", "ba"]


def test_parts_are_found_in_bare_words():
    lexicon = lexicon_of_words(LETTERS, ["sun", "flower", "light", "sunflower", "sunlight"])
    rows = dict(
        zip(
            lexicon.entries.words(), zip(lexicon.as_head, lexicon.as_tail, strict=True), strict=True
        )
    )
    assert (rows["sun"], rows["light"]) == ((2, 0), (0, 1))
    assert set(lexicon.kinds) == {Kind.OTHER} and not lexicon.entries.labels.any()
