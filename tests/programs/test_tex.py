"""The steps of docs/tex.md, in LuaLaTeX, pdfLaTeX and XeLaTeX."""

import hashlib
import re
import unicodedata
import zipfile

import pytest
from wordfreq import top_n_list

from patgen_nn import Hyphenator
from patgen_nn.export.tex import tex_files
from patgen_nn.language.edition import Edition
from patgen_nn.language.folders import BUNDLED
from patgen_nn.patterns.exportable import ExportablePatterns
from patgen_nn.patterns.pattern_set import PatternSet

# Each word is a paragraph that takes every break. The skip lets TeX hyphenate its first word.
NARROW = r"\pagestyle{empty}\hsize=1sp \parindent=0pt \pretolerance=-1 \hyphenpenalty=-10000 "
NARROW += r"\doublehyphendemerits=0 \finalhyphendemerits=0 \hfuzz=\maxdimen \hbadness=10000 "


def narrow(words):
    return NARROW + "\n".join(rf"\noindent\hskip0pt {word}\par" for word in words)


def with_body(document, body):
    return document.partition(r"\begin{document}")[0] + rf"\begin{{document}}{body}\end{{document}}"


@pytest.fixture(scope="module")
def installed(tmp_path_factory, require, run, doc_blocks):
    require("lualatex", "pdflatex", "xelatex")
    home = tmp_path_factory.mktemp("tex")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TEXMFHOME", str(home / "texmf"))
        patch.setenv("TEXMFVAR", str(home / "cache"))
        run(doc_blocks("tex.md", "Install")["sh"])
        yield home / "texmf"


@pytest.fixture
def steps_of(doc_blocks):
    """An engine's document and its command."""

    def steps(engine):
        if engine != "LuaLaTeX":
            return doc_blocks("tex.md", engine)
        blocks = doc_blocks("lualatex.md", "Use")
        return {"latex": blocks["latex"], "sh": blocks["text"]}

    return steps


@pytest.fixture
def typeset(installed, steps_of, run, pdf_words, tmp_path):
    def compile_body(section, body, edit=lambda document: document):
        steps = steps_of(section)
        (tmp_path / "doc.tex").write_text(with_body(edit(steps["latex"]), body))
        run(steps["sh"], tmp_path)
        return pdf_words(tmp_path / "doc.pdf")

    return compile_body


def test_lualatex_gives_every_break_and_changes_spelling(typeset, words):
    printed = typeset("LuaLaTeX", narrow(words))
    assert printed[-1] == "asz-szony"
    assert printed == Hyphenator("hu").words(words)


@pytest.mark.parametrize("section", ["pdfLaTeX", "XeLaTeX"])
def test_other_engines_give_the_plain_breaks_and_no_other(section, typeset, words, plainly):
    printed = typeset(section, narrow(words))
    assert printed[-1] == "asszony"
    assert printed == [plainly(word) for word in words]


def test_lualatex_without_the_package_gives_the_plain_breaks(typeset, words, plainly):
    def without(document):
        return document.replace(r"\usepackage{patgen-nn-hu}", "")

    assert typeset("LuaLaTeX", narrow(words), without) == [plainly(word) for word in words]


def test_lualatex_breaks_decomposed_accents_as_composed_ones(typeset):
    words = [unicodedata.normalize("NFD", word) for word in ("előadás", "ÖSSZEÉRŐ", "kőműves")]
    assert typeset("LuaLaTeX", narrow(words)) == ["elő-adás", "ÖSZ-SZE-ÉRŐ", "kő-mű-ves"]


def test_an_unbroken_word_keeps_its_spelling_and_kerning(typeset, tmp_path):
    # Latin Modern has no kern in "ss", so the test adds one at the gap and one just after it.
    kerns = "{ s = { s = -200, z = -100 } }"
    body = rf"""
        \directlua{{fonts.handlers.otf.addfeature{{name="ktst", type="kern", data={kerns}}}}}
        \font\kerned="[lmroman10-regular]:mode=node;+ktst"
        \font\bare="[lmroman10-regular]:mode=node"
        \def\measure#1{{\setbox0\vbox{{\noindent\hskip0pt #1asszony\par
          \setbox0\lastbox \global\setbox1\hbox{{\unhbox0}}}}\typeout{{width=\number\wd1}}}}
        \measure\kerned \measure{{\kerned\language\csname l@nohyphenation\endcsname}} \measure\bare
        \pagestyle{{empty}}\pretolerance=-1 \kerned Az asszony"""
    assert typeset("LuaLaTeX", body) == ["Az", "asszony"]
    widths = re.findall(r"^width=(\d+)", (tmp_path / "doc.log").read_text(), re.MULTILINE)
    with_break, without_break, unkerned = map(int, widths)
    assert with_break == without_break < unkerned


def test_capitals_exceptions_and_other_languages(typeset):
    def bilingual(document):
        return document.replace("[magyar]", "[magyar,english]")

    body = narrow(["hyphenation"]) + r"\selectlanguage{magyar}\hyphenation{mes-sze}"
    body += narrow(["ASSZONY", "Asszony", r"{\bfseries(asszonnyal)}", "messze", r"asszon\-nyal"])
    expected = ["ASZ-SZONY", "Asz-szony", "(asz-szony-nyal)", "mes-sze", "asszon-nyal"]
    assert typeset("LuaLaTeX", body, bilingual) == ["hy-phen-ation", *expected]


@pytest.mark.parametrize(
    "language",
    [
        r"\usepackage{polyglossia}\setmainlanguage{hungarian}",
        # A transform makes babel add a hyphenation callback of its own.
        r"\usepackage[magyar]{babel}\babelposthyphenation{magyar}{qqq}{ {}, {}, {} }",
    ],
)
def test_the_package_beside_other_packages(language, typeset, words):
    def edit(document):
        return document.replace(r"\usepackage[magyar]{babel}", language)

    assert typeset("LuaLaTeX", narrow(words[-30:]), edit) == Hyphenator("hu").words(words[-30:])


def test_the_ready_files_beside_the_document_are_enough(
    installed, tmp_path, monkeypatch, run, steps_of, pdf_words
):
    monkeypatch.setenv("TEXMFHOME", str(tmp_path / "nothing"))
    with zipfile.ZipFile(BUNDLED / "hu/hyph-hu-tex.zip") as ready:
        names = [name for name in ready.namelist() if name.startswith("patgen-nn")]
        ready.extractall(tmp_path, names)
    steps = steps_of("LuaLaTeX")
    (tmp_path / "doc.tex").write_text(with_body(steps["latex"], narrow(["asszony"])))
    run(steps["sh"], tmp_path)
    assert pdf_words(tmp_path / "doc.pdf") == ["asz-szony"]

    unknown = steps["latex"].replace("{patgen-nn-hu}", "[klingon]{patgen-nn-hu}")
    (tmp_path / "doc.tex").write_text(unknown)
    said = run("lualatex -interaction=nonstopmode doc.tex", tmp_path, status=1)
    assert "none of the languages: klingon" in said.replace("\n", "")


def test_latexmk_takes_our_patterns_by_the_first_line(typeset, doc_blocks, require):
    require("latexmk")
    assert doc_blocks("tex.md", "pdfLaTeX")["sh"].startswith("latexmk -pdf")
    # The same command gives TeX Live's patterns without that line, and they miss this seam.
    body = narrow(["okosotthon"])
    assert typeset("pdfLaTeX", body) == ["okos-ott-hon"]
    assert typeset("pdfLaTeX", body, lambda text: text.partition("\n")[2]) != ["okos-ott-hon"]


def test_each_line_that_is_printed_for_english_works(installed, tmp_path, run, write, pdf_words):
    """TeX's English loads hyphen.tex, and its loader for hyph-en-us.tex knows only a to z."""
    said = run("patgen-nn install tex --lang en")
    assert "/hyph-en-us.tex" in said
    lines = dict(re.findall(r"^For (\w+),.*: (.*)", said, re.MULTILINE))
    assert set(lines) == {"lualatex", "pdflatex", "xelatex"}
    words = [word for word in top_n_list("en", 2000) if word.isascii() and word.isalpha()][-300:]
    expected = Hyphenator("en", right=3).words(words)
    for program, line in lines.items():
        preamble = [r"\documentclass{article}\usepackage[english]{babel}", line]
        preamble.sort(key=lambda text: not text.startswith("%&"))
        write("doc.tex", with_body("\n".join(preamble), narrow(words)))
        run([program, "doc.tex"], tmp_path)
        assert pdf_words(tmp_path / "doc.pdf") == expected, program


def test_pdftex_loads_letters_that_its_encoding_lacks_or_merges(tmp_path, require, run):
    require("pdftex")
    rules = ExportablePatterns(PatternSet.of(["a1b", "ş1a", "ș1a", "a1ţ", "ő1z"]))
    content = tex_files(rules, Edition("hu", "hu-HU", "Hungarian"))["hyph-hu.tex"]
    (tmp_path / "hyph-hu.tex").write_bytes(content)
    source = r"\catcode`\{=1 \catcode`\}=2 \catcode`\#=6 \catcode`\^=7 \chardef\active=13"
    source += r" \catcode9=10 \input loadhyph-hu \end"
    assert "./hyph-hu.tex" in run(["pdftex", "-ini", "-halt-on-error", source], tmp_path)


class TestInstall:
    """These use a language that TeX does not know, and skip the slow formats."""

    @pytest.fixture
    def install(self, tmp_path, monkeypatch, require, run):
        require("kpsewhich")
        monkeypatch.setenv("TEXMFHOME", str(tmp_path / "texmf"))
        monkeypatch.setattr("patgen_nn.pipeline.install_tex._FORMATS", {})
        (tmp_path / "hyph_xx.dic").write_text("UTF-8\na1b\n")
        command = ["patgen-nn", "install", "tex", "--dic", tmp_path / "hyph_xx.dic"]
        return lambda *options, status=0: run([*command, *options], status=status)

    @pytest.fixture
    def patterns(self, tmp_path):
        return tmp_path / "texmf/tex/generic/patgen-nn/xx/hyph-xx.pat.txt"

    def test_a_dry_run_writes_nothing(self, install, patterns, tmp_path):
        assert f"Would write {patterns}" in install("--dry-run")
        assert not (tmp_path / "texmf").exists()

    def test_update_and_uninstall(self, install, patterns, tmp_path):
        install()
        (tmp_path / "hyph_xx.dic").write_text("UTF-8\nc1d\n")
        install()
        assert f"Would remove {patterns}" in install("--uninstall", "--dry-run")
        assert patterns.read_text() == "c1d\n"
        install("--uninstall")
        assert list((tmp_path / "texmf").iterdir()) == []
        assert "Nothing is installed" in install("--uninstall")

    @pytest.mark.parametrize("answer", ["", "$TEXMFHOME", "./texmf"])
    def test_no_home_is_refused(self, answer, install, tmp_path, monkeypatch, write):
        write("kpsewhich", f"#!/bin/sh\necho '{answer}'").chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path))
        (tmp_path / "here").mkdir()
        monkeypatch.chdir(tmp_path / "here")
        assert "TeX names no folder for your own files" in install(status=1)
        assert list((tmp_path / "here").iterdir()) == []

    @pytest.mark.parametrize("options", [(), ("--uninstall",)])
    def test_files_under_the_names_of_the_first_release_go(self, options, install, tmp_path):
        old = tmp_path / "texmf/tex/generic/patgen-nn/de"
        old.mkdir(parents=True)
        (old / "hyph-de.tex").write_bytes(content := b"\\patterns{a1b}")
        digest = hashlib.sha256(content).hexdigest()
        (old / "installed.txt").write_text(f"patgen-nn install record, format 1\n{digest}\n")
        assert f"Removed {old / 'hyph-de.tex'}" in install("--locale", "de-DE", *options)
        assert not old.exists()
        assert (old.with_name("de-1996") / "hyph-de-1996.tex").exists() == (not options)

    def test_a_file_of_the_users_is_not_replaced(self, install, patterns):
        patterns.parent.mkdir(parents=True)
        patterns.write_text("mine")
        assert "did not write this" in install(status=1)
        assert list(patterns.parent.iterdir()) == [patterns]

    def test_an_edited_file_is_kept(self, install, patterns):
        install()
        patterns.write_text("edited")
        install(status=1)
        assert f"Keeping {patterns}" in install("--uninstall")
        assert [path.read_text() for path in patterns.parent.iterdir()] == ["edited"]
