import numpy as np
import pytest

from patgen_nn.core.corpus import Corpus
from patgen_nn.core.marks import SEAM
from patgen_nn.tagger.grammar_views import GRAMMAR_VIEW_SIZES
from patgen_nn.tagger.views import Viewer
from tests.toy_grammar import HUNGARIAN, toy_grammar, toy_lexicon

VIEWER = Viewer(HUNGARIAN, toy_lexicon(), ["letters", "lexicon"], toy_grammar())


@pytest.mark.parametrize(
    "word",
    [
        "vándor|ének",  # -ének is an ending after front vowels only
        "gyermekének",
        "szükségök",
        "kastély|ár",
        "meg|olvastatásunk",
        "vas|út|szobának",
    ],
)
def test_the_likeliest_reading_has_the_right_seams(word):
    corpus = Corpus.from_marked(HUNGARIAN.alphabet, [word])
    seam_odds = VIEWER.views(corpus)[:, -len(GRAMMAR_VIEW_SIZES)]
    assert (seam_odds >= GRAMMAR_VIEW_SIZES[0] // 2).tolist() == (corpus.labels == SEAM).tolist()


def test_every_view_of_any_word_is_in_range():
    random = np.random.default_rng(0)
    parts = ["ad", "tat", "ás", "ár", "meg", "x", "a", "unk", "vasút"]
    words = ["".join(random.choice(parts, size))[:200] for size in random.integers(1, 90, 300)]
    views = VIEWER.views(Corpus.from_marked(HUNGARIAN.alphabet, [*words, "x" * 200, "ár" * 100]))
    assert (views.max(axis=0) < VIEWER.sight.sizes).all()
    assert views[:, -len(GRAMMAR_VIEW_SIZES) :].any(axis=0).all()
