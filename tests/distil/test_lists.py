"""What a build from a hyphenated list adds to plain induction."""

import random
from dataclasses import replace

import numpy as np
import pytest

from patgen_nn.core.corpus import Corpus
from patgen_nn.core.files import as_lines
from patgen_nn.distil.frequent_words import FrequentWords
from patgen_nn.distil.recombined_rounds import default_limit, inducer_of
from patgen_nn.distil.second_opinion import with_second_opinion
from patgen_nn.distil.two_levels import has_seams
from patgen_nn.induction.levels import induce
from patgen_nn.induction.profile import PROFILES, Profile
from patgen_nn.labels.folder_sources import Folder
from patgen_nn.labels.vocabulary import Vocabulary
from patgen_nn.patterns.pattern_set import PatternSet

ENGLISH = Folder.of("en").language


def corpus(*words):
    return Corpus.from_marked(ENGLISH.alphabet, words)


@pytest.mark.parametrize(
    ("confidence", "asked", "listed", "expected"),
    [
        (1, True, "hy-phen-a-tion", "win-dow"),
        (4, True, "hy-phen-a-tion", "wind-ow"),
        (1, False, "hy-phen-a-tion", "wind-ow"),
        (1, True, "hyph-enat-ion", "wind-ow"),  # this list has other habits than stock
    ],
)
def test_stock_decides_only_where_the_tagger_is_unsure(confidence, asked, listed, expected):
    tagged = corpus("wind-ow").weighted(confidence)
    found = with_second_opinion(tagged, np.array([asked]), corpus(listed), ENGLISH)
    assert found.marked() == [expected]


def test_the_report_counts_false_breaks_in_frequent_words_and_their_forms():
    vocabulary = Vocabulary(ENGLISH, lemmas={"scenes": "scene"})
    vocabulary.per_million = {"scene": 50, "scenes": 20, "window": 40}
    vocabulary.add_counted(vocabulary.per_million)
    frequent = FrequentWords(corpus("scene", "wind-ow"), vocabulary, lambda words: words)
    rows = frequent.beside_stock(PatternSet.of(["1nes"]))
    assert [(row.words, row.wrong_words) for row in rows] == [
        (2, {"patgen-nn": 0, "stock": 1}),
        (1, {"patgen-nn": 1, "stock": 0}),
    ]


def test_a_listed_word_loses_the_break_of_a_rare_reading():
    lemmas = {"lines": "line", "roses": "rose", "lakes": "lake"}
    lemmas |= {f"{a}a{b}es": f"{a}a{b}e" for a in "bcdfghmnprst" for b in "bdflmnprtv"}
    vocabulary = Vocabulary(ENGLISH, lemmas=lemmas, per_million={"lines": 50, "roses": 20})
    vocabulary.add_counted(vocabulary.per_million)
    listed = corpus(
        "li-nes", "ros-es", "la-kes", *lemmas.values(), *(f"{w}s" for w in [*lemmas.values()][3:])
    )
    frequent = FrequentWords(listed, vocabulary, lambda words: words)
    # The second has a syllable more than its lemma, and the third is not frequent.
    assert frequent.listed.marked()[:3] == ["lines", "ros-es", "la-kes"]
    assert frequent.doubted == ["lines"]


@pytest.mark.parametrize(("taggers", "expected"), [("win-dow", "window"), ("wind-ow", "wind-ow")])
def test_a_listed_break_goes_only_if_stock_and_the_tagger_agree_on_another(taggers, expected):
    vocabulary = Vocabulary(ENGLISH, per_million={"window": 50})
    vocabulary.add_counted(vocabulary.per_million)
    frequent = FrequentWords(corpus("wind-ow"), vocabulary, lambda _: corpus(taggers))
    assert frequent.listed.marked() == [expected]


def test_a_stray_sign_in_a_long_list_is_no_seam():
    assert has_seams(corpus("sun|set", *["al-ma"] * 100))
    assert not has_seams(corpus("sun|set", *["al-ma"] * 1000))


def test_a_costly_wrong_break_is_missed_instead():
    lessons = Corpus.join([corpus("ab-ab").weighted(30), corpus("abab").weighted(20)])
    inducers = [inducer_of(lessons, ENGLISH, cost, PatternSet()) for cost in (1, 2)]
    found = [one.induce(Profile.parse("2 4 1 1 4")).breaks("abab") for one in inducers]
    assert [len(breaks) for breaks in found] == [1, 0]


def test_the_default_size_is_under_four_times_that_of_any_of_patgens_profiles():
    draw = random.Random(0)
    words = corpus(
        *{
            "".join(draw.choices([*"abcdefgh", "ia-i"], k=6)) + draw.choice(["-ab", "ab"])
            for _ in range(9000)
        }
    )
    language = replace(ENGLISH, locale="")
    sizes = [len(as_lines(induce(words, language, Profile.parse(name)))) for name in PROFILES]
    assert 3.9 * min(sizes) < default_limit(words, language).size < 4 * min(sizes)
