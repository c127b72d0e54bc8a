"""The steps of docs/book.md: the review page in Chromium, and the result in Writer and pdfLaTeX."""

import json
import os
import shutil
import zipfile
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from patgen_nn import Hyphenator, check
from patgen_nn.export.release import release_dic
from patgen_nn.induction.syllable_rule import rule_patterns
from patgen_nn.language.settings_file import named_language
from patgen_nn.pipeline.exceptions import exceptions

SCOPE = " --shared" if os.geteuid() == 0 else ""
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
# What ticking the dictionary under Writing Aids stores.
TICKED = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Linguistic/General/DictionaryList">
<prop oor:name="ActiveDictionaries"><value><it>book.dic</it></value></prop></item></oor:items>"""


def write_docx(path, paragraphs, millimetres):
    """Each paragraph in a column of its own width, with automatic hyphenation."""
    font = '<w:rFonts w:ascii="DejaVu Sans Mono" w:hAnsi="DejaVu Sans Mono"/><w:sz w:val="20"/>'
    body = "".join(
        f'<w:p><w:pPr><w:ind w:right="{round((170 - width) * 56.7)}"/></w:pPr><w:r><w:rPr>{font}'
        f'<w:lang w:val="hu-HU"/></w:rPr><w:t>{text}</w:t></w:r></w:p>'
        for text, width in zip(paragraphs, millimetres, strict=True)
    )
    page = '<w:pgSz w:w="11906" w:h="16838"/><w:pgMar w:left="1134" w:right="1134"/>'
    link = f'<Relationships xmlns="{PACKAGE}/relationships"><Relationship Id="a" Type="{RELATION}/'
    kind = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"
    parts = {
        "[Content_Types].xml": f'<Types xmlns="{PACKAGE}/content-types">'
        f'<Override PartName="/word/document.xml" ContentType="{kind}"/></Types>',
        "_rels/.rels": f'{link}officeDocument" Target="word/document.xml"/></Relationships>',
        "word/_rels/document.xml.rels": f'{link}settings" Target="settings.xml"/></Relationships>',
        "word/settings.xml": f'<w:settings xmlns:w="{WORD}"><w:autoHyphenation/></w:settings>',
        "word/document.xml": f'<w:document xmlns:w="{WORD}"><w:body>{body}'
        f"<w:sectPr>{page}</w:sectPr></w:body></w:document>",
    }
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)


def write_line_ends(path, cuts):
    """For "szem|üveg", a line with room for the letters before the bar and a hyphen."""
    lead = "ez itt az "
    widths = [2.124 * (len(lead) + cut.index("|") + 1.5) for cut in cuts]
    write_docx(path, [lead + cut.replace("|", "") for cut in cuts], widths)


@pytest.fixture(scope="module")
def by_syllables():
    """A dictionary that knows no compound, so that its faults stay whatever is released."""
    language = named_language("hu")
    return release_dic(rule_patterns(language), language)


@pytest.fixture
def desk(tmp_path, monkeypatch, by_syllables):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("UserInstallation", (tmp_path / "profile").as_uri())
    monkeypatch.setenv("UNO_SHARED_PACKAGES_CACHE", (tmp_path / "shared").as_uri())
    Path("hyph_hu.dic").write_bytes(by_syllables)


@pytest.fixture(scope="module")
def browser(require, tmp_path_factory):
    require("chromium", "chromedriver")
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for option in "headless", "no-sandbox", "disable-background-networking", "window-size=1200,900":
        options.add_argument(f"--{option}")
    options.add_argument(f"--user-data-dir={tmp_path_factory.mktemp('chromium')}")
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        yield driver


class Page:
    def __init__(self, browser, path, downloads):
        self.browser, self._saved = browser, downloads / "reviewed.txt"
        allowed = {"behavior": "allow", "downloadPath": str(downloads)}
        browser.execute_cdp_cmd("Browser.setDownloadBehavior", allowed)
        browser.get(path.absolute().as_uri())

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def click(self, word, selector):
        target = self.find(f"[data-word={word}] {selector}")
        self.browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", target)
        target.click()

    def press(self, *keys, held=None):
        chain = ActionChains(self.browser)
        chain = (
            chain.key_down(held).send_keys(*keys).key_up(held) if held else chain.send_keys(*keys)
        )
        chain.perform()

    def state(self, word):
        return self.find(f"[data-word={word}]").get_attribute("aria-label")

    def shown(self):
        cards = self.browser.find_elements("css selector", ".card:not([hidden])")
        return [card.get_attribute("data-word") for card in cards]

    def saved(self):
        WebDriverWait(self.browser, 60, 0.05).until(lambda _: self._saved.exists())
        assert not self.browser.get_log("browser")
        return [line for line in self._saved.read_text().splitlines() if line[0] != "#"]


@pytest.fixture(scope="module")
def review(tmp_path_factory, by_syllables):
    folder = tmp_path_factory.mktemp("review")
    (folder / "hyph_hu.dic").write_bytes(by_syllables)
    hostile = "</script><img src=x onerror=document.title=1>"
    counts = {"Szemüveg": 64, "kisszoba": 16, "szemüveget": 4}
    text = f"{hostile} vasút " + "".join(f"{word} " * count for word, count in counts.items())
    (folder / "<b>.txt").write_text(text)
    check(folder / "<b>.txt", dic=folder / "hyph_hu.dic", html=folder / "review.html")
    return folder / "review.html"


@pytest.fixture
def page(browser, review, tmp_path):
    yield Page(browser, review, tmp_path)
    browser.execute_script("localStorage.clear()")


def test_the_books_text_stays_text_and_nothing_is_loaded(page):
    assert page.shown() == ["szemüveg", "kisszoba", "szemüveget", "vasút"]
    assert page.browser.title == "Breaks to review: <b>.txt"
    assert "</script><img src=x" in page.find("[data-word=vasút] .context").text
    assert page.browser.execute_script("return performance.getEntriesByType('resource')") == []
    assert not page.find("#save").is_enabled()


def test_by_keyboard(page):
    page.press(Keys.ARROW_RIGHT * 2, held=Keys.SHIFT)
    assert page.state("szemüveg") == "szemü-veg, changed"
    page.press("uu")
    assert page.state("szemüveg") == "sze-mü-veg, likely wrong"
    page.press("a", held=Keys.SHIFT)
    assert page.state("szemüveget") == "szem-üve-get, accepted"
    page.press(Keys.SPACE)
    assert page.state("kisszoba") == "kis-szo-ba, accepted"
    page.press(Keys.SPACE)
    assert page.state("kisszoba") == "kisz-szo-ba, kept"
    page.press(Keys.SPACE, Keys.ARROW_LEFT * 9, Keys.SPACE)
    assert page.state("kisszoba") == "ki-sszo-ba, changed"
    page.press("n", "/", "VASU")
    assert page.shown() == ["vasút"]
    page.press(Keys.ENTER, Keys.ENTER, "s")
    assert page.saved() == ["szem-üveg", "kisszoba", "szem-üve-get", "vas-út"]


def test_by_mouse_and_after_a_reload(page):
    page.click("vasút", "[data-gap='3']")
    assert page.state("vasút") == "vas-út, accepted"
    page.click("szemüveg", ".keep")
    page.click("szemüveg", "[data-action=forms]")
    assert page.state("szemüveget") == "sze-mü-ve-get, kept"
    page.click("szemüveg", "[data-action=clear]")
    page.browser.refresh()
    page.find("[data-filter=open]").click()
    assert page.shown() == ["szemüveg", "kisszoba"]
    page.find("#accept-likely").click()
    assert page.find("#tally").text == "4 of 4 decided"
    page.find("#save").click()
    assert page.saved() == ["szem-üveg", "kis-szo-ba", "sze-mü-ve-get", "vas-út"]


def test_from_a_manuscript_to_a_pdf_with_the_corrected_breaks(
    desk, browser, tmp_path, require, run, pdf_words
):
    require("soffice", "unopkg")
    write_line_ends("book.docx", ["szem|üveg", "kiss|zoba", "rend|őrség", "ass|zony"])

    def printed():
        run(f"patgen-nn install libreoffice --dic hyph_hu.dic{SCOPE}")
        run("soffice --headless --convert-to pdf book.docx")
        return pdf_words("book.pdf")[3::4]

    def judged(status):
        return json.loads(run("patgen-nn check book.pdf --dic hyph_hu.dic --json", status=status))

    assert printed() == ["sze-müveg", "kisz-szoba", "ren-dőrség", "asz-szony"]
    faults = {(*word["printed"], *word["pages"]) for word in judged(1)["words"]}
    assert faults == {("sze-müveg", 1), ("kisz-szoba", 1), ("ren-dőrség", 1)}

    run("patgen-nn check book.docx --dic hyph_hu.dic --html review.html", status=1)
    page = Page(browser, Path("review.html"), tmp_path)
    page.click("szemüveg", ".accept")
    page.click("rendőrség", "[data-gap='4']")
    page.click("kisszoba", ".context")
    page.press("as")
    assert sorted(page.saved()) == ["kis-szo-ba", "rend-őr-ség", "szem-üveg"]
    run(page.find("#command").text)

    assert printed() == ["szem-üveg", "kis-szoba", "rend-őrség", "asz-szony"]
    after = judged(0)
    assert (after["words"], after["line_ends"]) == ([], 4)


def test_writer_with_stock_patterns_obeys_the_user_dictionary(desk, require, run, pdf_words):
    require("soffice")
    write_line_ends("book.docx", ["Kal|apos", "ASS|ZONYOK", "kiss|zoba", "leve|gőben"])
    Path("book.txt").write_text("kal-apos\nasz-szonyok\nlevegőben\n")
    wordbook = "profile/user/wordbook/book.dic"
    run(
        "patgen-nn exceptions book.docx --to libreoffice --dic hyph_hu.dic "
        f"--corrections book.txt --out {wordbook}"
    )
    Path("profile/user/registrymodifications.xcu").write_text(TICKED)
    run("soffice --headless --convert-to pdf book.docx")
    assert pdf_words("book.pdf")[3::4] == ["Kal-apos", "ASZ-SZONYOK", "kisz-szoba", "levegőben"]


def test_pdflatex_with_stock_patterns_prints_our_plain_breaks(
    desk, require, run, doc_blocks, words, plainly, pdf_words
):
    require("pdflatex")
    words = [*words, "Kalapos", "levegőben"]
    narrow = r"\pagestyle{empty}\hsize=1sp \parindent=0pt \pretolerance=-1 \hyphenpenalty=-10000 "
    narrow += r"\doublehyphendemerits=0 \finalhyphendemerits=0 \hfuzz=\maxdimen \hbadness=10000 "
    body = narrow + "\n".join(rf"\noindent\hskip0pt {word}\par" for word in words)
    preamble = doc_blocks("check.md", "Exceptions")["latex"].partition(r"\begin{document}")[0]
    Path("book.tex").write_text(rf"{preamble}\begin{{document}}{body}\end{{document}}")
    Path("words.txt").write_text(" ".join([*words, "Timișoara"]))
    Path("book.txt").write_text("kal-apos\nlevegőben\nti-mi-șoa-ra\n")
    found = exceptions("words.txt", "tex", "exceptions.tex", corrections="book.txt")
    assert 3 < len(found.words) < len(words) / 5
    run("pdflatex book.tex")
    ours = Hyphenator("hu", corrections="book.txt")
    assert pdf_words("book.pdf") == [plainly(word, ours) for word in words]
