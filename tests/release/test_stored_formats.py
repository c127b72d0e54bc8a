"""The files in format1 to format3 are as users keep them. Never write them again: read them."""

import json
import random
import shutil
import unicodedata
from pathlib import Path

import numpy as np
import pytest

from patgen_nn.core.errors import InputError
from patgen_nn.correct.impose import read_corrections
from patgen_nn.evaluate.engine_check import JOINT, broken_in_luatex
from patgen_nn.export.luatex import shipped
from patgen_nn.language.folders import corrections_file
from patgen_nn.language.settings_file import read_language
from patgen_nn.pipeline.label import Labeller
from patgen_nn.tagger.stored import pack_arrays, read_arrays, read_tagger


def test_the_settings_and_corrections_still_mean_the_same(stored):
    language = read_language(stored / "language.toml")
    assert (language.locale, language.max_kb, language.changes) == ("xx-XX", 50, {"c-k": "k-k"})
    expected = ["mal-ido", "ro|sa~ta", "suc^ker", "dimo"]
    assert read_corrections(stored / "corrections.txt", language) == expected


@pytest.mark.parametrize(
    ("version", "expected"),
    [
        (1, ["mal-ido", "ro-ma-li-do", "zuk-ker", "backs"]),
        (2, ["mal-ido", "rom-ali-do", "zuk-ker", "backs"]),
    ],
)
def test_the_lualatex_package_still_reads_its_data(version, expected, require):
    require("luatex")
    data = (Path(__file__).with_name(f"format{version}") / "patgen-nn-xx.dat").read_bytes()
    addon = {"patgen-nn.lua": shipped("addon.lua"), "patterns.dat": data}
    found = broken_in_luatex(addon, (2, 2), ["malido", "romalido", "zucker", "backs"])
    assert [word.replace(JOINT, "-") for word in found] == expected


def test_the_tagger_still_gives_the_same_chances(stored):
    labeller = Labeller(str(stored))
    assert labeller.words(["Malixoda", "bodacker"]) == ["Ma-lixo-da", "bo-dak-ker"]
    # An odd word, on which a change to what the networks see would show.
    odds = [np.log(plain / none) for none, plain, _ in labeller.probabilities("maolkridoa")[1:]]
    assert odds == pytest.approx(
        [-21.0, -29.6, -3.6, -21.0, 5.0, -32.4, 10.2, -24.9, -28.9], abs=0.1
    )


@pytest.mark.parametrize(
    ("version", "expected"),
    [
        (1, [-21.2, -1.8, -13.4, -6.7, 8.9, -18.0, -5.0, 4.3, -4.6, -15.5]),
        (2, [-19.6, -5.9, -16.2, -8.7, 8.0, -20.2, -6.4, 3.9, -10.5, -11.5]),
    ],
)
def test_a_tagger_from_morphology_still_gives_the_same_chances(version, expected):
    labeller = Labeller(tagger=Path(__file__).with_name(f"format{version}") / "hungarian.npz")
    odds = [np.log(plain / none) for none, plain, _ in labeller.probabilities("hegyókertig")[1:]]
    assert odds == pytest.approx(expected, abs=0.1)


def test_a_tagger_that_reads_by_analogy_still_gives_the_same_chances():
    labeller = Labeller(tagger=Path(__file__).with_name("format3") / "tagger.npz")
    odds = [np.log(plain / none) for none, plain, _ in labeller.probabilities("malidosalmar")[1:]]
    assert odds == pytest.approx(
        [-9.0, 10.0, -9.5, 6.9, -7.1, -2.3, 0.3, -6.2, 5.1, -6.9, 2.7], abs=0.1
    )


def test_one_with_no_grammar_still_builds(small_hungarian, stored, cli, tmp_path):
    cli("build", "--lang", small_hungarian, "--tagger", stored / "hungarian.npz", "--out", tmp_path)
    # No list has this compound, and its ending is known only from the other words.
    words = cli("hyphenate", "--dic", tmp_path / "hyph_hu.dic", "hegyolajhoz", "asszony")
    assert words.split() == ["hegy-olaj-hoz", "asz-szony"]


@pytest.mark.parametrize("name", ["grammar_leads_to", "grammar_classes", "remembered"])
def test_a_grammar_that_points_outside_its_tables_is_refused(name, write):
    arrays = read_arrays(Path(__file__).with_name("format2") / "hungarian.npz", "tagger")
    arrays[name].flat[0] = 30_000
    with pytest.raises(InputError, match="out of range"):
        read_tagger(write("damaged.npz", pack_arrays(arrays)))


def test_together_they_still_build(stored, cli, tmp_path):
    corrections_file("xx").parent.mkdir(parents=True)
    shutil.copy(stored / "corrections.txt", corrections_file("xx"))
    cli("build", "--lang", stored, "--out", tmp_path / "out")
    words = cli("hyphenate", "--dic", tmp_path / "out/hyph_xx.dic", "malido", "lomano", "bodacker")
    assert words.split() == ["mal-ido", "lom-ano", "bo-dak-ker"]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: "\n" + text.replace("\n", "  \n\n"),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace("aeiouő", "AEIOUŐ").replace("abcde", "Aa, Bb, C D E "),
        lambda text: text.replace("format = 1", "# no format"),
    ],
)
def test_settings_as_people_save_them(save, stored, write):
    clean = stored / "language.toml"
    assert read_language(write("saved.toml", save(clean.read_text()))) == read_language(clean)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1", "format = 2", "format 2; .* only format = 1"),
        ("max_kb = 50", "max_kb = fifty", r"toml:9: not TOML"),
        ("max_kb = 50", "max_kb = " + "[" * 5000, "not TOML"),
        ("max_kb = 50", "max_kb = 0", "at least 1"),
        ("max_kb", "max_size", "unknown key 'max_size'"),
        ('code = "xx"', 'code = "../xx"', "not a language tag"),
        ("left_min = 2", 'left_min = "2"', "left_min"),
        ("left_min = 2", "left_min = 99", "at most 14"),
        ("abcde", "abc-de", "'-', in the alphabet"),
        ('= "k-k"', '= "k-1"', "'1', in the alphabet or a change"),
        ("= 4 }", "= -4 }", "weight"),
    ],
)
def test_faulty_settings_are_named(old, new, message, stored, write):
    with pytest.raises(InputError, match=message):
        read_language(write("bad.toml", (stored / "language.toml").read_text().replace(old, new)))


def test_settings_can_only_be_utf8(stored, write):
    with pytest.raises(InputError, match=r"toml:5: .*save it as UTF-8"):
        read_language(write("bad.toml", (stored / "language.toml").read_text(), "iso8859-2"))


def outcomes(read, contents, path):
    """How many were read and how many refused, in one line; anything else is raised."""
    counts = [0, 0]
    for content in contents:
        path.write_bytes(content)
        try:
            read(path)
            counts[0] += 1
        except InputError as error:
            assert str(error).startswith(f"{path}:") and "\n" not in str(error)
            counts[1] += 1
    return counts


def scrambled(data, count):
    rng = random.Random(0)
    scraps = [*"\n\t\"'=[]{}/.,;#-|~^V0ő\0İ", "", "", "", "99", "1e9", '""', "{-}", "[x]\n"]
    for _ in range(count):
        changed = bytearray(data)
        for _ in range(rng.randint(1, 3)):
            start = rng.randrange(len(changed))
            changed[start : start + rng.randint(0, 3)] = rng.choice(scraps).encode()
        yield changed


def test_scrambled_settings_and_corrections_give_clean_errors(stored, tmp_path):
    language = read_language(stored / "language.toml")
    readers = {
        "language.toml": read_language,
        "corrections.txt": lambda path: read_corrections(path, language),
    }
    for name, read in readers.items():
        contents = scrambled((stored / name).read_bytes(), 1000)
        assert min(outcomes(read, contents, tmp_path / name)) > 50


def test_a_scrambled_tagger_gives_clean_errors(stored, tmp_path):
    whole, path = stored / "tagger.npz", tmp_path / "tagger.npz"
    assert outcomes(read_tagger, scrambled(whole.read_bytes(), 100), path)[1] > 90
    arrays = read_arrays(whole, "tagger")
    document = json.loads(arrays["document"].tobytes())
    texts = (
        json.dumps(document | {key: odd}).encode()
        for key in document
        for odd in (None, -1, 1.5, "x", "", [], ["\ud800"], [""], [1], {}, {"x": 1})
    )
    changes = [{"document": np.frombuffer(text, np.uint8)} for text in texts]
    for name in "kinds", "commonness", "free", "as_head", "weights0":
        odd = arrays[name].astype(str), arrays[name] * np.nan, arrays[name][1:], np.zeros(())
        changes += [{name: array} for array in odd]
    changed = (pack_arrays(arrays | change, compress=False) for change in changes)
    assert outcomes(read_tagger, changed, path)[1] > 70
