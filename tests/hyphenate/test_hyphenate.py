import random
import subprocess
import sys
import unicodedata

import pytest
from click.testing import CliRunner

from patgen_nn.commands import main
from patgen_nn.pipeline.hyphenate import Hyphenator


def decomposed(text):
    return unicodedata.normalize("NFD", text)


@pytest.mark.parametrize(
    ("word", "shown"),
    [
        ("asszony", "asz-szony"),
        ("Asszony", "Asz-szony"),
        ("ASSZONY", "ASZ-SZONY"),
        ("„asszony!”", "„asz-szony!”"),
        (decomposed("kőműves"), decomposed("kő-mű-ves")),
        ("ﬁnom", "ﬁ-nom"),
        ("maﬃa", "maﬃa"),  # the break would fall inside the ligature
        ("İzmiri", "İz-mi-ri"),
        ("MÁV-val", "MÁV-val"),
        ("alma‑körte", "al-ma‑kör-te"),
        ("d’Artanan", "d’Ar-ta-nan"),
        ("1848-ban", "1848-ban"),
        ("ba" * 101, "ba" * 101),
    ],
)
def test_words_as_people_write_them(word, shown, hu):
    assert hu.word(word) == shown


def test_a_long_list_breaks_as_its_words_do(hu, monkeypatch):
    monkeypatch.setattr("patgen_nn.pipeline.hyphenate.MANY_WORDS", 700)
    scraps = [*"aAőŐsSz-.’1İﬁΣ\u0301\udc80 ", *["le", "Ma", "asszo", "ASSZO", "aSszo", "KŐ"] * 6]
    rng = random.Random(0)
    words = ["".join(rng.choices(scraps, k=rng.randint(0, 5))) for _ in range(3000)]
    for hyphen in "-", "", "&shy;":
        assert hu.words(words, hyphen) == [hu.word(word, hyphen) for word in words]
    assert hu.words(["alma\nkörte", "ba" * 101]) == ["al-ma\nkör-te", "ba" * 101]


def test_margins_can_be_widened(dic):
    assert Hyphenator(dic=dic, left=3, right=3).word("hatalmasa") == "hatal-masa"


@pytest.mark.parametrize(
    "marked",
    [
        "Az asszony le|ve|le,\r\n\tLE|VE|LE (le|ve|le).",
        "al|ma/kör|te al|ma-kör|te",
        "https://pelda.hu/levele www.levele.hu levele@pelda.hu /usr/levele levele.txt",
        "levele_neve leveleNeve levele() \\levele @levele `levele` al|ma",
        "```\nlevele\n```\nle|ve|le <table title='levele'> &hellip; {{ levele }}",
    ],
)
def test_text(marked, hu):
    assert hu.text(marked.replace("|", "")) == marked.replace("|", "\xad")


def test_the_authors_soft_hyphens_are_the_words_only_ones(hu):
    assert hu.text("leve\xadle alma") == "leve\xadle al\xadma"
    assert hu.html("leve&shy;le leve\xadle alma") == "leve&shy;le leve\xadle al\xadma"


@pytest.mark.parametrize(
    "marked",
    [
        "<!DOCTYPE html><TITLE>levele</TITLE><P CLASS=levele>le|ve|le<br>asszony",
        "<a title='a > levele' href=\"levele\">le|ve|le</a><!-- > levele -->al|ma",
        "<script>if (a<b) levele('</p>')</script><style>levele{}</style>al|ma",
        "<pre><b>levele</b><pre></pre>levele</pre>al|ma<code>levele</code>al|ma",
        "<svg><title/><text>levele</text></svg>al|ma<svg/>al|ma",
        "<b>L</b>e|ve|le <i>le</i>|ve|le",
        "k&#337;|m&#x171;|ves k&ouml;r|te&nbsp;al|ma &amp; al|ma&copy 1 < al|ma",
        "<p style='hyphens: none'>levele<p>le|ve|le",
        "<html lang=hu-HU>al|ma<q lang=en>table <i lang=hu>al|ma</i> table</q> al|ma",
        "<html lang=en><p>table<p lang=hu>al|ma<p>table",
        "<html lang=en>alma",
        "<meta http-equiv=Content-Language content=en><p>alma<p lang=HU>al|ma",
        "<ul><li lang=en><p>table<li>al|ma</ul><p lang=en>table<div>al|ma</div>",
        "al|ma <a href='levele",
        "al|ma <?php echo $a > levele ?> al|ma",
    ],
)
def test_html(marked, hu):
    assert hu.html(marked.replace("|", "")) == marked.replace("|", "\xad")


def test_removing_the_soft_hyphens_gives_back_any_input(hu):
    scraps = [*"<>&;#\"'=/ \n`-İﬁß\u0301\0", "levele", "ASSZONY", "<b>", "</b>", "<code>", "<!--"]
    scraps += ["&ouml;", "&#0;", "&#x110000;", "&amp", "<script", "<![CDATA[", " lang=hu", "{{"]
    rng, added = random.Random(0), 0
    for _ in range(3000):
        text = "".join(rng.choices(scraps, k=rng.randint(0, 20)))
        for softened in (hu.text(text), hu.html(text)):
            assert softened.replace("\xad", "") == text
            added += "\xad" in softened
    assert added > 500


def command(dic, *arguments, given=b""):
    return CliRunner().invoke(main, ["hyphenate", "--dic", str(dic), *arguments], given)


def test_the_command_prints_a_line_for_each_word(dic):
    assert command(dic, "asszony", "ő").output == "asz-szony\nő\n"
    assert command(dic, given="\ufeffalma körte\r\n\r\n".encode()).output == "al-ma\nkör-te\n"


@pytest.mark.parametrize("encoding", ["utf-8", "iso8859-2"])
@pytest.mark.parametrize("kind", ["--text", "--html"])
def test_the_command_keeps_every_other_byte(kind, encoding, dic, tmp_path):
    (tmp_path / "in").write_bytes("kőmű\r\n<b>".encode(encoding))
    result = command(dic, kind, "--encoding", encoding, str(tmp_path / "in"))
    assert result.stdout_bytes == "kő\xadmű\r\n<b>".encode(encoding)


def test_the_commands_errors(dic, tmp_path):
    assert "standard input:2: not utf-8 text" in command(dic, given=b"a\n\xf5").stderr
    assert "not in the locale's encoding" in command(dic, "k\udcf5").stderr
    assert "No such file" in command(dic, "--html", str(tmp_path / "missing")).stderr
    assert "no soft hyphen" in command(dic, "--text", "--encoding", "ascii", given=b"alma").stderr


def test_the_command_imports_nothing_heavy(dic):
    script = "import sys; from patgen_nn.commands import main; main(standalone_mode=False)"
    arguments = [f"{script}; print(*sys.modules)", "hyphenate", "--dic", dic, "alma"]
    printed = subprocess.check_output([sys.executable, "-c", *arguments], text=True).split()
    assert printed[0] == "al-ma"
    assert {"tensorflow", "numba", "numpy", "lxml", "regex"}.isdisjoint(printed)
