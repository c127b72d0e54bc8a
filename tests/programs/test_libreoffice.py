"""The steps of docs/libreoffice.md, in a fresh headless profile."""

import os
import subprocess
from pathlib import Path

import pytest
from jinja2 import Template

from patgen_nn import Hyphenator

SYSTEM_PYTHON = "/usr/bin/python3"  # only this one has the uno module
COLUMN = Path(__file__).parents[2] / "scripts" / "column.fodt.j2"
SCOPE = " --shared" if os.geteuid() == 0 else ""


@pytest.fixture
def profile(tmp_path, monkeypatch, require):
    require("soffice", "unopkg", SYSTEM_PYTHON)
    require("python3-uno", found=not subprocess.run([SYSTEM_PYTHON, "-c", "import uno"]).returncode)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("UserInstallation", (tmp_path / "profile").as_uri())
    monkeypatch.setenv("UNO_SHARED_PACKAGES_CACHE", (tmp_path / "shared").as_uri())


def test_writer_takes_our_breaks_until_uninstalled(
    profile, tmp_path, run, doc_blocks, words, pdf_words
):
    def through_uno():
        return run([SYSTEM_PYTHON, Path(__file__).with_name("uno_breaks.py"), *words]).split()

    install = doc_blocks("libreoffice.md", "Install")["sh"].strip() + SCOPE
    expected = Hyphenator("hu").words(words)
    run(install)
    run(install)  # as an update does
    assert expected[-1] == "asz-szony"
    assert through_uno() == expected

    column = Template(COLUMN.read_text()).render(width=24, text="Az idős asszony")
    (tmp_path / "column.fodt").write_text(column)
    run("soffice --headless --convert-to pdf column.fodt", tmp_path)
    assert pdf_words(tmp_path / "column.pdf") == ["Az", "idős", "asz-szony"]

    assert "Removed" in run(f"{install} --uninstall")
    stock = through_uno()
    assert stock[-1] == "asz-szony", "install Debian's hyphen-hu, the dictionary to win over"
    assert stock != expected
    assert "not installed" in run(f"{install} --uninstall")


def test_a_dry_run_creates_no_profile(profile, tmp_path, run):
    assert "patgen-nn.hyphenation.hu-HU" in run("patgen-nn install libreoffice --dry-run")
    assert list(tmp_path.iterdir()) == []


def test_a_missing_libreoffice_is_named(run, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "cannot find LibreOffice's unopkg" in run("patgen-nn install libreoffice", status=1)
