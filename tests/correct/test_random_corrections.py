"""A small run of the benchmark of corrections."""

from importlib import import_module
from pathlib import Path
from statistics import fmean

import pytest

from patgen_nn.core.breaks import Break
from patgen_nn.language.folders import shipped_dictionary
from patgen_nn.language.settings_file import named_language


@pytest.fixture
def benchmark(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    return import_module("corrections")


def test_each_holds_and_reaches_its_forms_and_hardly_another_lemma(
    benchmark, tmp_path, shared_data, require
):
    require("libhyphen")
    released = shipped_dictionary("hu")
    outcome = benchmark.try_corrections(released, tmp_path, shared_data, 150, most=10_000)
    assert outcome.wrong == []
    # The bounds leave room for another release's breaks: one lemma can have 5% of these forms.
    assert len(outcome.forms) > 100
    assert fmean(outcome.forms) > 0.9
    assert len(outcome.changed["other"]) < 0.04 * len(outcome.changed["form"])


def test_the_judge_tells_a_form_and_a_compound_from_a_word_that_begins_alike(benchmark):
    words = ["felület", "felülnek", "felülünk", "felülnézet"]
    before = {word: [[Break(2)]] for word in words}
    after = {word: [[Break(3)]] for word in words} | {"felülünk": before["felülünk"]}
    judge, given = benchmark.judge_of("hu"), {"felül": "fel-ül"}
    forms, ambiguous, changed = benchmark.judged(judge, given, before, after, named_language("hu"))
    assert sorted(forms + ambiguous) == [False, True]
    assert changed == {"other": ["felület"], "form": ["felülnek"], "compound": ["felülnézet"]}
