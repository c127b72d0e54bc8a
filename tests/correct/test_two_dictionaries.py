"""A release, or a build's folder, in which LibreOffice has a dictionary of two levels."""

import zipfile
from pathlib import Path

import pyphen
import pytest

from patgen_nn import Hyphenator, fix
from patgen_nn.core.breaks import hyphenated
from patgen_nn.evaluate.engines import Libhyphen
from patgen_nn.pipeline import install_libreoffice
from patgen_nn.pipeline.languages import released_dictionary

FIRST, SECOND = "hyph_xx.dic", "libreoffice/hyph_xx_XX.dic"


@pytest.fixture
def toy(release):
    return release(seams=["s1ott", "t1on", ".ant2on"])


def test_a_language_stands_for_its_two_levels_but_pyphen_gets_one(toy, cli):
    assert cli("hyphenate", "--lang", toy, "okosotthon") == "okos-ott-hon\n"
    explained = cli("explain", "--lang", toy, "okosotthon")
    assert "first level" in explained
    assert "Pyphen" not in explained
    assert "oko-sott-hon -> okos-ott-hon" in cli("diff", Path(toy, FIRST), toy, status=1)
    cli("diff", Path(toy, SECOND), f"released:{toy}")
    for path in (released_dictionary(toy), Hyphenator(toy).path):
        assert pyphen.Pyphen(filename=path).inserted("okosotthon") == "oko-sott-hon"


def test_each_target_of_an_export_gets_the_file_that_it_can_read(toy, cli, tmp_path):
    cli("export", "--lang", toy, "--out", out := tmp_path / "out")
    cli("export", out / FIRST, "--out", out)
    cli("export", out, "--out", again := tmp_path / "again")
    for folder in (out, again):
        for name in (FIRST, SECOND):
            assert (folder / name).read_bytes() == Path(toy, name).read_bytes()
        with zipfile.ZipFile(folder / "libreoffice/hyph-xx.oxt") as extension:
            assert extension.read("hyph_xx_XX.dic") == Path(toy, SECOND).read_bytes()
        assert "s1ott" not in (folder / "tex/hyph-xx.pat.txt").read_text()


def test_install_gives_libreoffice_the_two_levels_and_fix_says_when_they_are_old(
    toy, cli, monkeypatch
):
    added = []
    monkeypatch.setattr(install_libreoffice, "_unopkg", lambda: "unopkg")
    monkeypatch.setattr(
        install_libreoffice,
        "run_program",
        lambda command: added.append(zipfile.ZipFile(command[-1]).read("hyph_xx_XX.dic")),
    )
    assert "out of date" not in cli("fix", "--lang", toy, "sát-or")
    cli("install", "libreoffice", "--shared", toy)
    assert added == [Path(toy, SECOND).read_bytes()]
    assert "out of date" not in cli("fix", "--lang", toy, "kol-omb")
    cli("install", "libreoffice", "--shared", "--lang", toy)
    assert b"NEXTLEVEL" in added[1]
    assert f"install libreoffice --lang {toy} --shared" in cli("fix", "--lang", toy, "mot-or")


def test_verify_and_lint_take_both(toy, cli, require):
    require("libhyphen", "luatex")
    first, second = cli("verify", "--lang", toy).splitlines()
    assert first.startswith("hyph_xx.dic: patgen-nn, Pyphen, libhyphen, LuaTeX agree")
    assert second.startswith("hyph_xx_XX.dic: patgen-nn, libhyphen agree")
    assert cli("lint", Path(toy, FIRST), Path(toy, SECOND)).count(": clean") == 2


@pytest.mark.parametrize("target", ["language", "folder", "file"])
def test_fix_corrects_both(target, toy, cli, require):
    require("libhyphen")
    dic = {"folder": Path(toy), "file": Path(toy, FIRST)}.get(target)
    fix("bal-aton", toy, dic)
    written = fix(["ba-la-ton", "mot-or"], toy, dic).written
    assert [path.name for path in written] == ["hyph_xx.dic", "hyph_xx_XX.dic"]
    expected = ["ba-la-ton", "ba-la-to-nok", "mot-or", "mot-or-ban", "mo-to-re-szt"]
    for engine in map(Libhyphen, written):
        words = [word.replace("-", "") for word in expected]
        assert [hyphenated(word, engine.breaks(word)) for word in words] == expected
    assert Hyphenator(toy).word("beton") == "bet-on"
    assert cli("lint", *written).count(": clean") == 2


def test_a_corrected_spelling_change_holds_in_every_engine(release, cli, write, require):
    require("libhyphen", "luatex")
    toy = release("os8sze", "is9sza", seams=["s1sze"])
    fix(["kosz-sze", "kisz-sza", "as-szon"], toy)
    assert Hyphenator(toy).words(["kossze", "asszon"]) == ["kosz-sze", "as-szon"]
    words = write("words.txt", "kossze\nkissza\nasszon\nmossze\nmissza\nlasszon\n")
    assert cli("verify", "--lang", toy, "--words", words).count("agree on all") == 2
