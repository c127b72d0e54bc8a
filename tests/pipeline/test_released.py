"""The files in ``dicts/``, as users get them."""

import pytest

from patgen_nn.core.breaks import pieces
from patgen_nn.evaluate.engines import Libhyphen, PyphenEngine, stock_dictionary
from patgen_nn.labels.folder_sources import Folder
from patgen_nn.language.folders import shipped_dictionary
from patgen_nn.pipeline.evaluate import evaluate
from patgen_nn.pipeline.label import shipped_tagger
from patgen_nn.tagger.stored import read_tagger

HUNGARIAN = {
    "asszonnyal": "asz-szony-nyal",
    "messze": "mesz-sze",
    "mennyiség": "meny-nyi-ség",
    "község": "köz-ség",
    "kisszoba": "kis-szo-ba",
    "meggyújtotta": "meg-gyúj-tot-ta",
    "szemüveg": "szem-üveg",
    "hasizom": "has-izom",
    "okosotthon": "okos-ott-hon",
    "schmidt": "schmidt",
}


@pytest.mark.parametrize("kind", [PyphenEngine, Libhyphen])
def test_hungarian_spelling_changes_and_seams(kind, require):
    if kind is Libhyphen:
        require("libhyphen")
    engine = kind(shipped_dictionary("hu"))
    assert {word: "-".join(pieces(word, engine.breaks(word))) for word in HUNGARIAN} == HUNGARIAN


def test_hungarian_is_no_larger_than_stock():
    assert shipped_dictionary("hu").stat().st_size <= stock_dictionary("hu").stat().st_size


@pytest.mark.parametrize("name", ["hu-sigmorphon", "hu-prefixes"])
def test_hungarian_has_half_of_the_wrong_seams_of_stock(name, shared_data):
    result = evaluate(shipped_dictionary("hu"), shared_data / name / "seams.txt")
    assert result.score.wrong_seams <= result.stock.wrong_seams / 2
    assert result.score.missed_seams <= result.stock.missed_seams


@pytest.mark.parametrize("code", ["is", "cs", "en"])
def test_a_dictionary_made_from_a_list_reproduces_it(code, shared_data):
    assert (
        evaluate(shipped_dictionary(code), shared_data / code / "words.wlh").score.wrong_words == 0
    )


@pytest.mark.parametrize("code", ["hu", "is", "cs", "en"])
def test_a_tagger_fits_its_language(code):
    stored, language = read_tagger(shipped_tagger(code)).language, Folder.of(code).language
    assert (stored.alphabet, stored.changes) == (language.alphabet, language.changes)
