"""`check` on manuscripts: what it lists, writes and exits with."""

import json
import subprocess
import sys

import pytest

from patgen_nn import Hyphenator, InputError, check
from patgen_nn.proof import manuscript

TEXT = (
    "A motor és a sátor.\n\nEz itt az Okosotthon, a motorőr lakása. Motorőr! Kint a motorőr ül.\n"
)


@pytest.fixture
def book(write):
    return write("book.txt", TEXT)


def test_json_has_the_words_most_important_first(cli, listed, book):
    printed = cli("check", book, "--lang", listed, "--json", status=1)
    words = json.JSONDecoder().raw_decode(printed)[0]["words"]
    keys = "word", "count", "dictionary", "suggested", "level"
    assert [tuple(map(word.get, keys)) for word in words] == [
        ("motorőr", 3, "mo-to-rőr", "mo-tor-őr", "wrong"),
        ("okosotthon", 1, "oko-sott-hon", "okos-ott-hon", "wrong"),
    ]
    assert words[1]["reason"] == "suggested by the language's lists"
    assert words[1]["context"].startswith("Ez itt az Okosotthon, a motorőr")


def test_the_text_keeps_capitals_and_the_status_suits_a_script(cli, listed, book, write):
    assert "Oko-sott-hon → Okos-ott-hon" in cli("check", book, "--lang", listed, status=1)
    assert "lists 1 more" in cli(
        "check", book, "--lang", listed, "--most", 1, "--allow", 1, status=1
    )
    cli("check", book, "--lang", listed, "--allow", 2)
    assert "no break is in doubt" in cli("check", write("a.txt", "motor"), "--lang", listed)
    assert "missing.txt: No such file" in cli("check", "missing.txt", "--lang", listed, status=2)
    assert "holds no words" in cli("check", write("b.txt", "1 2"), "--lang", listed, status=2)
    assert "not a readable PDF" in cli("check", write("c.pdf", "x"), "--lang", listed, status=2)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "\ufeffAz okos\xadotthon itt van.\r\n"),
        ("a.txt", "Az okosott-\nhon itt van."),
        ("a.md", "---\nx: motorőr\n---\nAz [okosotthon](motorőr) itt van.\n\n`motorőr`"),
        ("a.tex", "\\begin{document}Az \\emph{okosotthon} itt van.% motorőr\n\\end{document}"),
        ("a.html", "<p>Az <b>okos</b>otthon itt van.<script>motorőr</script>"),
    ],
)
def test_every_kind_of_file_gives_the_same(name, content, listed, write):
    (doubt,) = check(write(name, content), listed).words
    assert (doubt.word, str(doubt.context)) == ("okosotthon", "Az okosotthon itt van.")


def test_a_review_list_goes_to_fix(cli, listed, write, tmp_path):
    book = write("book.txt", TEXT + "=1+1, \x1b[0m\t# \\hyphenation{x} motorőr")
    review, record = tmp_path / "review.txt", tmp_path / "record.txt"
    assert len(check(book, listed, out=review).words) == 2
    cli("fix", "--lang", listed, "--file", review, "--corrections", record)
    assert Hyphenator(listed, corrections=record).word("motorőr") == "mo-tor-őr"
    assert not check(book, listed, corrections=record).words
    assert check(book, listed).words


def test_kept_words_and_the_forms_of_corrected_ones_are_settled(cli, listed, write):
    book = write("book.txt", TEXT + "sátorban")
    cli("fix", "--lang", listed, "mo-to-rőr", "sát-or")
    assert Hyphenator(listed).word("sátorban") == "sát-or-ban"
    assert [doubt.word for doubt in check(book, listed).words] == ["okosotthon"]


def test_both_dictionaries_are_judged_unless_one_is_chosen(listed, release, book):
    release(seams=["r1őr"])

    def doubts(**options):
        return {doubt.word: doubt.only_in for doubt in check(book, listed, **options).words}

    assert doubts() == {"motorőr": "the file for TeX", "okosotthon": None}
    assert doubts(engine="libreoffice") == {"okosotthon": None}
    assert doubts(engine="tex") == {"motorőr": None, "okosotthon": None}


def test_outputs_never_replace_a_users_file(listed, book, write, tmp_path):
    mine = write("mine.txt", "okos-ott-hon\n")
    for options, cause in [
        ({"out": book}, "is an input"),
        ({"html": mine}, "no record"),
        ({"out": mine, "corrections": mine}, "is an input"),
        ({"out": tmp_path / "x", "html": tmp_path / "x"}, "two names"),
    ]:
        with pytest.raises(InputError, match=cause):
            check(book, listed, **options)
    before = sorted(tmp_path.rglob("*"))
    check(book, listed)
    assert (sorted(tmp_path.rglob("*")), book.read_text()) == (before, TEXT)


def test_too_long_a_book_is_refused(listed, book, monkeypatch):
    monkeypatch.setattr(manuscript, "MAX_CHARACTERS", 50)
    with pytest.raises(InputError, match=r"book\.txt: more than the limit"):
        check(book, listed)


def test_the_sources_mend_a_dictionary_that_knows_only_syllables(write):
    consonants = [*"bcdfghjklmnprstvz", "sz"]
    lines = [f"1{one}{vowel}" for one in consonants for vowel in "aáeéiíoóöőuúüű"]
    dic = write("hyph_hu.dic", "\n".join(["UTF-8", *lines, "s2z", ".pri1e"]))
    text = "Az asszony szemüvege a vasútállomáson maradt, a priest kalapja alatt. Ελλάδα"
    checked = check(write("book.txt", text), dic=dic)
    found = {doubt.dictionary: doubt.suggested for doubt in checked.words}
    assert found == {
        "as-szony": "asz-szony",
        "sze-mü-ve-ge": "szem-üve-ge",
        "va-sú-tál-lo-má-son": "vas-út-ál-lo-má-son",
        "pri-est": "priest",
    }
    assert "ελλάδα" in checked.notes[0]


@pytest.mark.parametrize(
    ("lang", "word", "right"),
    [("cs", "kolega", "ko-le-ga"), ("en", "window", "win-dow"), ("is", "hestur", "hest-ur")],
)
def test_other_languages_have_their_own_sources(lang, word, right, write):
    dic = write(f"hyph_{lang}.dic", f"UTF-8\n{word[:2]}1\nl1e\nko2\n")
    (doubt,) = check(write("book.txt", word), dic=dic).words
    assert doubt.suggested == right


def test_tensorflow_is_not_loaded(book):
    program = "import sys, patgen_nn; patgen_nn.check(sys.argv[1], 'is'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program, book], text=True).split()
    assert "patgen_nn.proof.network" in loaded and "tensorflow" not in loaded
