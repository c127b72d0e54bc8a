"""A small run of the benchmark of corrections."""

from benchmarks.corrections import try_corrections
from patgen_nn.language.folders import shipped_dictionary


def test_each_holds_and_reaches_its_forms_but_hardly_another_lemma(tmp_path, shared_data, require):
    require("libhyphen")
    outcome = try_corrections(shipped_dictionary("hu"), tmp_path, shared_data, 200)
    assert outcome.wrong == []
    assert outcome.following > 0.5 * outcome.forms > 0
    # Hunspell and simplemma draw the line between a form and a derived word differently.
    assert len(outcome.changed["other"]) < 0.15 * len(outcome.changed["form"])
