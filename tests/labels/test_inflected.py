from dataclasses import replace

import pytest

from patgen_nn.labels.inflected import Inflections
from patgen_nn.labels.vocabulary import Vocabulary
from patgen_nn.language.settings import Language

LANGUAGE = Language("xx", "Test", "abcdefghijklmnopqrstuvwxyz", "aeiou")


def carried(word, listed, lemmas, per_million=(), language=LANGUAGE):
    vocabulary = Vocabulary(language, lemmas=lemmas, per_million=dict(per_million))
    inflections = Inflections(listed, vocabulary)
    return inflections.carried(word, inflections.listed)


@pytest.mark.parametrize(
    ("word", "lemma", "expected"),
    [
        ("includes", "in-clude", "in-cludes"),
        ("cameras", "cam-er-a", "cam-eras"),  # as the lemma is printed, within its margins
        ("columnal", "col-umn", "col-u~m~n~a~l"),  # the ending may take the n
        ("went", "go", None),
    ],
)
def test_a_form_keeps_what_its_ending_cannot_move(word, lemma, expected):
    assert carried(word, [lemma], {word: lemma.replace("-", "")}) == expected


def test_the_margin_decides_which_breaks_are_printed():
    language = replace(LANGUAGE, right_min=1)
    assert carried("cameras", ["cam-er-a"], {"cameras": "camera"}, (), language) == "cam-er-as"


def test_an_ending_is_not_carried_if_the_list_shows_that_it_moves_a_break():
    stems = [f"{letter}o-tate" for letter in "bcdfg"]
    lemmas = {f"{stem.replace('-', '')}d": stem.replace("-", "") for stem in stems}
    assert carried("botated", stems, lemmas) == "bo-tated"
    against = [stem.replace("te", "t-ed") for stem in stems[1:]]
    assert carried("botated", stems + against, lemmas) is None


def test_a_prefix_that_text_is_full_of_breaks_as_in_the_lists_few_examples():
    rests = [f"l{a}{b}{c}i" for a in "aeiou" for b in "bcdfg" for c in "klmnp"]
    uses = dict.fromkeys(rests, 9.0) | dict.fromkeys((f"nej{rest}" for rest in rests), 1.0)
    others = [f"ta-{rest}x" for rest in rests]
    agreeing = ["nej-lab-ki", "nej-lab-li"]
    assert carried("nejlugpi", others + agreeing, {}, uses) == "n~ej-lu~g~p~i"
    assert carried("nejlugpi", [*others, *agreeing, "ne-jlab-mi"], {}, uses) is None
