import random
import subprocess
import unicodedata

import pytest

from patgen_nn.core.errors import InputError
from patgen_nn.documents import running_text as documents
from patgen_nn.lists.word_list import read_words
from patgen_nn.pipeline.words import count_words

TEXT = "Az idős asz-\nszony kő-\nműves; az ASSZONY\n"
COUNTS = {"az": 2, "asszony": 2, "idős": 1, "kőműves": 1}
PAGE = "<p>Az <b>id</b>ős asz-<br/>\nszony kő&shy;műves;</p><p>az&nbsp;ASSZONY</p>"


def counts(path, **options):
    return dict(count_words([path], **options).counts)


@pytest.mark.parametrize(
    "saved",
    [
        TEXT,
        "\ufeff" + TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        TEXT.replace("\n", "  \n    "),
        TEXT.replace("-\n", "\xad\n"),
        TEXT.replace("-\n", "-\n\n12\n\f"),
        unicodedata.normalize("NFD", TEXT),
        TEXT + "https://example.org/alma anna@example.org =1+1 1848",
    ],
)
def test_plain_text_as_people_save_it(saved, write, toy):
    assert counts(write("a.txt", saved), lang=toy) == COUNTS


def test_a_word_is_whole_wherever_a_chunk_ends(write, monkeypatch, toy):
    text, page = write("a.txt", TEXT.replace("\n", "\r\n")), write("a.html", " " * 2048 + PAGE)
    xml = write("a.xml", f"<a>{PAGE}</a>".replace("&shy;", "").replace("&nbsp;", " "))
    for size in range(1, 12):
        monkeypatch.setattr(documents, "_CHUNK", size)
        assert [counts(path, lang=toy) for path in (text, page, xml)] == [COUNTS] * 3


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Kelet-\nEurópa", {"kelet", "európa"}),
        ("MÁV-\nval", {"máv", "val"}),
        ("ki-be ki-\nbe", {"ki", "be"}),
        ("kulcs-\ncsomó", {"kulcscsomó"}),
        ("hosz-\nszú", {"hosszú"}),
        ("alma -\nkörte", {"alma", "körte"}),
        ("alma-\n\nkörte", {"alma", "körte"}),
    ],
)
def test_a_split_is_judged_by_its_words(text, words, write):
    assert set(counts(write("a.txt", text))) == words


def test_html_is_read_in_the_encoding_it_declares(write, toy):
    page = f'<meta charset="iso-8859-2"><script>var kód</script><style>p{{}}</style>{PAGE}'
    assert counts(write("a.html", page, "iso8859-2"), lang=toy) == COUNTS


def test_text_in_another_encoding_needs_its_option(write, toy):
    path = write("a.txt", "\n" + TEXT, "cp1250")
    with pytest.raises(InputError, match=r"a.txt:2: .*--encoding"):
        counts(path)
    assert counts(path, encoding="cp1250", lang=toy) == COUNTS


@pytest.mark.parametrize("kind", ["odt", "docx:MS Word 2007 XML", "epub", "pdf"])
def test_documents_that_libreoffice_writes(kind, write, tmp_path, require, toy, tmp_path_factory):
    require("soffice")
    page = write("a.html", f'<html><meta charset="utf-8"><body>{PAGE}</body></html>')
    profile = f"-env:UserInstallation={(tmp_path_factory.getbasetemp() / 'writer').as_uri()}"
    command = ["soffice", "--headless", profile, "--infilter=HTML (StarWriter)", "--convert-to"]
    subprocess.run([*command, kind, page], cwd=tmp_path, check=True, capture_output=True)
    found = counts(page.with_suffix("." + kind.partition(":")[0]), lang=toy)
    found.pop("section", None)  # an EPUB's table of contents
    assert found == COUNTS


def test_word_runs_are_joined_and_deleted_text_is_left_out(pack):
    body = "<p><r><t>al</t></r><del><r><t>x</t></r></del><r><rPr><b/></rPr><t>ma</t><tab/></r></p>"
    parts = {"word/document.xml": body, "word/footnotes.xml": "<p><t>fa</t></p>"}
    assert counts(pack("a.docx", parts)) == {"alma": 1, "fa": 1}


def test_a_mark_inside_a_word_leaves_it_whole(pack):
    comment = "<commentRangeEnd/><r><rPr/><commentReference/></r>"
    docx = pack("a.docx", {"word/document.xml": f"<p><r><t>al</t></r>{comment}<t>ma</t></p>"})
    marks = "a<alphabetical-index-mark/>l<toc-mark-start/>m<annotation><p>x</p></annotation>a"
    odt = pack("a.odt", {"content.xml": f"<p>{marks}</p>"})
    assert counts(docx) == counts(odt) == {"alma": 1}


def test_no_entity_is_resolved(write):
    other = write("other.txt", "titok")
    entities = f'<!ENTITY in "belső"><!ENTITY out SYSTEM "{other.as_uri()}">'
    assert counts(write("a.xml", f"<!DOCTYPE a [{entities}]><a>alma &in; &out;</a>")) == {"alma": 1}


def test_an_archive_that_unpacks_too_large_is_refused(pack, monkeypatch):
    monkeypatch.setattr(documents, "MAX_UNPACKED_BYTES", 1 << 20)
    with pytest.raises(InputError, match="limit of 1 MiB"):
        counts(pack("a.odt", {"content.xml": f"<a>{' ' * (1 << 20)}</a>"}))


def test_endless_words_are_left_out(write):
    assert counts(write("a.txt", "x" * 3_000_000 + " alma")) == {"alma": 1}


@pytest.mark.parametrize("ending", ["txt", "html", "xml", "odt", "docx", "epub", "pdf"])
def test_damaged_files_give_words_or_a_clean_error(ending, pack, write):
    xml = f"<a><p>{TEXT}</p></a>".replace("-\n", "")
    whole = pack("a.zip", dict.fromkeys(["content.xml", "word/document.xml", "a.xhtml"], xml))
    source = whole.read_bytes() if ending in ("odt", "docx", "epub") else xml.encode()
    rng, refused = random.Random(0), 0
    for _ in range(200):
        data = bytearray(source[: rng.choice([None, None, rng.randrange(len(source))])])
        for _ in range(len(data) and 3):
            data[rng.randrange(len(data))] = rng.randrange(256)
        try:
            assert counts(write(f"b.{ending}", bytes(data)), lang="none")
        except InputError as error:
            assert str(error.path).endswith(ending)
            refused += 1
    assert refused


def test_the_list_is_one_that_other_commands_read(write, cli, tmp_path, toy):
    source, out = write("a.txt", TEXT + "<script> =SUM(A1)"), tmp_path / "list.tsv"
    cli("words", source, source, "--out", out, "--min-count", 3, "--lang", toy)
    listed = read_words(out)
    assert (listed.words, listed.counts) == (["asszony", "az"], [4, 4])
    assert "is an input" in cli("words", source, "--out", source, status=1)


def test_a_language_without_settings_is_named(write, caplog):
    assert count_words([write("a.txt", "asz-\nszony")], "hungarian").counts == [("aszszony", 1)]
    assert "'hungarian' has no settings" in caplog.text


def test_a_dotless_i_is_the_small_form_of_its_capital(write):
    path = write("a.txt", "IŞIK Işık ışık İZ I\u0307z iz")
    assert counts(path, lang="tr") == {"ışık": 3, "iz": 3}
    assert counts(write("b.txt", "Ida ida"), lang="de") == {"ida": 2}
