"""The README and the docs: ``sh`` and ``python`` blocks run; in others, commands must parse."""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from patgen_nn.commands import COMMANDS, main
from patgen_nn.language.settings_file import read_language

ROOT = Path(__file__).parents[2]
PAGES = {path.name: path for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}
IN_REAL_PROGRAMS = {"libreoffice.md", "python.md", "tex.md", "web.md"}  # see tests/programs
SET_UP = re.compile(r"^.*(\b(pip|venv|git|apt|apt-get|npm|pytest|cd) |\.ci/|benchmarks/).*", re.M)
# A real language takes minutes to build, so its released files stand in for the result.
STAND_INS = """
patgen-nn() {
    case "$*" in
        build*"--lang xx"* | train*"--lang xx"*) ;;
        build*) set -- export --out out/hu --to dic --to libreoffice ;;
        train* | tune*) return ;;
        install*) set -- "$@" --dry-run ;;
    esac
    command patgen-nn "$@" || [[ $? = 1 && $1 =~ check|diff|lint ]]
}
"""
PATTERNS = "UTF-8\n1ma\n1ka\n"
SAMPLES = {
    "words.txt": "alma\nasszony\n",
    "chapter.txt": "Az asszony levele.\n",
    "page.html": "<p>Az asszony levele.",
    "hyph_hu.dic": PATTERNS,
    "hyph_de_AT.dic": PATTERNS,
    "patterns.out": "1ma\n",
}
DOCUMENTS = {
    "book.epub": "text.xhtml",
    "book.docx": "word/document.xml",
    "book.odt": "content.xml",
    "notes.docx": "word/document.xml",
}


def blocks(page):
    return re.findall(r"^```(\w*)\n(.*?)^```", PAGES[page].read_text(), re.DOTALL | re.M)


@pytest.fixture
def samples(tmp_path, toy_list, write, monkeypatch):
    """A working folder with the files that examples speak of."""
    for name, content in SAMPLES.items():
        write(name, content)
    for name, part in DOCUMENTS.items():
        with zipfile.ZipFile(tmp_path / name, "w") as archive:
            archive.writestr(part, "<p>Az asszony levele.</p>")
    shutil.copy(toy_list, tmp_path / "list.txt")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)


@pytest.mark.parametrize("page", [page for page in PAGES if page not in IN_REAL_PROGRAMS])
def test_the_examples_run(page, samples, write, require):
    for kind, code in blocks(page):
        if kind == "sh":
            if "install libreoffice" in code or "install tex" in code:
                require("unopkg", "kpsewhich")
            script = STAND_INS + SET_UP.sub("", code.replace("\\\n", " "))
            done = subprocess.run(["bash", "-ec", script], input=b"", capture_output=True)
            assert done.returncode == 0, code + done.stderr.decode()
        elif kind == "python" and code.startswith(">>>"):
            examples = doctest.DocTestParser().get_doctest(code, {}, page, page, 0)
            assert not doctest.DocTestRunner().run(examples).failed
        elif kind == "python":
            exec(code, {})
        elif kind == "toml" and "alphabet" in code:
            assert read_language(write("language.toml", code)).alphabet


@pytest.mark.parametrize("page", PAGES)
def test_every_command_line_has_real_options(page):
    text = "".join(code for _, code in blocks(page)).replace("\\\n", " ")
    for line in re.findall(r"(?:^|[ /])patgen-nn ([a-z][^|<>;&\n]*)", text, re.M):
        name, *arguments = shlex.split(line, comments=True)
        assert name in COMMANDS, line
        if "--help" not in arguments:
            main.get_command(None, name).make_context(name, arguments)


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", PAGES[page].read_text()):
        target = PAGES[page].parent / (name or page)
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


def test_the_api_page_has_every_command():
    rows = re.findall(r"^\| `(\w+)` \| `", PAGES["api.md"].read_text(), re.M)
    assert set(rows) >= set(COMMANDS)
