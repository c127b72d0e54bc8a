"""The files in ``dicts/``, as users get them."""

import re
from importlib import import_module
from pathlib import Path

import pytest

from benchmarks.gold_sets import compounds, count_novels, count_seams, novel_words
from patgen_nn.core.breaks import pieces
from patgen_nn.evaluate.engines import Libhyphen, PyphenEngine, stock_dictionary
from patgen_nn.labels.folder_sources import Folder
from patgen_nn.language.folders import shipped_dictionary
from patgen_nn.patterns.dic_file import read_dic
from patgen_nn.pipeline.evaluate import evaluate
from patgen_nn.pipeline.label import Labeller, shipped_tagger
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
    "gyalogút": "gya-log-út",
    "telefondrót": "te-le-fon-drót",
    "paradicsomalma": "pa-ra-di-csom-al-ma",
    "gyereksírás": "gye-rek-sí-rás",
    "kalapácsütésszerű": "ka-la-pács-ütés-sze-rű",
    "kastélyunk": "kas-té-lyunk",
    "szükségök": "szük-sé-gök",
    "parazsát": "pa-ra-zsát",
    "anyamadár": "anya-ma-dár",
    "kérügma": "ké-rüg-ma",
    "batthyány": "bat-thyá-ny",
    "shakespeare": "shakes-peare",
    "felül": "felül",
}
ONE_LEVEL = shipped_dictionary("hu")
TWO_LEVELS = ONE_LEVEL.parent / "libreoffice/hyph_hu_HU.dic"


@pytest.fixture
def libhyphen(require):
    require("libhyphen")
    return Libhyphen


@pytest.mark.parametrize(
    ("kind", "path"), [(PyphenEngine, ONE_LEVEL), (Libhyphen, ONE_LEVEL), (Libhyphen, TWO_LEVELS)]
)
def test_hungarian_spelling_changes_and_seams(kind, path, require):
    if kind is Libhyphen:
        require("libhyphen")
    engine = kind(path)
    assert {word: "-".join(pieces(word, engine.breaks(word))) for word in HUNGARIAN} == HUNGARIAN


def test_the_hungarian_tagger_knows_frequent_words_harmony_and_old_endings():
    right = "tő-le mely-lyel gyer-me-ké-nek ta-nár-ének szük-sé-gö-ket hal-lat-ta-tik".split()  # noqa: SIM905
    words = [word.replace("ly-ly", "lly").replace("-", "") for word in right]
    assert Labeller("hu").words(words) == right


@pytest.mark.parametrize("path", [ONE_LEVEL, TWO_LEVELS])
def test_hungarian_fits_its_limit_and_leaves_high_digits_to_corrections(path):
    assert path.stat().st_size <= 2_000_000
    lines = (line for level in read_dic(path).levels for line in level.lines.values())
    high = [line.partition("/")[0] for line in lines if re.search(r"^[\w.]*9[\w.]*(/|$)", line)]
    # A 9 stands only between the doubled letters of a spelling change: s9sz.
    assert high and all(re.fullmatch(r"([^9]*(\w)9(?=\2))+[^9]*", line) for line in high)


@pytest.mark.parametrize(("path", "seams", "words"), [(TWO_LEVELS, 72, 205), (ONE_LEVEL, 96, 257)])
def test_hungarian_on_compounds_and_novels(path, seams, words, shared_data, libhyphen):
    engine = libhyphen(path)
    assert count_seams(engine, compounds(shared_data, "hu-compounds")).wrong <= seams
    assert count_novels(engine, novel_words(shared_data)).wrong <= words


def test_the_novels_measure_gives_stocks_known_figures(shared_data, libhyphen):
    stock = libhyphen(stock_dictionary("hu"))
    assert count_novels(stock, novel_words(shared_data)) == (107_959, 514, 303)


@pytest.mark.parametrize("name", ["hu-sigmorphon", "hu-prefixes"])
def test_hungarian_has_half_of_the_wrong_seams_of_stock(name, shared_data):
    result = evaluate(TWO_LEVELS, shared_data / name / "seams.txt")
    assert result.score.wrong_seams <= result.stock.wrong_seams / 2
    assert result.score.missed_seams <= result.stock.missed_seams


@pytest.mark.parametrize("code", ["is", "cs", "en"])
def test_a_dictionary_made_from_a_list_reproduces_it(code, shared_data):
    score = evaluate(shipped_dictionary(code), shared_data / code / "words.wlh").score
    # A few frequent words lose a break against two other sources: mis-sing, co-mes.
    assert score.wrong_breaks == 0 and score.wrong_words <= 0.002 * score.words


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("en", "in-cludes scenes col-umns ve-hi-cles data-set comes"),
        ("cs", "nej-lep-ší nej-lep-ším"),
    ],
)
def test_forms_that_the_lists_lack(code, words, libhyphen):
    engine = libhyphen(shipped_dictionary(code))
    bare = words.replace("-", "").split()
    assert ["-".join(pieces(word, engine.breaks(word))) for word in bare] == words.split()


def test_english_and_czech_beat_stock_on_running_text(monkeypatch, libhyphen):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    text = import_module("running_text")
    ours, stock = map(text.wrong_plurals, (shipped_dictionary("en"), stock_dictionary("en-US")))
    assert len(ours) <= len(stock) / 2
    wrong = text.wrong_superlatives(libhyphen(shipped_dictionary("cs")))
    assert len(wrong) <= 0.01 * len(text.superlatives())


@pytest.mark.parametrize("code", ["hu", "is", "cs", "en"])
def test_a_tagger_fits_its_language(code):
    stored, language = read_tagger(shipped_tagger(code)).language, Folder.of(code).language
    assert (stored.alphabet, stored.changes) == (language.alphabet, language.changes)
