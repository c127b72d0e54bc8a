"""The check before a file is written finds a fault in any word, in a short list or a long one."""

import random

import pytest

from patgen_nn.core.breaks import SpellingChange
from patgen_nn.core.errors import InputError
from patgen_nn.evaluate import engine_check, engines
from patgen_nn.evaluate.engine_check import check_dictionary
from patgen_nn.patterns.dic_file import render_dic
from patgen_nn.patterns.pattern_set import PatternSet
from patgen_nn.patterns.two_levels import TwoLevels

CHANGES = (SpellingChange("s", "sz", "sz", "sz"),)
FLAT = PatternSet.of(["a1t", "1ta", "z1a", "s8sz."], CHANGES)
BOTH = TwoLevels(PatternSet.of(["t1at", ".ta2"], (), 1, 1), FLAT)


@pytest.fixture(autouse=True)
def _libhyphen(require):
    require("libhyphen")


@pytest.fixture(params=["one by one", "compiled"])
def words(request, monkeypatch):
    if request.param == "compiled":
        for module in engine_check, engines:
            monkeypatch.setattr(module, "MANY_WORDS", 1)
    rng = random.Random(0)
    signs = ["a", "a", "t", "ta", "ssz", "z", "-", "’"]
    return ["".join(rng.choices(signs, k=rng.randint(1, 9))) for _ in range(1000)]


@pytest.mark.parametrize("patterns", [FLAT, BOTH], ids=["one level", "two levels"])
def test_a_right_file_passes_and_one_wrong_spelling_fails(patterns, words):
    dic = render_dic(patterns, alphabet="astz")
    assert check_dictionary(dic, patterns, words)[-1] == "libhyphen"
    with pytest.raises(InputError, match=r"asszatta: asz-sz.* \(intended\), asx-sz.*libhyphen"):
        check_dictionary(dic.replace(b"/sz=", b"/sx="), patterns, ["tata", "asszatta", *words])


def test_words_with_an_apostrophe_are_not_left_out():
    patterns = PatternSet.of(["o1v'"])
    assert check_dictionary(render_dic(patterns), patterns, ["obov'ja", "obov’ja", "ab-obov'ja"])
    with pytest.raises(InputError, match=r"obo-v'ja \(.*\), obov'ja \(patgen-nn, libhyphen"):
        check_dictionary(b"UTF-8\no1v'\n", patterns, ["obov'ja"])


def test_the_parts_beside_a_hyphen_count():
    patterns = PatternSet.of([".ab1"])
    with pytest.raises(InputError, match="x-abcd"):  # with no margins, those of a part are 3
        check_dictionary(b"UTF-8\n.ab1\n", patterns, ["abcd", "x-abcd"])


def test_short_words_count_but_for_two_quirks_of_libhyphen():
    patterns = PatternSet.of(["a1", "b1"], (), 1, 3)
    assert check_dictionary(render_dic(patterns), patterns, ["ab", "abc", "ab-abc", "a"])
    narrow = PatternSet.of(["a1", "b1"], (), 1, 1)
    assert check_dictionary(render_dic(narrow), narrow, ["abab", "abab-abab"])
    with pytest.raises(InputError, match="abc"):
        check_dictionary(render_dic(PatternSet.of(["b1"], (), 1, 1)), patterns, ["abc"])
