"""The steps of docs/libreoffice.md, in a fresh headless profile."""

import os
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest
from jinja2 import Template
from wordfreq import top_n_list

from patgen_nn import Hyphenator
from patgen_nn.export import office_programs
from patgen_nn.language.folders import BUNDLED
from patgen_nn.pipeline import install_libreoffice
from patgen_nn.pipeline.export import export

SYSTEM_PYTHON = "/usr/bin/python3"  # only this one has the uno module
COLUMN = Path(__file__).parents[2] / "scripts" / "column.fodt.j2"
SCOPE = " --shared" if os.geteuid() == 0 else ""
# Some of LibreOffice's own dictionaries, under the names that its sources give them.
BUNDLED_NODES = {
    "HyphDic_hu-HU": "hu-HU",
    "HyphDic_cs_CZ": "cs-CZ",
    "HyphDic_is": "is is-IS",
    "HyphDic_en-US": "en-US en-IL en-PH",
    "HyphDic_en-GB": "en-GB en-ZA en-AU",
    "HyphDic_nl-NL": "nl-AW nl-BE nl-NL nl-SR",
    "HyphDic_it-IT": "it-IT it-CH",
}
STAND_IN, NOT_OURS = "UTF-8\n.aaaaa1\n", "aaaaa-aaaaa"
XCU = """<oor:component-data xmlns:oor="http://openoffice.org/2001/registry"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" oor:name="Linguistic"
  oor:package="org.openoffice.Office"><node oor:name="ServiceManager"><node oor:name="Dictionaries">
  {% for name, locales in nodes.items() %}<node oor:name="{{ name }}" oor:op="fuse">
    <prop oor:name="Locations" oor:type="oor:string-list"><value>%origin%/hyph.dic</value></prop>
    <prop oor:name="Format" oor:type="xs:string"><value>DICT_HYPH</value></prop>
    <prop oor:name="Locales" oor:type="oor:string-list"><value>{{ locales }}</value></prop>
  </node>{% endfor %}</node></node></oor:component-data>"""
MANIFEST = """<m:manifest xmlns:m="http://openoffice.org/2001/manifest"><m:file-entry
  m:full-path="dictionaries.xcu" m:media-type="application/vnd.sun.star.configuration-data"/>
  </m:manifest>"""


@pytest.fixture
def profile(tmp_path, monkeypatch, require):
    require("soffice", "unopkg", SYSTEM_PYTHON)
    require("python3-uno", found=not subprocess.run([SYSTEM_PYTHON, "-c", "import uno"]).returncode)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("UserInstallation", (tmp_path / "profile").as_uri())
    monkeypatch.setenv("UNO_SHARED_PACKAGES_CACHE", (tmp_path / "shared").as_uri())


@pytest.fixture
def bundled(profile, tmp_path, monkeypatch):
    """Stand-ins for the bundled dictionaries, which break only the word NOT_OURS."""
    folder = tmp_path / "bundled/dictionaries"
    (folder / "META-INF").mkdir(parents=True)
    (folder / "META-INF/manifest.xml").write_text(MANIFEST)
    (folder / "dictionaries.xcu").write_text(Template(XCU).render(nodes=BUNDLED_NODES))
    (folder / "hyph.dic").write_text(STAND_IN)
    monkeypatch.setenv("BUNDLED_EXTENSIONS", folder.parent.as_uri())


@pytest.fixture
def through_uno(run):
    """Takes the words by their locale, and gives them back broken."""

    def broken(words):
        asked = [f"{word}:{tag}" for tag, some in words.items() for word in some]
        said = iter(run([SYSTEM_PYTHON, Path(__file__).with_name("uno_breaks.py"), *asked]).split())
        return {tag: [next(said) for _ in some] for tag, some in words.items()}

    return broken


def test_ours_win_over_the_bundled_dictionaries_until_uninstalled(
    bundled, tmp_path, run, doc_blocks, words, pdf_words, through_uno, write
):
    samples = {"hu": words}
    for code in ("cs", "is", "en"):
        frequent = (word for word in top_n_list(code, 300) if word.isalpha() and len(word) > 4)
        samples[code] = list(frequent)
    served = {"hu-HU": "hu", "cs-CZ": "cs", "is-IS": "is"}
    served |= dict.fromkeys(("en-US", "en-PH", "en-IL"), "en")
    asked = {tag: samples[code] for tag, code in served.items()}
    expected = {tag: Hyphenator(code).words(samples[code]) for tag, code in served.items()}
    assert expected["hu-HU"][-1] == "asz-szony"
    mine = write("mine.dic", "UTF-8\n.aaa1\n")
    for tag in ("nl-NL", "nl-BE", "nl-AW", "it-CH", "it-IT", "en-GB", "en-AU"):
        asked[tag] = ["a" * 10]
        expected[tag] = [NOT_OURS if tag in ("it-IT", "en-GB", "en-AU") else "aaa-aaaaaaa"]

    extensions = [{"lang": code} for code in ("cs", "is", "en")]
    extensions += [{"path": mine, "locale": tags} for tags in ("nl-NL,nl-BE", "it-CH")]
    for options in extensions:
        export(out=tmp_path / "out", targets=["libreoffice"], **{"path": None} | options)
    made = *(tmp_path / "out/libreoffice").glob("*.oxt"), BUNDLED / "hu/hyph-hu.oxt"
    run(["unopkg", "add", *SCOPE.split(), *made])
    assert through_uno(asked) == expected

    install = doc_blocks("libreoffice.md", "Install")["sh"].strip() + SCOPE
    word, broken = re.search(r"Checked: Writer now breaks (\w+) as (\S+)\.", run(install)).groups()
    assert broken == Hyphenator("hu").word(word)

    column = Template(COLUMN.read_text()).render(width=24, text="Az idős asszony")
    (tmp_path / "column.fodt").write_text(column)
    run("soffice --headless --convert-to pdf column.fodt", tmp_path)
    assert pdf_words(tmp_path / "column.pdf") == ["Az", "idős", "asz-szony"]

    assert "Removed" in run(f"{install} --uninstall")
    assert through_uno({"hu-HU": ["a" * 10]}) == {"hu-HU": [NOT_OURS]}
    assert "not installed" in run(f"{install} --uninstall")


def test_install_says_so_when_writer_breaks_otherwise(profile, run, monkeypatch):
    """Here nothing is added, so Debian's hyphen-hu stays in charge."""
    monkeypatch.setattr(install_libreoffice, "run_program", lambda command: "")
    said = run(f"patgen-nn install libreoffice{SCOPE}", status=1)
    assert "but Writer ends a line with" in said


def test_a_dry_run_creates_no_profile(profile, tmp_path, run):
    said = run("patgen-nn install libreoffice --lang en --dry-run")
    assert "patgen-nn.hyphenation.en-US for en-US, en-IL, en-PH" in said
    assert list(tmp_path.iterdir()) == []


class TestFinding:
    """On a made-up disk, whose programs only write down how they were called."""

    @pytest.fixture
    def disk(self, tmp_path, monkeypatch):
        copy = shutil.which("cp")
        monkeypatch.setattr(office_programs, "_ROOT", tmp_path)
        monkeypatch.setattr(os, "geteuid", lambda: 1000)
        monkeypatch.setenv("PATH", str(tmp_path / "bin"))
        monkeypatch.setenv("HOME", str(tmp_path / "home"))
        monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "home/.local/share"))
        script = f'#!/bin/sh\necho "$0 $*" >>{tmp_path}/calls\n'
        script += (
            f'for last; do :; done\ncase "$last" in *.oxt) {copy} "$last" {tmp_path}/got;; esac'
        )

        def put(*names):
            for path in (tmp_path / name for name in names):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(script)
                path.chmod(0o755)

        put("bin/snap", "bin/flatpak")
        return put

    @pytest.fixture
    def install(self, run, write):
        dic = write("hyph_xx_XX.dic", "UTF-8\nabc1def\n")
        return lambda *more, status=0: run(
            ["patgen-nn", "install", "libreoffice", "--dic", dic, *more], status=status
        )

    FLATPAK = "flatpak/app/org.libreoffice.LibreOffice/current/active/files/libreoffice/program"

    @pytest.mark.parametrize(
        ("folder", "call"),
        [
            ("opt/libreoffice25.8/program", "opt/libreoffice25.8/program/unopkg add"),
            ("usr/lib64/libreoffice/program", "usr/lib64/libreoffice/program/unopkg add"),
            ("Applications/LibreOffice.app/Contents/MacOS", "MacOS/unopkg add"),
            ("snap/libreoffice/current/lib/libreoffice/program", "snap run --shell libreoffice -c"),
            (f"var/lib/{FLATPAK}", "--command=/app/libreoffice/program/unopkg org.libreoffice."),
            (f"home/.local/share/{FLATPAK}", "flatpak run --filesystem="),
        ],
    )
    def test_the_usual_places(self, folder, call, disk, install, tmp_path):
        disk(f"{folder}/unopkg", f"{folder}/soffice")
        assert "Could not check that it works: Writer made no PDF" in install()
        added, tried = (tmp_path / "calls").read_text().splitlines()
        assert call in added
        assert "soffice" in tried
        assert ("home/snap/libreoffice/common/" in added) == folder.startswith("snap")
        assert "hyph_xx_XX.dic" in zipfile.ZipFile(tmp_path / "got").namelist()

    def test_the_one_on_the_path_and_else_the_newest(self, disk, install, tmp_path):
        disk(*(f"opt/libreoffice{number}/program/unopkg" for number in ("7.6", "25.8")))
        assert "libreoffice25.8" in install("--dry-run")
        disk("elsewhere/soffice", "elsewhere/unopkg")
        (tmp_path / "bin/libreoffice24.2").symlink_to(tmp_path / "elsewhere/soffice")
        assert "elsewhere/unopkg" in install("--dry-run")

    def test_a_missing_libreoffice_is_named(self, disk, install):
        assert "cannot find LibreOffice's unopkg" in install(status=1)
