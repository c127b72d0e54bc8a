from collections import Counter

import numpy as np
import pytest

from patgen_nn.core.corpus import Corpus
from patgen_nn.core.marks import unmark, without_lone_letters
from patgen_nn.generate.inflect import mistyped, printed
from patgen_nn.generate.joins import Urn
from patgen_nn.generate.word_maker import WordMaker
from patgen_nn.labels.syllables import Syllabifier
from tests.toy_grammar import HUNGARIAN, toy_grammar, toy_lexicon


def draw(seed=0, hidden=None):
    maker = WordMaker(HUNGARIAN, toy_lexicon(), toy_grammar(), hidden)
    return maker.draw(60_000, np.random.default_rng(seed)).marked()


@pytest.fixture(scope="module")
def made():
    return draw()


@pytest.mark.parametrize(
    "word",
    [
        "kas-té-lyunk",  # a vowel takes the stem's last consonant
        "szük-sé-gök",  # an old ending
        "kulc^csal",  # a spelling change
        "kos-su-thot",  # the letters of one sound in a name
        "ol-vas-ta-tá-sunk",  # a chain of endings
        "ván-dor|ének",  # a tail that is spelt like an ending, and no lone letter after its seam
        "has|szo-ba",  # letters that only meet
        "meg|ad-va",
        "al-ma|meg|ol-va-sás",  # a prefixed verb, made a noun, as a tail
        "leg|oko-sabb",
    ],
)
def test_each_kind_of_word_is_made_with_its_breaks(word, made):
    assert {one for one in made if unmark(one) == unmark(word)} == {word}


@pytest.mark.parametrize(
    "word", ["almá", "kulccs", "kastélyük", "szükségunk", "almanak", "almaadva"]
)
def test_what_the_grammar_bars_is_not_made(word, made):
    assert word not in set(map(unmark, made))


def test_every_word_follows_the_rule_between_its_seams(made):
    rule = Syllabifier(HUNGARIAN)
    for word in {word for word in made if "kos-su" not in word}:
        members = (rule.split(unmark(member)) for member in word.split("|"))
        assert word == without_lone_letters("|".join(members))


def test_every_noun_is_a_head_and_a_tail(made):
    pairs = [unmark(word.replace("|", " ")).split() for word in made if "|" in word]
    nouns = {"alma", "kastély", "szükség", "vándor", "gyermek", "ének", "ár", "kulcs", "szoba"}
    for place in (0, -1):
        counts = Counter(members[place] for members in pairs)
        assert min(counts[noun] for noun in nouns) > 50


def test_a_seed_decides_the_words_and_hidden_stems_stay_out(made):
    assert draw() == made != draw(seed=1)
    hidden = np.array([stem == "vándor" for stem in toy_lexicon().entries.words()])
    assert not any("ván-do" in word for word in draw(hidden=hidden))


def test_an_urn_draws_as_a_search_of_its_sums_would():
    odds = np.random.default_rng(0).random(500) ** 9 * (np.arange(500) % 3 > 0)
    lots = np.random.default_rng(1).random(20_000) * odds.cumsum()[-1]
    drawn = Urn(odds).draw(20_000, np.random.default_rng(1))
    assert drawn.tolist() == odds.cumsum().searchsorted(lots).tolist()


def test_print_avoids_lone_letters_and_typists_avoid_long_vowels():
    words = Corpus.from_marked(HUNGARIAN.alphabet, ["rá-di-ó|a-dó", "a-lap", "szí-vé-i", "ó"])
    assert printed(words).marked() == ["rá-dió|adó", "alap", "szí-véi", "ó"]
    assert mistyped(words, HUNGARIAN).marked() == ["szi-vé-i"]
