"""What gets no soft hyphen. A bar in a sample is where one must go."""

import pickle
import random

import pytest
from click.testing import CliRunner

from patgen_nn import Hyphenator, InputError
from patgen_nn.commands import main
from patgen_nn.hyphenate import soft_text
from patgen_nn.hyphenate.soft_html import without_soft_hyphens

MARKDOWN = """\
---
title: levele
---
# levele

[le|ve|le](levele "levele (a") [le|ve|le](<a levele>) [le|ve|le][levele] ![levele](kep(1)levele)
[Levele] [levele][] [al|ma] al|ma[^levele] *al|ma* **l**evele [[levele]] $x levele$ {.levele}
`` a ` levele `` `a
levele` al|ma <kbd>levele</kbd> <!-- levele --> <a title="levele">al|ma</a> \\` al|ma `levele`

~~~levele
levele

levele
~~~

    Levele.

- al|ma

    al|ma

      levele
> ```
> levele
> ```

<script>
levele

levele
</script>

[levele]:
   levele "levele"

[^levele]: al|ma al|ma
"""


def bare(marked):
    return marked.replace("|", "")


def shown(text):
    return text.replace("\xad", "|")


@pytest.fixture
def command(dic):
    def run(*arguments, given=b"", status=0):
        line = ["hyphenate", "--dic", dic, *arguments]
        result = CliRunner().invoke(main, list(map(str, line)), given, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_markdown_stays_intact(saved, hu):
    marked = saved(MARKDOWN)
    assert shown(hu.text(bare(marked))) == marked


def test_indented_sentences_are_prose_unless_the_file_is_markdown(hu, command, write):
    marked = "Al|ma\n\n\tAz al|ma le|ve|le.\n\nal|ma\n\n    levele = 1\n"
    assert shown(hu.text(bare(marked))) == marked
    assert "\tAz alma levele." in command("--text", write("a.md", bare(marked))).stdout


def test_a_word_with_a_spelling_change_stays_whole_in_text(hu, dic):
    assert shown(hu.text("asszonynak (asszony-levele) levele")) == (
        "asszonynak (asszony-levele) le|ve|le"
    )
    assert shown(hu.html("asszonynak")) == "asszony|nak"
    assert Hyphenator(dic=dic, left=4).text("asszonynak") == "asszonynak"


def test_contractions_and_names_with_inner_capitals_stay_whole():
    en, words = Hyphenator("en"), ["haven't", "haven’t", "OpenAI", "PostgreSQL"]
    assert en.words(words) == en.text(" ".join(words)).split() == words
    assert all("-" in en.word(word) for word in ("haven", "openai", "hyphenation's"))


@pytest.mark.parametrize(
    ("options", "marked"),
    [
        ([], "al|ma Le|ve|le NA|TO-ba|ba"),
        (["--min-length", 5], "alma Le|ve|le NATO-baba"),
        (["--skip-capitalised"], "al|ma Levele NATO-ba|ba"),
        (["--skip-acronyms"], "al|ma Le|ve|le NATO-ba|ba"),
    ],
)
def test_limits(options, marked, command):
    for kind in "--text", "--html":
        assert shown(command(kind, *options, given=bare(marked)).stdout) == marked
    assert command(*options, given=bare(marked)).stdout.split() == marked.replace("|", "-").split()


@pytest.mark.parametrize(
    "options", [{}, {"left": 4}, {"min_length": 6}, {"skip_capitalised": True}]
)
def test_a_long_text_breaks_as_its_words_do(options, dic, monkeypatch):
    scraps = [*"aőSİ-.’ ,  ", "le", "Ma", "asszo", "ASSZO", "aSszo", "KŐ", "ba", "nak"]
    text = "".join(random.Random(0).choices(scraps, k=6000))

    def results():
        made = pickle.loads(pickle.dumps(Hyphenator(dic=dic, **options)))
        return made.text(text), made.html(text), made.html(text, respell=True)

    one_by_one = results()
    monkeypatch.setattr(soft_text, "_WORTH_COMPILING", 10)
    assert results() == one_by_one
    assert len(set(one_by_one)) == 3


def test_a_dotless_i_is_the_small_form_of_its_capital(write, monkeypatch):
    tr = Hyphenator(dic=write("hyph_tr.dic", "UTF-8\nı1ş\n1ki\n"))
    words, broken = ["kışık", "KIŞIK", "İKİKİ"], ["kı-şık", "KI-ŞIK", "İKİ-Kİ"]
    assert tr.words(words) == broken
    monkeypatch.setattr("patgen_nn.pipeline.hyphenate.MANY_WORDS", 2)
    assert tr.words(words) == broken


def test_a_page_in_another_language_is_left_with_a_message(command, hu, caplog):
    page = '<html lang="en"><meta charset="utf-8"><p>levele'
    result = command("--html", given=page)
    assert result.stdout == hu.html(page) == page
    assert "marked as 'en', not 'hu'" in result.stderr
    assert "marked as 'en', not 'hu'" in caplog.text
    assert shown(command("--html", "--ignore-language", given=page).stdout).endswith("le|ve|le")


def test_a_renamed_dictionary_is_known_by_its_title(dic, write):
    titled = dic.read_text().replace("\n", "\n% Hungarian hyphenation patterns\n", 1)
    page = "<p lang=en>alma<p lang=hu>alma"
    assert Hyphenator(dic=write("a.dic", titled)).html(page).count("\xad") == 1
    assert Hyphenator(dic=write("b.dic", dic.read_text())).html(page).count("\xad") == 2


@pytest.mark.parametrize(
    ("page", "encoding", "hyphen"),
    [
        ('<meta charset="windows-1250">al|ma', "ascii", "\xad"),
        ('<!-- <meta charset="koi8-r"> --><meta charset="windows-1250">kő|mű', "cp1250", "\xad"),
        ("\ufeff<meta charset=latin2>kő|mű", "utf-8", "\xad"),
        ("\ufeffkő|mű", "utf-16-be", "\xad"),
        ("<meta charset=us-ascii>al|ma", "ascii", "&shy;"),
        ("<!DOCTYPE html>al|ma", "ascii", "&shy;"),
        ('<html xmlns="http://www.w3.org/1999/xhtml">al|ma &levele1;', "ascii", "&#173;"),
        ("<!DOCTYPE html>kő|mű", "utf-8", "\xad"),
    ],
)
def test_a_page_keeps_its_encoding(page, encoding, hyphen, command):
    given = bare(page).encode(encoding)
    softened = command("--html", given=given).stdout_bytes
    assert softened == page.replace("|", hyphen).encode(encoding.replace("ascii", "cp1250"))
    assert command("--html", "--remove", given=softened).stdout_bytes == given


def test_a_page_that_belies_its_declaration(command):
    page = "<meta charset=windows-1250>kőmű"
    assert "but reads as UTF-8" in command("--html", given=page, status=1).stderr
    assert command("--html", "--encoding", "utf-8", given=page).stdout.endswith("kő&shy;mű")


@pytest.mark.parametrize(
    ("selector", "marked"),
    [
        (".plain", "<style>.plain{hyphens:none}</style><p class='a plain'>alma <b>alma<p>al|ma"),
        ("h1, nav > a", "<H1>alma</H1><nav>al|ma <a>alma</a></nav><a>al|ma</a>"),
        ("li:first-child", "<ul><li>alma<li>al|ma</ul>"),
        ("[epub|type~=note]", "<aside epub:type='note'>alma</aside>al|ma"),
        ("#kő", "<p id=kő>alma</p>al|ma"),
        ("p", ""),
    ],
)
def test_skipping_by_selector(selector, marked, command):
    assert shown(command("--html", "--skip", selector, given=bare(marked)).stdout) == marked


def test_a_wrong_selector_is_named(hu):
    with pytest.raises(InputError, match="'p >' is not a CSS selector"):
        hu.html("alma", skip="p >")


def test_respelling_is_done_once_and_can_be_undone(hu):
    page = "<!DOCTYPE html><head><title>asszony</title></head><p>asszony ASSZONYNAK"
    respelt = hu.html(page, respell=True)
    head, body = respelt.split("</style></head>")
    assert '"z-"' in head and '"Z-"' in head
    assert shown(body) == (
        '<p><span class="respell">as<span class="respell-7a"></span>szony '
        'AS<span class="respell-5a"></span>SZONY|NAK</span>'
    )
    assert hu.html(respelt, respell=True) == hu.html(respelt) == respelt
    assert hu.html("<!DOCTYPE html>asszony", respell=True).startswith("<!DOCTYPE html><style")
    assert "style" not in hu.html("<p>alma", respell=True)
    scraps = [*"<>&; \n", "asszony", "as", "szonynak", "<b>", "</b>", "<code>", "</head>", "<!--"]
    rng = random.Random(0)
    for text in [page, *("".join(rng.choices(scraps, k=9)) for _ in range(2000))]:
        assert without_soft_hyphens(hu.html(text, respell=True)) == text


def test_a_change_that_css_cannot_show_is_no_break(write):
    de = Hyphenator(dic=write("hyph_de.dic", "UTF-8\nc1k/k=k,1,2\n1d\n"))
    assert shown(de.html("zuckerdose", respell=True)) == "zucker|dose"


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["ch.txt"], "ch.txt: a file, not a word; --text reads it"),
        (["ch.HTML"], "--html reads it"),
        (["ch.notes"], "--text reads it"),
        (["--text", "ch.docx"], "ch.docx: not a file for --text; --document FILE --out NEW"),
        (["--html", "ch.epub"], "--document FILE --out NEW reads it"),
        (["--text", "ch.notes"], "ch.notes: not text; if it is DOCX, ODT or EPUB, --document"),
        (["--text", "ch.rtf"], "save it as DOCX or ODT"),
        (["--document", "ch.md", "--out", "new.md"], "--text reads it"),
        (["--document", "ch.notes", "--out", "new"], "it takes DOCX, ODT and EPUB"),
        (["--document", "ch.docx", "--out", "new.pdf"], "the result is a .docx file too"),
        (["--document", "ch.docx", "--out", "new.docx", "--respell"], "only HTML and EPUB"),
    ],
)
def test_a_file_for_another_option(arguments, advice, command, write, monkeypatch):
    monkeypatch.chdir(write("ch.notes", b"PK\3\4").parent)
    assert advice in command(*arguments, status=1).stderr


@pytest.mark.parametrize(
    "line", ["--respell alma", "--text --skip p", "--document a.odt", "--remove", "--out a alma"]
)
def test_options_that_would_do_nothing_are_refused(line, command):
    command(*line.split(), status=2)


def test_text_can_go_to_a_file_but_not_over_its_input(command, write, tmp_path):
    source, out = write("a.txt", "alma"), tmp_path / "b.txt"
    command("--text", source, "--out", out)
    assert shown(out.read_text()) == "al|ma"
    assert command("--text", "--remove", out).stdout == "alma"
    assert "is an input" in command("--text", source, "--out", source, status=1).stderr
