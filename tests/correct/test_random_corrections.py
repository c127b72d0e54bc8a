"""The first row of the benchmark's table of corrections, held to its promise."""

from benchmarks.workbench import CORRECTIONS, FREQUENT, try_corrections
from patgen_nn.language.folders import shipped_dictionary


def test_each_holds_in_both_engines_and_no_unrelated_word_changes(tmp_path, shared_data, require):
    require("libhyphen")
    outcome = try_corrections(shipped_dictionary("hu"), tmp_path, shared_data)
    assert outcome.right == [CORRECTIONS, CORRECTIONS]
    assert outcome.words == FREQUENT
    assert outcome.changed["form"]
    assert outcome.changed["unrelated"] == []
