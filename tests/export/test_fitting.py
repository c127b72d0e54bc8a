"""Smaller sets for the web's engines, on random patterns that are too varied for all of them."""

import random

import pytest

from patgen_nn.export.release import publish
from patgen_nn.language.settings import Language
from patgen_nn.patterns.dic_file import read_dic
from patgen_nn.patterns.pattern_set import PatternSet
from patgen_nn.patterns.tex_file import read_tex
from patgen_nn.pipeline.export import export
from tests.engine_tables import assert_within_limits

LETTERS = "abcdeéfgősz"
LANGUAGE = Language("xx", "Toy", LETTERS, "aeéő", changes={"s-sz": "sz-sz"})


def word(rng, length):
    return "".join(rng.choices(LETTERS[:-2], k=length))


@pytest.fixture(scope="module")
def varied():
    rng = random.Random(0)
    rare = ((word(rng, 10), bytes(rng.choices((0, 0, 1, 2, 3, 4), k=11))) for _ in range(9000))
    usual = ["1ba", "1de", "1sz", "a" * 30 + "1b"]
    return PatternSet.of([*usual, *rare], LANGUAGE.spelling_changes)


def test_a_build_keeps_what_its_words_and_corrections_need(varied, tmp_path):
    words = [text for text in varied.digits if len(text) == 10]
    words, corrected = [*words[:2000], "asszab", "ababadede"], words[-20:]
    notes = publish(varied, LANGUAGE, tmp_path, words, corrected=corrected).notes
    assert [note.partition(" fit ")[2].partition(";")[0] for note in notes] == [
        *("Firefox", "Typst", "Android, Chrome and Hyphenopoly")
    ]
    assert_within_limits(tmp_path / "web")
    sets = [read_tex(tmp_path / f"web/hyph-xx.{kind}").patterns for kind in ("tex", "pat.txt")]
    for smaller in (read_dic(tmp_path / "web/hyph_xx.dic"), *sets):
        assert smaller.breaks("asszab") == []  # and never as-szab
        for one in ("ababadede", *corrected):
            assert smaller.breaks(one) == varied.breaks(one)
    # The figure in the note is what the file does.
    differing = sum(sets[0].breaks(one) != varied.breaks(one) for one in words if one != "asszab")
    counts = [int(part.split()[-1].replace(",", "")) for part in notes[1].split(" of ")[1:3]]
    assert 0 < differing == sum(counts)

    export(tmp_path, tmp_path / "again", ["web"])  # with no words but those made of its patterns
    assert_within_limits(tmp_path / "again/web")


def test_foreign_patterns_stay_whole_and_each_misfit_is_named(varied, tmp_path, write):
    result = export(write("hyph-xx.pat.txt", "\n".join(varied)), tmp_path / "out", ["web"])
    said = " ".join(result.losses)
    for engine in ("Firefox", "Typst", "Android and Chrome", "Hyphenopoly"):
        assert f"do not fit {engine}: " in said
    assert len(read_tex(tmp_path / "out/web/hyph-xx.pat.txt").patterns) == len(varied)
    with pytest.raises(AssertionError):
        assert_within_limits(tmp_path / "out/web")


def test_small_patterns_get_no_note(tmp_path, write):
    assert export(write("hyph-xx.tex", "\\patterns{a1b}"), tmp_path / "out").losses == ()
    assert_within_limits(tmp_path / "out/web")


def test_typst_goes_without_exceptions_that_are_too_long_for_it(tmp_path, write):
    path = write("hyph-xx.tex", "\\patterns{a1b}\\hyphenation{abcde-fghij-klmno-pqr}")
    result = export(path, tmp_path / "out", ["web"])
    assert result.losses == ("web: the exceptions do not fit Typst, and are left out",)
    assert_within_limits(tmp_path / "out/web")
