import json
import random
import subprocess
import sys

import pytest
from click.testing import CliRunner
from platformdirs import user_cache_path

from patgen_nn.commands import main
from patgen_nn.core.files import write_files
from patgen_nn.core.marks import unmark
from patgen_nn.evaluate.engines import Libhyphen
from patgen_nn.language.folders import corrections_file
from patgen_nn.patterns.dic_file import read_dic
from patgen_nn.pipeline.build import build
from patgen_nn.pipeline.evaluate import evaluate
from patgen_nn.pipeline.hyphenate import Hyphenator
from patgen_nn.pipeline.train import train
from patgen_nn.tagger.design import Design
from patgen_nn.tagger.list_examples import list_material, split_list
from patgen_nn.tagger.stored import read_tagger


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}


@pytest.fixture(scope="module")
def built(small_hungarian, small_tagger, tmp_path_factory):
    out = tmp_path_factory.mktemp("out")
    build(str(small_hungarian), out, tagger=small_tagger)
    return out


def test_morphology_becomes_patterns(built):
    expected = """
        asz-szony vas-út szem-üveg-ban meg-ad-ja Schmidt Kos-suth Nyír-adony felül
    """.split()  # noqa: SIM905
    hyphenator = Hyphenator(dic=built / "hyph_hu.dic")
    assert [
        hyphenator.word(word.replace("sz-sz", "ssz").replace("-", "")) for word in expected
    ] == expected
    assert {"libreoffice", "tex", "web", "report.html"} <= {path.name for path in built.iterdir()}
    two_levels = Hyphenator(dic=built / "libreoffice/hyph_hu_HU.dic")
    assert b"\nNEXTLEVEL\n" in two_levels.path.read_bytes()
    assert two_levels.word("szemüvegban") == "szem-üveg-ban"
    labels = json.loads((built / "report.json").read_text())["labels"]
    assert labels["listed stems"] == 3 and labels["tagger, real words"] > 1000


def test_the_cache_changes_nothing_even_when_damaged(
    built, small_hungarian, small_tagger, tmp_path
):
    def labels_again(name):
        stages = set()
        progress = lambda stage, *_: stages.add(stage)  # noqa: E731
        build(str(small_hungarian), tmp_path / name, tagger=small_tagger, progress=progress)
        assert contents(tmp_path / name) == contents(built)
        return "Labelling real words" in stages

    assert labels_again("cold")
    assert not labels_again("warm")
    for path in user_cache_path("patgen-nn").iterdir():
        data = bytearray(path.read_bytes())
        data[200] ^= 1
        path.write_bytes(data)
    assert labels_again("damaged")


def test_a_build_needs_no_libhyphen(built, small_hungarian, small_tagger, tmp_path, monkeypatch):
    monkeypatch.setattr("patgen_nn.evaluate.engines._library", lambda: None)
    result = build(str(small_hungarian), tmp_path, tagger=small_tagger)
    assert "Pyphen" in result.engines and "libhyphen" not in result.engines
    assert contents(tmp_path) == contents(built)


def test_words_corrections_and_a_size_limit(small_hungarian, small_tagger, built, tmp_path):
    (tmp_path / "words.txt").write_text("Kiwiolaj\t3\nщи\n")
    (tmp_path / "fixes.txt").write_text("va-sút\n")
    limit = (built / "hyph_hu.dic").stat().st_size - 500
    result = build(
        str(small_hungarian),
        tmp_path,
        words=[tmp_path / "words.txt"],
        corrections=[tmp_path / "fixes.txt"],
        tagger=small_tagger,
        max_size=limit,
    )
    before = json.loads((built / "report.json").read_text())["labels"]["tagger, real words"]
    assert result.report.labels["tagger, real words"] == before + 1
    assert "outside the alphabet: 1" in result.notes[0]
    assert result.paths[0].stat().st_size <= limit
    assert Hyphenator(dic=result.paths[0]).word("vasút") == "va-sút"


def test_500_words_of_an_unknown_language_are_enough(toy_list, tmp_path):
    result = CliRunner().invoke(
        main, ["build", "--lang", "xx", "--list", str(toy_list), "--out", str(tmp_path)]
    )
    assert result.exit_code == 0, result.output
    assert "plain induction" in result.stdout
    assert evaluate(tmp_path / "hyph_xx.dic", toy_list).score.wrong_words == 0
    assert Hyphenator(dic=tmp_path / "hyph_xx.dic").word("bodacker") == "bo-dak-ker"
    assert (tmp_path / "tagger.npz").is_file()


def test_another_network_can_drive_a_lists_build(toy_list, tmp_path):
    design, stages = Design(("ffnn",)), set()
    train("xx", tmp_path / "ffnn.npz", word_list=toy_list, design=design, epochs=3)
    progress = lambda stage, *_: stages.add(stage)  # noqa: E731
    build("xx", tmp_path, word_list=toy_list, tagger=tmp_path / "ffnn.npz", progress=progress)
    assert "Training" not in stages and read_tagger(tmp_path / "tagger.npz").design == design
    assert evaluate(tmp_path / "hyph_xx.dic", toy_list).score.wrong_words == 0


def test_a_list_that_was_split_before_still_has_held_out_words(toy_list, tmp_path):
    training = split_list("xx", toy_list).training.words()
    (tmp_path / "list.txt").write_text("\n".join(f"{word[:2]}-{word[2:]}" for word in training))
    assert 0 < len(split_list("xx", tmp_path / "list.txt").held_out) < len(training) / 10


def test_a_held_out_word_is_known_only_from_another_source(toy_list, tmp_path):
    met, *unmet = split_list("xx", toy_list).held_out.words()
    (tmp_path / "words.txt").write_text(met)
    listed = split_list("xx", toy_list, [tmp_path / "words.txt"])
    assert met in listed.vocabulary.weights
    assert unmet and set(unmet).isdisjoint([*listed.vocabulary.weights, *listed.lexicon_words])
    assert met not in list_material(listed).analogues.words()


def test_a_list_with_seams_margins_and_a_limit(tmp_path, cli, require):
    require("libhyphen")
    draw, stems = random.Random(0), [f"{a}{b}-r{b}t" for a in "bdklm" for b in "aeo"]
    words = [f"{head}|{tail}" for head in stems for tail in stems]
    # No rule gives these, so a small file has no room for them all.
    parts = ["".join(draw.choices("fghjpqsuvwxyz", k=draw.randint(3, 5))) for _ in range(2000)]
    odd = ["-".join(parts[at : at + 4]) for at in range(0, len(parts), 4)]
    (tmp_path / "list.txt").write_text("\n".join(stems + words + odd))
    options = "--margins", 2, 3, "--wrong-cost", 2, "--max-size", 5, "--out", tmp_path
    cli("build", "--lang", "xx", "--list", tmp_path / "list.txt", *options)
    flat, both = tmp_path / "hyph_xx.dic", tmp_path / "libreoffice/hyph_xx.dic"
    assert max(flat.stat().st_size, both.stat().st_size) <= 5000
    assert len(read_dic(both).levels) == 2 and read_dic(both).margins == (2, 3)
    assert [spot.at for spot in Libhyphen(both).breaks("baratdorot")] == [2, 5, 7]
    assert len(Hyphenator(dic=tmp_path).dictionary.levels) == 2
    hyphenator = Hyphenator(dic=flat)
    wrong = {word for word in odd if hyphenator.word(unmark(word)) != word}
    assert wrong and wrong <= set((tmp_path / "tex/exceptions-xx.tex").read_text().split())


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--lang zz", "unknown language 'zz'"),
        ("--lang xx --list missing.txt", "missing.txt: No such file"),
        ("--lang xx --list empty.txt", "empty.txt: no words"),
        ("--words missing.txt", "missing.txt: No such file"),
        ("--words empty.txt", "empty.txt: no words"),
        ("--tagger empty.txt", "empty.txt: damaged"),
        ("--max-size 1", "at least"),
        ("--out empty.txt/below", "empty.txt: not a folder"),
    ],
)
def test_a_fault_is_one_line_and_leaves_the_old_files(options, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty.txt").write_text("\n")
    write_files({tmp_path / "hyph_hu.dic": b"old"})
    before = contents(tmp_path)
    result = CliRunner().invoke(main, ["build", "--out", ".", *options.split()])
    assert result.exit_code == 1 and cause in result.stderr and result.stderr.count("\n") == 1
    assert contents(tmp_path) == before


@pytest.mark.parametrize("arguments", [["--help"], ["build", "--help"], ["hyphenate", "alma"]])
def test_light_commands_import_neither_tensorflow_nor_numba(arguments):
    program = (
        "import sys; from patgen_nn.commands import main;"
        f"main({arguments}, standalone_mode=False);"
        "sys.exit(' '.join({'tensorflow', 'numba'} & set(sys.modules)) or 0)"
    )
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


def test_a_build_names_its_corrections_and_keeps_an_edited_review(
    small_hungarian, small_tagger, tmp_path, cli
):
    corrections_file("hu").parent.mkdir(parents=True)
    corrections_file("hu").write_text("va-sút\n")
    command = "build", "--lang", small_hungarian, "--tagger", small_tagger, "--out", tmp_path
    assert f"Corrections: 1 from {corrections_file('hu')}" in cli(*command)
    dic, review = tmp_path / "hyph_hu.dic", tmp_path / "review.txt"
    assert "% Corrections: 1 from the data folder: corrections.txt" in dic.read_text()
    assert review.read_text().startswith("# language: hu\n")
    review.write_text("sze-mü-veg\n")
    assert "review-2.txt" in cli(*command, "--no-recorded", "--corrections", review)
    assert review.read_text() == "sze-mü-veg\n"
    assert Hyphenator(dic=tmp_path).words(["vasút", "szemüveg"]) == ["vas-út", "sze-mü-veg"]
    dic.write_text("mine")
    refusal = cli(*command, status=1)
    assert "edited since" in refusal and "Labelling" not in refusal
