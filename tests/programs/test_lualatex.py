"""The LuaLaTeX package of docs/lualatex.md: seams, written hyphens, apostrophes and its names."""

import re
import shutil
from itertools import pairwise

import pytest

from patgen_nn import Hyphenator
from patgen_nn.export.luatex import addon_files
from patgen_nn.language.edition import Edition
from patgen_nn.patterns.exportable import ExportablePatterns
from patgen_nn.patterns.pattern_set import PatternSet

# \shown{text} logs each break of a paragraph as its text and penalty: szem<-25>üveg.
SHOWN = r"""
\directlua{
  function shown(head)
    local parts = {}
    for item, id in node.traverse(head) do
      if id == node.id("glyph") then
        table.insert(parts, utf8.char(item.char))
      elseif id == node.id("disc") then
        table.insert(parts, "<" .. shown(item.pre) .. item.penalty .. ">" .. shown(item.post))
      elseif id == node.id("glue") then
        table.insert(parts, " ")
      end
    end
    return table.concat(parts)
  end}
\font\bare="[lmroman10-regular]:mode=base;-liga;-kern"
\newcommand\shown[1]{\setbox0\hbox{\bare #1}\directlua{
  local file = io.open("shown.txt", "a")
  file:write(shown(tex.box[0].head), string.char(10))
  file:close()}}
"""


@pytest.fixture(scope="module")
def hungarian(tmp_path_factory, require, run):
    """The package's files, with TeX's caches kept out of the user's folders."""
    require("lualatex")
    folder = tmp_path_factory.mktemp("package")
    run(["patgen-nn", "export", "--to", "tex", "--out", folder])
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TEXMFHOME", str(folder / "nothing"))
        patch.setenv("TEXMFVAR", str(folder / "cache"))
        yield folder / "tex"


@pytest.fixture
def typeset(hungarian, doc_blocks, run, tmp_path):
    """Compile the page's document with another body, and return what `\\shown` logged."""

    def compile_body(body, options="", package="patgen-nn-hu", language="magyar", status=0):
        for path in hungarian.glob("patgen-nn*"):
            shutil.copy(path, tmp_path)
        head = doc_blocks("lualatex.md", "Use")["latex"].partition(r"\begin")[0]
        head = head.replace("{patgen-nn-hu}", f"[{options}]{{{package}}}")
        head = head.replace("magyar", language)
        document = rf"{head}{SHOWN}\begin{{document}}\pagestyle{{empty}}{body}\end{{document}}"
        (tmp_path / "doc.tex").write_text(document)
        shown = tmp_path / "shown.txt"
        shown.write_text("")
        said = run("lualatex -interaction=nonstopmode doc.tex", tmp_path, status)
        return said if status else shown.read_text().split()

    return compile_body


def plainly(shown):
    return [re.sub(r"<(\w*)-\d+>", r"\1·", word) for word in shown]


def test_it_breaks_by_the_two_levels_and_beside_hyphens(typeset, words, ours):
    best = Hyphenator("hu")
    joined = [f"{head}{tail}" for head, tail in pairwise(words)]
    apart = [word for word in joined if best.word(word) != ours.word(word)]
    assert len(apart) > 20
    cases = {
        "Kelet-Európában": "Ke·let·Eu·ró·pá·ban",
        "élelmiszer-ipari": "élel·mi·szer·ipa·ri",
        "(MÁV-asszonnyal)": "(MÁV·asz·szony·nyal)",
        "1990-esekben": "1990·esek·ben",
        "Budapest--Debrecen": "Bu·da·pest-·Deb·re·cen",
        r"Kelet-Euró\-pában": "Kelet·Euró·pában",
        "-okban": "·ok·ban",
        "keleti-,": "ke·le·ti·,",
        "keleti-": "ke·le·ti-",
        "magyar-angol": "magyar·an·gol",
        "gyalogutak": "gyalo·gutak",
        r"{\lefthyphenmin=5 kalapácsok}": "kalapá·csok",
        r"{\uchyph=0 Kalapács}": "Kalapács",
    }
    body = r"\hyphenation{magyar=an-gol gyalo-gutak}" + rf"\shown{{{' '.join([*cases, *apart])}}}"
    shown = plainly(typeset(body))
    assert shown[: len(cases)] == list(cases.values())
    assert shown[len(cases) :] == [best.word(word, "·") for word in apart]


def test_a_box_that_is_used_again_keeps_its_breaks(typeset):
    body = (
        r"\setbox2\hbox{\bare vasutasok asszony Kelet-Európában}\shown{\unhcopy2}\shown{\unhbox2}"
    )
    assert plainly(typeset(body)) == ["vas·uta·sok", "asz·szony", "Ke·let·Eu·ró·pá·ban"] * 2


def test_the_options_set_the_penalties(typeset):
    body = r"\shown{szemüveges kerékpár kalapács Dél-Ázsia} \hyphenpenalty=10000 \shown{szemüveges}"
    assert typeset(body, "seams") == [
        "szem<-25>üve<-150>ges",
        "ke<-150>rék<-25>pár",
        "ka<-50>la<-50>pács",
        "Dél<-50>Ázsia",
        "szem<-10000>üve<-10000>ges",
    ]
    body = r"\shown{szemüveges Kelet-Európa}"
    assert typeset(body, "magyar, seams=7, keepparts") == [
        "szem<-25>üve<-57>ges",
        "Kelet<-50>Európa",
    ]
    assert "unknown option seams=many" in typeset("", "seams=many", status=1)


@pytest.fixture
def from_list(tmp_path, run):
    def export(words, dic):
        (tmp_path / "list.txt").write_text(words.replace(" ", "\n"))
        run(["patgen-nn", "induce", tmp_path / "list.txt", "--out", tmp_path / "made" / dic])
        run(["patgen-nn", "export", tmp_path / "made", "--to", "tex", "--out", tmp_path / "out"])
        shutil.copytree(tmp_path / "out/tex", tmp_path, dirs_exist_ok=True)

    return export


def test_a_paragraph_prefers_the_seams_of_a_list(from_list, typeset, pdf_words, tmp_path):
    from_list("Mehr=wert==steu-er-sät-ze Zu{ck/k-k}er=do-se neu-en", "hyph_de.dic")
    # The line ends just after "steu-", and can stretch to end after "wert-".
    body = r"""\settowidth\hsize{Die neuen Mehrwertsteu-}\parindent=0pt \pretolerance=-1
        \rightskip=0pt plus 3em Die neuen Mehrwertsteuersätze\par \shown{Zuckerdose}"""
    for options, package, expected in [
        ("", "patgen-nn-de-1996", "Mehrwertsteu-ersätze"),
        ("seams", "patgen-nn-de", "Mehrwert-steuersätze"),
    ]:
        shown = typeset(body, options, package, "ngerman")
        assert pdf_words(tmp_path / "doc.pdf") == ["Die", "neuen", expected]
        assert plainly(shown) == ["Zuk·ker·do·se"]


def test_a_hungarian_paragraph_prefers_a_seam(typeset, pdf_words, tmp_path):
    body = r"""\settowidth\hsize{Egy magas szemüve-}\parindent=0pt \pretolerance=-1
        \rightskip=0pt plus 3em Egy magas szemüveges ember"""
    for options, expected in ("", "szemüve-ges"), ("seams", "szem-üveges"):
        typeset(body, options)
        assert pdf_words(tmp_path / "doc.pdf") == ["Egy", "magas", expected, "ember"]


def test_an_apostrophe_that_is_a_letter(from_list, typeset):
    from_list("obo-v'ja-zok komp'ju-ter ob'-jekt ko-bje-ta ko-ro-vat", "hyph_xx.dic")
    shown = typeset(r"\shown{obov'jazok obov’jazok korovat’}", "english", "patgen-nn-xx", "english")
    assert plainly(shown) == ["obo·v'ja·zok", "obo·v’ja·zok", "ko·ro·vat’"]


def test_english_gets_the_patterns_of_one_level_beside_hyphens_too(typeset, tmp_path):
    rules = ExportablePatterns(PatternSet.of(["1ph", "1mi"]))
    for name, content in addon_files(rules, Edition("en", "en-US", "English")).items():
        (tmp_path / name).write_bytes(content)
    shown = typeset(r"\shown{hyphenation semis-hyphen}", "", "patgen-nn-en-us", "english")
    assert plainly(shown) == ["hy·phenation", "se·mis·hy·phen"]
