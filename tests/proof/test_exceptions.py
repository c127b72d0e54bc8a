"""The exception lists as files. tests/programs/test_book.py runs them in TeX and LibreOffice."""

import pytest

from patgen_nn.pipeline.exceptions import exceptions
from patgen_nn.proof import exception_files


@pytest.fixture
def listing(toy, write):
    stock = write("stock.dic", "UTF-8\n1to\n1sz\n")
    book = write("book.txt", "Motor, Balaton, BALATON, asszonok, sátor, kolomb, ászt.")
    record = write("record.txt", "sá-tor\nasz-tal\nkolomb\n")
    return lambda to: exceptions(book, to, None, toy, corrections=record, stock=stock)


def test_tex_gets_plain_breaks_and_the_corrections_of_the_books_words(listing):
    found = listing("tex")
    assert found.words == ["asszo-nok", "ba-la-ton", "kolomb", "sá-tor"]
    assert "\\hyphenation{\n" + "\n".join(found.words) + "\n}" in found.content.decode()


def test_libreoffice_gets_spelling_changes_and_each_spelling(listing):
    assert listing("libreoffice").content.decode().splitlines() == [
        *("OOoUserDict1", "lang: xx-XX", "type: positive", "---"),
        *("as[z]szo=nok", "ba=la=ton", "Ba=la=ton", "BA=LA=TON", "kolomb=", "sá=tor"),
    ]


def test_indesign_gets_tildes(listing):
    words = listing("indesign").content.decode("utf-8-sig").split()
    assert words == ["asszo~nok", "ba~la~ton", "Ba~la~ton", "BA~LA~TON", "~kolomb", "sá~tor"]


def test_a_full_list_keeps_corrections_and_then_frequent_words(listing, monkeypatch):
    targets = exception_files.TARGETS
    monkeypatch.setitem(targets, "tex", targets["tex"]._replace(most=3))
    found = listing("tex")
    assert found.words == ["ba-la-ton", "kolomb", "sá-tor"]
    assert "the 1 rarest are left out" in found.notes[0]


def test_without_tex_every_word_with_a_seam_is_listed(cli, write, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    said = cli("exceptions", write("book.txt", "vasút kalap"), "--to", "tex")
    assert "\\hyphenation{\nvas-út\n}" in said and "--stock" in said
