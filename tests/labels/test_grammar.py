import numpy as np
import pytest

from patgen_nn.labels.grammar import NO_ENDING, stem_odds
from patgen_nn.labels.remembered import remembered_pairs
from patgen_nn.labels.suffix_table import read_suffix_table
from patgen_nn.patterns.dic_file import as_dictionary
from patgen_nn.patterns.pattern_set import PatternSet
from tests.toy_grammar import HUNGARIAN, toy_grammar, toy_lexicon

STEMS = toy_lexicon().entries.words()


def endings_of(grammar, stem):
    odds = grammar.odds[grammar.classes[STEMS.index(stem)].max()]
    return {grammar.endings[ending]: odds[ending] for ending in np.flatnonzero(odds)}


def test_a_table_is_read_through_its_aliases(tmp_path):
    aff = b"AF 1\nAF \xe9\nAM 1\nAM st:bokor po:noun\nSFX \xe9 Y 1\nSFX \xe9 ok os/1 [a-k]rok 1\n"
    (tmp_path / "x.aff").write_bytes(aff)
    (tmp_path / "x.dic").write_text("1\nbokrok/1\t1\n")
    table = read_suffix_table(tmp_path / "x.aff", tmp_path / "x.dic")
    assert table.entries == [("bokrok", "noun", True, b"\xe9")]
    (rules,) = table.fitting("bokrok", b"\xe9")
    assert (rules.strip, rules.added) == ("ok", (("os", b"\xe9"),))
    assert not table.fitting("bodrok", b"\xe9"), "Hunspell has no ranges, so d is not in [a-k]"


@pytest.mark.parametrize(
    ("stem", "endings"),
    [
        ("kastély", {"", "unk", "ot", "nak"}),  # é leaves the choice to the a before it
        ("szükség", {"", "ük", "ének", "ök"}),  # -ök is the old form of -ük
        ("almá", {"nak"}),
        ("kulccs", {"al"}),
        ("ad", {"", "va", "ik", "ás", "tat", "tass"}),
    ],
)
def test_a_stem_takes_the_endings_of_its_class(stem, endings):
    assert set(endings_of(toy_grammar(), stem)) == endings


def test_real_words_make_an_ending_likelier_and_leave_the_others_possible():
    before, after = (endings_of(toy_grammar(words), "vándor") for words in ([], ["árnak"] * 500))
    assert before["nak"] == before["unk"] and after["nak"] > 20 * after["unk"] > 0


def test_only_a_free_spelling_ends_a_word():
    grammar = toy_grammar()
    stops = grammar.odds[grammar.classes.max(axis=1), NO_ENDING] > 0
    assert stops.tolist() == toy_lexicon().free.tolist()


def test_a_stem_that_ends_no_known_compound_may_end_a_new_one():
    tails = dict(zip(STEMS, stem_odds(toy_lexicon()).tail, strict=True))
    assert tails["szoba"] > tails["kulcs"] > tails["szoba"] / 5


def test_a_stock_pattern_gives_back_its_compound():
    stock = as_dictionary(PatternSet.of(["1ra", "1ré", "do2r3én", "ár1szo"]))
    pairs = remembered_pairs(HUNGARIAN, toy_lexicon(), stock).tolist()
    # The rule breaks ár|szoba rightly, so that pair teaches nothing.
    assert [(STEMS[head], STEMS[tail]) for head, tail in pairs] == [("vándor", "ének")]
