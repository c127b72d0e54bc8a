"""The steps of docs/web.md and docs/python.md, in Node, Chromium and WeasyPrint."""

import doctest
import json
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from patgen_nn import Hyphenator
from patgen_nn.evaluate.engine_check import JOINT, broken
from patgen_nn.evaluate.engines import Libhyphen

NODE_MODULES = Path(__file__).parents[1] / "node_modules"


def narrow_page(words, hyphens):
    style = f"width: 0; margin: 0; font: 10px DejaVu Serif; hyphens: {hyphens}"
    paragraphs = "".join(f"<p style='{style}'>{word}</p>" for word in words)
    return f"<!doctype html><html lang=hu><meta charset=utf-8>{paragraphs}"


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_npms_hyphen_loads_the_export(require, run, doc_blocks, words, plainly, monkeypatch):
    require("node")
    require("hyphen (npm install --prefix tests)", found=(NODE_MODULES / "hyphen").is_dir())
    monkeypatch.setenv("NODE_PATH", str(NODE_MODULES))
    steps = doc_blocks("web.md", "In JavaScript")
    run(steps["sh"])
    script = f"{steps['js']}console.log(hyphenate({json.dumps(' '.join(words))}));"
    Path("example.js").write_text(script)
    example, printed = run("node example.js").replace("\xad", "-").splitlines()
    assert example.endswith("nél-kül ol-va-sott.")
    assert printed.split() == [plainly(word) for word in words]


def test_the_plain_dic_in_libhyphen(require, run, words, plainly):
    require("libhyphen")
    run("patgen-nn export --to web --out hyph")
    found = broken(Libhyphen(Path("hyph/web/hyph_hu.dic")), words)
    assert [word.replace(JOINT, "-") for word in found] == [plainly(word) for word in words]


def test_chromium_breaks_at_the_soft_hyphens(require, run, doc_blocks, words, plainly, pdf_words):
    require("chromium")
    hungarian = Hyphenator("hu")
    Path("page.html").write_text(narrow_page(words[::10], "manual"))
    command, _, output = doc_blocks("web.md", "Ahead of time")["sh"].partition(" > ")
    Path(output.strip()).write_text(run(command))
    options = "--headless --no-sandbox --disable-background-networking --no-pdf-header-footer"
    run(f"chromium {options} --user-data-dir=profile --print-to-pdf=page.pdf soft.html")
    assert pdf_words("page.pdf") == [plainly(word, hungarian) for word in words[::10]]


@pytest.fixture
def weasyprint(require, run, pdf_words):
    require("weasyprint", found=find_spec("weasyprint") is not None)

    def render(script, text):
        style = "width: 4.2em; font: 10px DejaVu Serif; hyphens: auto"
        Path("page.html").write_text(f"<meta charset=utf-8><p lang=hu style='{style}'>{text}")
        run([sys.executable, "-c", script])
        return pdf_words("page.pdf")

    return render


def test_weasyprint_takes_only_our_plain_breaks(weasyprint, run, doc_blocks, words, ours):
    steps = doc_blocks("python.md", "WeasyPrint")
    run(steps["sh"])
    printed = weasyprint(steps["python"], " ".join(words[::10]))
    assert [word.replace("-", "") for word in printed] == words[::10]
    assert sum("-" in word for word in printed) > 50
    for word, shown in zip(words[::10], printed, strict=True):
        plain = {spot.at for spot in ours.breaks(word) if not spot.respells}
        gaps = {len(shown[:i].replace("-", "")) for i, char in enumerate(shown) if char == "-"}
        assert gaps <= plain, shown


def test_weasyprint_still_misprints_a_spelling_change(weasyprint):
    """When this fails, WeasyPrint can take the full dictionary, and the docs should say so."""
    script = "import weasyprint; weasyprint.HTML('page.html').write_pdf('page.pdf')"
    assert weasyprint(script, "ő asszony") == ["ő", "asz-zony"]


@pytest.mark.parametrize("section", ["Words", "Text and HTML", "Pyphen"])
def test_the_python_examples(section, doc_blocks):
    source = doc_blocks("python.md", section)["python"]
    examples = doctest.DocTestParser().get_doctest(source, {}, section, "python.md", 0)
    result = doctest.DocTestRunner().run(examples)
    assert result.attempted and not result.failed
