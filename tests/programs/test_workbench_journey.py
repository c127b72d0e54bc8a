"""The first steps of docs/workbench.md, as printed, ending in a fresh LibreOffice profile."""

import os
from pathlib import Path

from patgen_nn.pipeline.hyphenate import Hyphenator

SYSTEM_PYTHON = "/usr/bin/python3"  # only this one has the uno module


def test_a_fix_reaches_libreoffice(run, doc_blocks, require, tmp_path, monkeypatch):
    require("soffice", "unopkg", SYSTEM_PYTHON)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("UserInstallation", (tmp_path / "profile").as_uri())
    monkeypatch.setenv("UNO_SHARED_PACKAGES_CACHE", (tmp_path / "shared").as_uri())
    steps = doc_blocks("workbench.md", "From a wrong break to LibreOffice")["sh"]
    explain, fix, diff, install = steps.splitlines()
    right = fix.split()[-1]
    word = right.replace("-", "")
    wrong = Hyphenator("hu").word(word)
    assert wrong != right, "the release has learnt the docs' example; choose another"

    assert f"{word}: {wrong}" in run(explain)
    assert f"{wrong} -> {right}" in run(fix)
    assert f"{wrong} -> {right}" in run(diff, status=1)
    run(install + " --shared" * (os.geteuid() == 0))
    found = run([SYSTEM_PYTHON, Path(__file__).with_name("uno_breaks.py"), word, f"{word}ban"])
    assert found.split() == [right, f"{right}-ban"]
