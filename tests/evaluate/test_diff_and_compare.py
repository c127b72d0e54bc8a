import json
import math
from itertools import combinations

import pytest
from lxml import html

from patgen_nn.evaluate.side_by_side import flat_map
from patgen_nn.pipeline.compare import compare


@pytest.fixture
def files(write):
    old = write("old.dic", "UTF-8\nl1m\nr1t\ns1sz\n1ka\ne2o\n")
    new = write("new.dic", "UTF-8\na1lm\ns1sz/sz=,1,1\n1ka\n1ro\ne2t\n")
    words = write("words.txt", "kalma\t1\nmalmok\t5\nkorte\t1\nassza\t1\nkaro\t1\nlaka\t1\n")
    return old, new, words


def test_differences_are_grouped_and_ordered(files, cli):
    old, new, words = files
    found = json.loads(cli("diff", old, new, "--words", words, "--json", status=1))
    assert [(one["kind"], one["a"], one["b"]) for one in found["differences"]] == [
        ("spelling change", "as-sza", "asz-sza"),
        ("moved", "mal-mok", "ma-lmok"),
        ("moved", "kal-ma", "ka-lma"),
        ("added", "karo", "ka-ro"),
        ("removed", "kor-te", "korte"),
    ]
    assert found["differences"][1]["per_million"] == 500_000


def test_the_exit_status_suits_ci(files, cli, tmp_path):
    old, new, words = files
    assert "0 of 6 given words differ" in cli("diff", old, old, "--words", words)
    cli("diff", old, new, "--words", words, "--allow", 5)
    cli("diff", old, new, "--words", words, "--allow", 4, status=1)
    assert "made from the patterns" in cli("diff", old, new, status=1)
    assert "none.dic" in cli("diff", old, tmp_path / "none.dic", status=2)
    assert "Pyphen has no" in cli("diff", old, "stock:qq", status=2)


def test_tex_patterns_equal_their_closed_dic(write, cli):
    tex = write("a.tex", "\\patterns{a1b xabc1}")
    cli("diff", tex, write("closed.dic", "UTF-8\na1b\nxa1b\nxabc1\n"))
    cli("diff", tex, write("open.dic", "UTF-8\na1b\nxabc1\n"), status=1)


def test_a_fix_shows_against_the_release(toy, cli):
    cli("diff", f"released:{toy}", toy)
    cli("fix", "--lang", toy, "okos-ott-hon")
    assert "4 of 27 real words" in cli("diff", f"released:{toy}", toy, status=1)
    cli("fix", "--lang", toy, "hal-ász")
    assert "ha-lá-sz -> hal-ász" in cli("diff", f"released:{toy}", toy, status=1)


def test_a_patched_file_shows_against_its_backup(write, cli):
    path = write("any.dic", "UTF-8\n1la\n")
    cli("fix", "--dic", path, "kal-ap")
    assert "ka-lap -> kal-ap" in cli("diff", f"{path}.orig", path, status=1)


def test_coverage_agreement_and_distance_are_counted(files, write):
    old, new, words = files
    gold = write("gold.txt", "kal-ma\nla-ka\nka-ro\n")
    result = compare([old, new, f"list:{gold}"], [words])
    assert result.coverage == [1, 1, 0.5]
    assert result.agreement[0] == [1, 1 / 6, 2 / 3]
    assert result.distance[0] == pytest.approx([0, 8 / 9, 1 / 3])


def test_the_map_keeps_distances_that_fit_a_plane():
    distances = [[0, 3, 4], [3, 0, 5], [4, 5, 0]]
    points = flat_map(distances)
    for a, b in combinations(range(3), 2):
        assert math.dist(points[a], points[b]) == pytest.approx(distances[a][b])


def test_names_stay_text_and_equal_systems_share_a_place(files, write, cli, tmp_path):
    old, new, words = files
    odd, page = write("<script>[b].dic", old.read_bytes()), tmp_path / "c.html"
    output = cli("compare", old, odd, new, "--words", words, "--html", page)
    assert "<script>[b].dic" in output
    assert "AB" in output or "BA" in output
    tree = html.parse(page).getroot()
    assert tree.findall(".//script") == []
    assert "<script>[b].dic" in tree.text_content()


def test_one_system_is_too_few(files, cli):
    assert "2 to 26" in cli("compare", files[0], status=1)


def test_the_tagger_is_compared_on_the_words_it_can_read(write):
    result = compare(["tagger:hu", "stock:hu"], [write("w.txt", "asszony\nalma\nвода\nablak\n")])
    assert result.coverage == [0.75, 0.75]
    assert result.agreement[0][1] == 1


def test_a_long_list_is_sampled_throughout(write):
    broken = [f"{a}a-{b}a" for a in "bk" for b in "cdfghjlmnp"]
    gold, only_k = (
        write("gold.txt", "\n".join(broken)),
        write("k.dic", "UTF-8\n.ka1\nb2cdfghjlmnp\n"),
    )
    assert 0 < compare([only_k, f"list:{gold}"], most=10).agreement[0][1] < 1
