"""A small run of the benchmark of corrections. Its bounds are looser than the targets."""

from benchmarks.corrections import try_corrections
from patgen_nn.language.folders import shipped_dictionary


def test_each_holds_and_reaches_many_forms_and_few_other_lemmas(tmp_path, shared_data, require):
    require("libhyphen")
    outcome = try_corrections(shipped_dictionary("hu"), tmp_path, shared_data, 100, most=10_000)
    assert outcome.wrong == []
    assert outcome.following > 0.4 * outcome.forms > 0
    # Hunspell and simplemma draw the line between a form and a derived word differently.
    assert len(outcome.changed["other"]) < 0.2 * len(outcome.changed["form"])
