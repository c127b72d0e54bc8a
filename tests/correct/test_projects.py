"""Corrections that belong to a book, taking one back, and commands that only read."""

import os
import shutil
from pathlib import Path

import pytest

from patgen_nn import Hyphenator, InputError, fix
from patgen_nn.evaluate.engines import stock_dictionary
from patgen_nn.language.folders import corrections_file


def snapshot(*folders):
    homes = [os.environ[f"XDG_{kind}_HOME"] for kind in ("DATA", "CACHE", "CONFIG")]
    paths = (path for folder in (*folders, *homes) for path in Path(folder).rglob("*"))
    return {path: path.read_bytes() for path in paths if path.is_file()}


def test_a_books_corrections_apply_only_where_they_are_asked_for(toy, cli, tmp_path, write):
    book = tmp_path / "book.txt"
    fix("sát-or", toy)
    assert "mo-to-rok -> mot-o-rok" in cli("fix", "--lang", toy, "--corrections", book, "mot-or")
    assert "mot-or" not in corrections_file("xx").read_text()
    assert Hyphenator(toy).words(["motor", "sátor"]) == ["mo-tor", "sát-or"]
    assert Hyphenator(toy, corrections=book).words(["motorok", "sátor"]) == ["mot-o-rok", "sát-or"]
    given = "--lang", toy, "--corrections", book
    assert cli("hyphenate", *given, "Motorban") == "Mot-or-ban\n"
    assert cli("hyphenate", *given, "--left", "4", "motorban") == "motor-ban\n"
    assert "correction " in cli("explain", *given, "motor")
    assert "mo-tor -> mot-or" in cli("diff", toy, toy, *given, status=1)
    assert cli("compare", toy, toy, *given) != cli("compare", toy, toy)
    assert "agree" in cli("verify", *given)
    assert "Would write" in cli("install", "tex", *given, "--dry-run")
    cli("export", *given, "--out", tmp_path / "out")
    assert Hyphenator(dic=tmp_path / "out/hyph_xx.dic").word("motor") == "mot-or"
    scored = "evaluate", Path(toy, "hyph_xx.dic"), write("gold.txt", "mot-or"), "--json"
    assert '"wrong_words": 1' in cli(*scored)
    assert '"wrong_words": 0' in cli(*scored, "--corrections", book)


def test_corrections_apply_to_tex_patterns_in_memory(write):
    patterns, book = write("hyph-xx.tex", "\\patterns{1to 1lo}"), write("book.txt", "mot-or")
    assert Hyphenator(dic=patterns, corrections=book).words(["motor", "kolo"]) == [
        "mot-or",
        "ko-lo",
    ]


def test_only_fix_writes(toy, cli, tmp_path, caplog):
    fix("sát-or", toy)
    corrections_file("xx").write_text("My words\nmot-or\n")
    before = snapshot(tmp_path)
    assert cli("hyphenate", "--lang", toy, "motor", "sátor") == "mot-or\nsá-tor\n"
    assert "motor: mot-or" in cli("explain", "--lang", toy, "motor")
    assert "mo-tor -> mot-or" in cli("diff", f"released:{toy}", toy, status=1)
    assert Hyphenator(toy).word("motor") == "mot-or"
    assert (snapshot(tmp_path), caplog.text) == (before, "")


@pytest.mark.parametrize("place", ["home", "book", "file"])
def test_undo_takes_back_a_word_or_the_last_one(place, toy, tmp_path):
    dic = Path(shutil.copy(Path(toy, "hyph_xx.dic"), tmp_path)) if place == "file" else None
    book = tmp_path / "book.txt" if place == "book" else None

    def broken():
        return Hyphenator(toy, dic, corrections=book or ()).words(["motor", "sátor", "kolomb"])

    for word in ("mot-or", "sát-or", "kol-omb"):
        fix(word, toy, dic, corrections=book)
    undone = fix("motor", toy, dic, corrections=book, undo=True)
    assert "mot-o-rok -> mo-to-rok" in map(str, undone.others)
    assert broken() == ["mo-tor", "sát-or", "kol-omb"]
    assert str(*fix((), toy, dic, corrections=book, undo=True).words) == "kol-omb -> ko-lomb"
    assert broken() == ["mo-tor", "sát-or", "ko-lomb"]
    with pytest.raises(InputError, match="'motor' is not recorded"):
        fix("motor", toy, dic, corrections=book, undo=True)


def test_a_newer_version_of_a_file_gets_a_backup_of_its_own(write):
    path = write("any.dic", "UTF-8\n1to\n")
    first = fix("mot-or", dic=path).backup
    assert fix("sat-or", dic=path).backup == first
    path.write_text("UTF-8\n1to\n1lo\n")
    path.chmod(0o640)
    with pytest.raises(InputError, match="changed since"):
        fix(dic=path, undo=True)
    second = fix("kol-omb", dic=path).backup
    assert (first.read_text(), second.read_text()) == ("UTF-8\n1to\n", "UTF-8\n1to\n1lo\n")
    assert second.stat().st_mode == path.stat().st_mode == 0o100640
    fix(dic=path, undo=True)
    assert Hyphenator(dic=path).words(["kolomb", "motor"]) == ["ko-lomb", "mot-or"]


def test_a_file_that_names_its_language_corrects_that_language(cli, write):
    review = write("review.txt", "# language: is\nhest-ur\n")
    cli("fix", "--file", review)
    assert Hyphenator("is").word("hestur") == "hest-ur"
    assert not corrections_file("hu").exists()
    assert "language 'is', not 'hu'" in cli("fix", "--lang", "hu", "--file", review, status=1)


def test_hungarian_forms_follow_and_other_lemmas_stay():
    words = ["felület", "felületet", "felületen", "felületről", "felületes", "gyalogos"]
    before = Hyphenator().words(words)
    fixed = fix(["fel-ül", "gya-log-út", "kó-dos-árok"])
    after = Hyphenator()
    assert after.words(words) == before
    forms = ["fel-ül", "gya-log-úton", "gya-log-utat", "kó-dos-árok-ban"]
    assert after.words([form.replace("-", "") for form in forms]) == forms
    assert not any(one.word.startswith("felület") for one in fixed.others)


def test_the_count_of_changed_words_is_true(cli):
    fixed = fix("asz-tal-os")
    assert fixed.others
    shown = cli("diff", "released:hu", "hu", "--top", "999", status=1)
    found = {line.split()[0].replace("-", "") for line in shown.splitlines() if " -> " in line}
    assert {word for word in found if word != "asztalos"} <= {one.word for one in fixed.others}


def test_a_german_word_leaves_the_verb_that_begins_with_it(write, in_engines):
    path = write("hyph_de_DE.dic", stock_dictionary("de_DE").read_bytes())
    before = in_engines(path, ["einengen", "einengend"])
    fix("ei-nen", dic=path)
    assert in_engines(path, ["einen"]) == [["ei-nen"]] * 2
    assert in_engines(path, ["einengen", "einengend"]) == before
