"""The steps of docs/web.md and docs/python.md, in Node, Chromium and WeasyPrint."""

import doctest
import json
import sys
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import pytest
from wordfreq import top_n_list

from patgen_nn import Hyphenator
from patgen_nn.core.breaks import hyphenated
from patgen_nn.evaluate.engine_check import JOINT, broken
from patgen_nn.evaluate.engines import Libhyphen
from patgen_nn.language.folders import bundled_languages, shipped_dictionary
from patgen_nn.language.settings_file import named_language
from patgen_nn.patterns.pattern_set import PatternSet
from tests.engine_tables import assert_within_limits

NODE_MODULES = Path(__file__).parents[1] / "node_modules"
CHROMIUM = "--headless --no-sandbox --disable-background-networking --no-pdf-header-footer"
CHROMIUM += " --user-data-dir=profile --print-to-pdf=page.pdf"


def narrow_page(words, hyphens):
    style = f"width: 0; margin: 0; font: 10px DejaVu Serif; hyphens: {hyphens}"
    paragraphs = "".join(f"<p style='{style}'>{word}</p>" for word in words)
    return f"<!doctype html><html lang=hu><meta charset=utf-8>{paragraphs}"


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def exported(tmp_path_factory, run, doc_blocks):
    """Each bundled language's web/ folder, by the command that the docs give."""
    command = doc_blocks("web.md", "In JavaScript")["sh"]
    assert command == doc_blocks("python.md", "WeasyPrint")["sh"]
    folders = {}
    with pytest.MonkeyPatch.context() as patch:
        for code in bundled_languages():
            patch.chdir(folder := tmp_path_factory.mktemp(code))
            assert "do not fit" not in run(f"{command} --lang {code}")
            folders[code] = folder / "hyph/web"
    return folders


@pytest.fixture(scope="module")
def samples(words, plainly):
    """By language, frequent words with the plain breaks of its whole dictionary."""
    found = {}
    for code in bundled_languages():
        whole, letters = (
            Hyphenator(dic=shipped_dictionary(code)),
            set(named_language(code).alphabet),
        )
        frequent = [w for w in top_n_list(code, 600) if len(w) > 4 and letters.issuperset(w)]
        found[code] = {w: plainly(w, whole) for w in (words if code == "hu" else frequent)}
    return found


def assert_nearly_all(printed, expected):
    """A smaller set may break a word in a hundred differently, but never misspell one."""
    assert [word.replace("-", "") for word in printed] == list(expected)
    assert sum(map(str.__ne__, printed, expected.values())) <= len(expected) / 100
    assert "as-szony" not in printed


def test_npms_hyphen_loads_the_export(require, run, doc_blocks, exported, samples, monkeypatch):
    require("node")
    require("hyphen (npm install --prefix tests)", found=(NODE_MODULES / "hyphen").is_dir())
    monkeypatch.setenv("NODE_PATH", str(NODE_MODULES))
    Path("hyph").symlink_to(exported["hu"].parent)
    script = doc_blocks("web.md", "In JavaScript")["js"]
    for code, folder in exported.items():
        path, text = map(json.dumps, (f"{folder}/hyph-{code}.json", " ".join(samples[code])))
        script += f"console.log(createHyphenator(require({path}))({text}));"
    Path("example.js").write_text(script)
    example, *printed = run("node example.js").replace("\xad", "-").splitlines()
    assert example.endswith("nél-kül ol-va-sott.")
    assert list(map(str.split, printed)) == [list(some.values()) for some in samples.values()]


def test_the_plain_dic_in_libhyphen(require, exported, samples):
    require("libhyphen")
    for code, folder in exported.items():
        found = broken(Libhyphen(folder / f"hyph_{code}.dic"), samples[code])
        assert_nearly_all([word.replace(JOINT, "-") for word in found], samples[code])


def test_the_files_are_within_limits_and_chromium_runs_androids(
    require, run, exported, samples, pdf_words
):
    require("chromium")
    component = Path("profile/hyphen-data/120.0.6050.0")  # where Chrome keeps what it downloads
    component.mkdir(parents=True)
    manifest = {"manifest_version": 2, "name": "hyphens-data", "version": component.name}
    (component / "manifest.json").write_text(json.dumps(manifest))
    page, expected = "", []
    for code, folder in exported.items():
        listed = next(folder.glob("*.pat.txt"))
        (component / listed.name.replace("pat.txt", "hyb")).write_bytes(
            assert_within_limits(folder)
        )
        page += "".join(f"<p lang={code}>{word} *</p>" for word in samples[code])
        patterns = PatternSet.of(listed.read_text().split())
        assert_nearly_all([hyphenated(w, patterns.breaks(w)) for w in samples[code]], samples[code])
        patterns = replace(patterns, right_min=3)  # Chromium's own margin
        for word in samples[code]:
            expected += [hyphenated(word, patterns.breaks(word)[:1]), "*"]
    # Only the first line is narrow, since Chromium takes the rest of a broken word for a new word.
    style = "p { width: 30em; text-indent: 30em; margin: 0; font: 6px DejaVu Serif; hyphens: auto }"
    Path("page.html").write_text(f"<!doctype html><meta charset=utf-8><style>{style}</style>{page}")
    run(f"chromium {CHROMIUM} page.html")
    assert pdf_words("page.pdf") == expected


def test_chromium_breaks_at_the_soft_hyphens(require, run, doc_blocks, words, plainly, pdf_words):
    require("chromium")
    hungarian = Hyphenator("hu")
    Path("page.html").write_text(narrow_page(words[::10], "manual"))
    command, _, output = doc_blocks("web.md", "Ahead of time")["sh"].partition(" > ")
    Path(output.strip()).write_text(run(command))
    run(f"chromium {CHROMIUM} soft.html")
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


def test_weasyprint_takes_only_our_plain_breaks(weasyprint, exported, doc_blocks, words):
    steps = doc_blocks("python.md", "WeasyPrint")
    Path("hyph").symlink_to(exported["hu"].parent)
    given = Hyphenator(dic=exported["hu"] / "hyph_hu.dic")
    printed = weasyprint(steps["python"], " ".join(words[::10]))
    assert [word.replace("-", "") for word in printed] == words[::10]
    assert sum("-" in word for word in printed) > 50
    for word, shown in zip(words[::10], printed, strict=True):
        plain = {spot.at for spot in given.breaks(word)}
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
