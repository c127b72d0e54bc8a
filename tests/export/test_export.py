import threading
import time
import zipfile

import pyphen
import pytest
import yaml
from click.testing import CliRunner
from filelock import FileLock
from lxml import etree

from patgen_nn.commands import main
from patgen_nn.core.errors import InputError
from patgen_nn.evaluate.engine_check import made_up_words
from patgen_nn.export import release as exporting
from patgen_nn.export.release import publish, published_names
from patgen_nn.language.settings import Language
from patgen_nn.patterns.dic_file import read_dic
from patgen_nn.patterns.pattern_set import PatternSet
from patgen_nn.patterns.tex_file import read_tex
from patgen_nn.pipeline.convert import open_source
from patgen_nn.pipeline.export import export
from patgen_nn.pipeline.hyphenate import Hyphenator
from patgen_nn.pipeline.verify import verify

NAME = 'A <b> & "c" \\input x\n}'
LANGUAGE = Language("hu", NAME, "almnosyzőß", "aoő", "hu-RO", changes={"s-szV": "sz-szV"})
PATTERNS = PatternSet.of(["l1m", "ő1ß"], LANGUAGE.spelling_changes)
WORDS = ["alma", "asszony"]


def contents(folder):
    files = (
        path
        for path in folder.rglob("*")
        if path.is_file() and not path.name.startswith(".patgen-nn")
    )
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    out = tmp_path_factory.mktemp("out")
    publish(PATTERNS, LANGUAGE, out, WORDS, {"report.json": b"{}"})
    return out


def test_the_layout(built):
    files = contents(built)
    both = [*(f"hyph-hu.{kind}.txt" for kind in ("pat", "hyp", "lic")), "README_hyph-hu.txt"]
    tex = [*both, "hyph-hu.tex", "patgen-nn-hu.sty", "patgen-nn-hu.dat", "patgen-nn.lua"]
    web = [*both, "hyph-hu.tex", "hyph_hu.dic", "hyph-hu.chr.txt", "hyph-hu.json"]
    office = ["hyph_hu_RO.dic", "README_hyph_hu_RO.txt", "hyph-hu.oxt"]
    assert set(files) == {
        *("hyph_hu.dic", "report.json"),
        *(f"libreoffice/{name}" for name in office),
        *(f"tex/{name}" for name in tex),
        *(f"web/{name}" for name in web),
    }
    assert set(published_names(LANGUAGE)) >= set(files) - {"report.json"}
    assert files["libreoffice/hyph_hu_RO.dic"] == files["hyph_hu.dic"]
    assert files["web/hyph-hu.chr.txt"].decode().split() == [
        *("aA", "lL", "mM", "oO", "sS", "zZ", "ßẞ", "őŐ")
    ]


def test_a_later_run_gives_the_same_bytes(built, tmp_path, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 2e9)
    publish(PATTERNS, LANGUAGE, tmp_path, WORDS, {"report.json": b"{}"})
    assert contents(tmp_path) == contents(built)


def test_the_languages_name_stays_text(built):
    with zipfile.ZipFile(built / "libreoffice/hyph-hu.oxt") as archive:
        description = etree.fromstring(archive.read("description.xml"))
    assert NAME.replace("\n", "") in description.findtext(".//{*}name")
    header = (built / "tex/hyph-hu.tex").read_text().partition("\n\\patterns")[0].splitlines()
    assert yaml.safe_load("\n".join(line[2:] for line in header))["language"]["name"] == NAME


def test_a_build_folder_keeps_its_locale(built):
    assert open_source(built).edition.locale == "hu-RO"


def test_a_difference_between_engines_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(exporting, "release_dic", lambda *_: b"UTF-8\nl1m\ns1sz\n")
    with pytest.raises(InputError, match=r"asz-szony \(intended\), as-szony \(patgen-nn, Pyphen"):
        publish(PATTERNS, LANGUAGE, tmp_path, WORDS)
    assert contents(tmp_path) == {}


def test_a_second_writer_waits_for_the_first(tmp_path):
    second = threading.Thread(target=exporting.write_folder, args=(tmp_path, {"a": b"2"}))
    with FileLock(tmp_path / ".patgen-nn.lock"):
        second.start()
        second.join(0.3)
        assert contents(tmp_path) == {}
    second.join()
    assert contents(tmp_path) == {"a": b"2"}


def test_exporting_a_build_into_its_own_folder_keeps_its_dic(tmp_path):
    (tmp_path / "hyph_hu.dic").write_text(original := "UTF-8\na1b\na2b\nc1d\n")
    result = export(tmp_path / "hyph_hu.dic", tmp_path)
    assert (tmp_path / "hyph_hu.dic").read_text() == original
    assert "only the last is kept, as in libhyphen (1 left out)" in result.losses[0]


@pytest.mark.parametrize("name", ["ca", "cs_CZ", "en_US", "fr", "ru_RU"])
def test_a_converted_dic_breaks_as_the_original(name, tmp_path):
    path = pyphen.LANGUAGES[name]
    original, converted = read_dic(path), read_dic(export(path, tmp_path, ["dic"]).paths[0])
    assert " ".join(converted.notes).split() == " ".join(original.notes).split()
    for word in made_up_words(original, 500):
        word += "-" + word
        assert converted.breaks(word) == original.breaks(word)


def test_tex_patterns_become_a_dic_that_libhyphen_reads_as_tex_does(tmp_path, require):
    require("libhyphen")
    long = "-".join(["ab"] * 30)
    source = f"% Licence: mine\n\\patterns{{a1b xabc1 1-1}}\\hyphenation{{ca-b-ab {long}}}"
    (tmp_path / "hyph-de-1996.tex").write_text(source)
    result = export(tmp_path / "hyph-de-1996.tex", tmp_path / "out")
    dic = tmp_path / "out/libreoffice/hyph_de_DE.dic"
    assert read_dic(dic).notes == ("Licence: mine",)
    assert list(map(Hyphenator(dic=dic).word, ["xabeee", "cabab"])) == ["xa-beee", "ca-b-ab"]
    assert verify(dic, ["xabeee", "cabab"]).differences == []
    assert read_tex(tmp_path / "out/tex/hyph-de-1996.tex").exceptions == ("ca-b-ab", long)
    assert "lower-case letters" in result.losses[0]
    assert "too long" in result.losses[1]


def test_export_says_what_a_target_cannot_express(tmp_path):
    (tmp_path / "mine.dic").write_text("UTF-8\nLEFTHYPHENMIN 3\nf1b\nNEXTLEVEL\nc1k/k=k,1,2\n")

    def notes(*options):
        arguments = ["export", str(tmp_path / "mine.dic"), "--out", str(tmp_path), *options]
        return CliRunner().invoke(main, arguments).stderr

    assert "--locale hu-HU" in notes()
    assert "not a language tag" in notes("--locale", "../de")
    assert notes("--locale", "de", "--to", "libreoffice") == ""
    said = notes("--locale", "de", "--to", "web")
    assert all(loss in said for loss in ("NEXTLEVEL", "change spelling", "margins 3 and 2"))
    assert (tmp_path / "web/hyph-de-1996.pat.txt").read_text() == "c2k\nf1b\n"


def test_verify_shows_each_word_on_which_engines_differ(caplog, tmp_path, built, require):
    require("libhyphen", "luatex")
    (tmp_path / "open.dic").write_text("UTF-8\na1b\nxabc1\n")  # libhyphen loses a1b after xab
    (tmp_path / "words").write_text("Xabeee\nyabeee\ntwo words\n")
    options = ["--words", str(tmp_path / "words")]
    result = CliRunner().invoke(main, ["verify", str(tmp_path / "open.dic"), *options])
    assert result.stdout == "xabeee: xabeee (patgen-nn, libhyphen), xa-beee (Pyphen, LuaTeX)\n"
    assert "lines skipped: 1;" in caplog.text
    assert result.exit_code == 1
    result = CliRunner().invoke(main, ["verify", str(built / "hyph_hu.dic")])
    assert (result.exit_code, result.stdout) == (0, "")


def test_verify_names_an_engine_that_cannot_load_the_file(tmp_path):
    (tmp_path / "a.dic").write_text("UTF-8\nc1k/k=k\n")
    with pytest.raises(InputError, match="Pyphen fails on this file"):
        verify(tmp_path / "a.dic", ["zucker"])


def test_verify_sends_tex_patterns_to_export(tmp_path):
    (tmp_path / "hyph-xx.tex").write_text("\\patterns{a1b}")
    with pytest.raises(InputError, match="export --to dic"):
        verify(tmp_path / "hyph-xx.tex")
