"""The steps of docs/documents.md, in Writer and in Chromium."""

import shutil
import zipfile
from base64 import b64decode
from pathlib import Path

import pytest
from lxml import etree
from selenium import webdriver

from patgen_nn import Hyphenator

KINDS = ("docx", "odt")


@pytest.fixture(scope="module")
def folder(tmp_path_factory, require, run):
    """One manuscript in each format: as Writer saves it, with soft hyphens, and without again."""
    require("soffice")
    made = tmp_path_factory.mktemp("documents")
    shutil.copy(Path(__file__).with_name("manuscript.fodt"), made)
    for kind in (*KINDS, "epub"):
        convert(run, made, kind, "manuscript.fodt")
        source, soft, back = (
            made / f"{name}.{kind}" for name in ("manuscript", kind, f"no-{kind}")
        )
        respell = ["--respell"] * (kind == "epub")
        run(["patgen-nn", "hyphenate", "--document", source, "--out", soft, *respell])
        run(["patgen-nn", "hyphenate", "--document", soft, "--out", back, "--remove"])
    return made


def convert(run, folder, kind, *names):
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    run(["soffice", "--headless", profile, "--convert-to", kind, *names], folder)


def canonical(path):
    with zipfile.ZipFile(path) as file:
        parts = {name: file.read(name) for name in file.namelist()}
    for name in "content.xml", "word/document.xml", "word/footnotes.xml":
        if name in parts:
            parts[name] = etree.tostring(etree.fromstring(parts[name]), method="c14n")
    return parts


@pytest.mark.parametrize("kind", [*KINDS, "epub"])
def test_taking_the_soft_hyphens_out_gives_back_the_document(kind, folder):
    original = canonical(folder / f"manuscript.{kind}")
    assert canonical(folder / f"no-{kind}.{kind}") == original
    assert canonical(folder / f"{kind}.{kind}") != original


def test_writer_breaks_at_them_and_misprints_nothing(folder, run, pdf_words):
    # What we must never write: Writer 7.4 prints it as azs-szonynak.
    source = (folder / "manuscript.fodt").read_text()
    (folder / "careless.fodt").write_text(source.replace("asszonynak", "asszony\xadnak"))
    convert(run, folder, "pdf", "docx.docx", "odt.odt", "careless.fodt")
    for kind in KINDS:
        printed = " ".join(pdf_words(folder / f"{kind}.pdf")).replace("\xad", "")
        assert printed.startswith("egy szem-üveg egy literal egy asz-szony"), printed
    assert "asz-szony" not in " ".join(pdf_words(folder / "careless.pdf"))


def test_writer_finds_styles_notes_fields_and_changes_as_they_were(folder, run):
    for kind in KINDS:
        shutil.copy(folder / f"manuscript.{kind}", folder / f"old-{kind}.{kind}")
    names = [f"{age}{kind}.{kind}" for kind in KINDS for age in ("", "old-")]
    convert(run, folder, "fodt", *names)
    for kind in KINDS:
        new, old = (body(folder / f"{age}{kind}.fodt") for age in ("", "old-"))
        assert new.replace("|", "") == old
        for text in "jegy|zet", "be|tol|dott", ">kihúzott<", ">megjegyzés<", ">szerződéstervezet<":
            assert text in new


def body(path):
    """Writer numbers the changes by their addresses in memory."""
    found = etree.parse(path).find("{*}body")
    for element in found.iter():
        for name in [name for name in element.attrib if name.endswith("id")]:
            del element.attrib[name]
    return etree.tostring(found, encoding="unicode").replace("\xad", "|")


@pytest.fixture(scope="module")
def printed(require, tmp_path_factory, pdf_words):
    """The words of a page as Chromium prints it."""
    require("chromium", "chromedriver")
    options, made = webdriver.ChromeOptions(), tmp_path_factory.mktemp("chromium")
    options.binary_location = shutil.which("chromium")
    for option in "--headless", "--no-sandbox", "--disable-background-networking":
        options.add_argument(option)
    options.add_argument(f"--user-data-dir={made / 'profile'}")
    with webdriver.Chrome(
        options, webdriver.ChromeService(shutil.which("chromedriver"))
    ) as browser:

        def words(page):
            browser.get(page.as_uri())
            (made / "page.pdf").write_bytes(b64decode(browser.print_page()))
            return [word.replace("\xad", "") for word in pdf_words(made / "page.pdf")]

        yield words


def test_chromium_respells_at_a_lines_end_and_nowhere_else(printed, run, write, words, doc_blocks):
    hungarian, respelt = Hyphenator("hu"), [*words[-60:], "ASSZONNYAL", "Asszony"]
    text = "<p style='width: 9.5ch; text-align: justify'>idős asszony<p>idős asszony"
    text += "<p style='display: flex; gap: 3em'>vissza"
    text += "".join(f"<p style='width: 0'>{word}" for word in respelt)
    style = "<style>p { font: 10px DejaVu Sans Mono; margin: 0 } span { display: block }</style>"
    page = write("page.html", f"<html lang=hu><meta charset=utf-8>{style}{text}")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(page.parent)
        run(doc_blocks("documents.md", "Spelling changes in a browser")["sh"])
    soft = page.with_name("respelt.html")
    in_lines = ["idős", "asz-szony", "idős", "asszony", "vissza"]
    assert printed(soft) == in_lines + hungarian.words(respelt)

    # A site that drops the style, like a browser that cannot follow it, misprints nothing.
    start, _, rest = soft.read_text().replace(style, "").partition("<style")
    unstyled = write("unstyled.html", start + rest.partition("</style>")[2])
    assert printed(unstyled)[-3:] == ["asszony", "ASSZONNYAL", "Asszony"]


def test_chromium_shows_a_page_in_its_own_encoding(printed, run, write, tmp_path):
    page = write("a.html", "<meta charset=windows-1250><p style='width: 0'>alma<p>alma")
    run(["patgen-nn", "hyphenate", "--html", page, "--out", tmp_path / "soft.html"])
    assert printed(tmp_path / "soft.html") == ["al-ma", "alma"]


def test_chromium_respells_in_a_page_of_the_epub(folder, printed, tmp_path):
    with zipfile.ZipFile(folder / "epub.epub") as book:
        name = next(name for name in book.namelist() if "section" in name)
        page = book.read(name).replace(b"<body", b'<body style="width: 0"')
    (tmp_path / "page.xhtml").write_bytes(page)
    assert "asz-szony-nak" in printed(tmp_path / "page.xhtml")
