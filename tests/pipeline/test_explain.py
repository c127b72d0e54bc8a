import subprocess
import sys

import pytest

from patgen_nn.core.errors import InputError
from patgen_nn.evaluate.engines import stock_dictionary
from patgen_nn.pipeline.explain import Explainer


def test_patterns_are_lined_up_with_their_lines_and_winners(write, cli):
    path = write("any.dic", "UTF-8\n% comment\nl1m\nm2a\n.al3m\n")
    assert cli("explain", "--dic", path, "Alma").splitlines()[2:9] == [
        "alma: al-ma",
        "",
        " . a l m a .",
        " . a l3m       .al3m  line 5       wins l3m",
        "     l1m       l1m    line 3",
        "       m2a     m2a    line 4       wins m2a",
        " . a l3m2a .   highest digits",
    ]


def test_a_hidden_pattern_and_the_other_engine_are_named(write, in_engines):
    path = write("any.dic", "UTF-8\na1b\nxabc1\n")
    found = Explainer(dic=path).explain("xabeee")
    assert [row.hidden_by for row in found.passes[0].rows] == ["xab"]
    assert in_engines(path, ["xabeee"]) == [[found.broken], [found.in_pyphen]]


def test_each_piece_of_a_compound_is_explained(write):
    path = write("any.dic", "UTF-8\ns1t\nNEXTLEVEL\n.tü1r\n")
    found = Explainer(dic=path).explain("haustüren")
    assert found.broken == "haus-tü-ren"
    passes = [(one.text, one.finds_compounds) for one in found.passes]
    assert passes == [("haustüren", True), ("haus", False), ("türen", False)]


def test_tex_patterns_are_shown_as_written(write, cli):
    path = write("hyph-xx.tex", "\\patterns{\na1b\nxabc1}\n\\hyphenation{ta-ble}")
    rows = Explainer(dic=path).explain("xabeee").passes[0].rows
    assert [(str(row.match.pattern), row.line, row.wins) for row in rows] == [("a1b", 2, [2])]
    assert "exception" in cli("explain", "--dic", path, "table")


def test_a_fix_shows_in_the_explanation(toy, cli):
    assert "asszon: asz-szon" in cli("explain", "--lang", toy, "asszon")
    cli("fix", "--lang", toy, "as-szon")
    assert "wins s9s" in cli("explain", "--lang", toy, "asszon")


@pytest.mark.parametrize("word", ["<script>", "=1+1", "[bold]x", "{0}%s"])
def test_any_word_stays_text(word, toy, cli):
    assert f"\n{word}: " in cli("explain", "--lang", toy, word)


@pytest.mark.parametrize("word", ["", "two words", "a" * 201, "\x1b[2J"])
def test_what_is_no_word_is_refused(word, toy):
    with pytest.raises(InputError, match="not one word"):
        Explainer(toy).explain(word)


def test_it_loads_nothing_heavy(toy):
    script = f"""
import sys
from patgen_nn.commands import main
main(["explain", "--lang", {toy!r}, "motor"], standalone_mode=False)
sys.exit(", ".join({{"numpy", "numba", "tensorflow"}} & set(sys.modules)) or None)"""
    subprocess.run([sys.executable, "-c", script], check=True, stdout=subprocess.DEVNULL)


def test_the_tagger_gives_a_row_for_each_gap(cli):
    lines = cli("explain", "--dic", stock_dictionary("hu"), "--tagger", "asszony").splitlines()
    row = next(line for line in lines if line.startswith("as|szony")).split()
    assert "The tagger: asz-szony" in lines
    assert float(row[3].rstrip("%")) > 50
    assert sum("|" in line for line in lines) == len("asszony") - 1
