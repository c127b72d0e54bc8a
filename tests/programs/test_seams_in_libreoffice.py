"""A list with seams and apostrophes gives a file that LibreOffice reads as `induce` did."""

import os
import subprocess
from pathlib import Path

from patgen_nn.core.breaks import hyphenated
from patgen_nn.core.marks import unmark
from patgen_nn.pipeline.induce import induce_dictionary
from tests.seamed_lists import with_seams

SYSTEM_PYTHON = "/usr/bin/python3"  # only this one has the uno module


def test_libreoffice_reads_both_levels(tmp_path, monkeypatch, require, run):
    require("soffice", "unopkg", SYSTEM_PYTHON)
    require("python3-uno", found=not subprocess.run([SYSTEM_PYTHON, "-c", "import uno"]).returncode)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("UserInstallation", (tmp_path / "profile").as_uri())
    monkeypatch.setenv("UNO_SHARED_PACKAGES_CACHE", (tmp_path / "shared").as_uri())
    marked = with_seams(700)
    (tmp_path / "list.txt").write_text("\n".join([*marked[:400], "obo-v'ja-zok|ta-la"]))
    # The script asks for Hungarian, so the file takes that name.
    induced = induce_dictionary(tmp_path / "list.txt", tmp_path / "made/hyph_hu.dic")
    scope = ["--shared"] * (os.geteuid() == 0)
    run(["patgen-nn", "install", "libreoffice", "--dic", induced.seams.dic, *scope])

    words = [*map(unmark, marked[300:]), "obov'jazoktala"]
    meant = [hyphenated(word, induced.seams.patterns.breaks(word)) for word in words]
    assert meant != [hyphenated(word, induced.patterns.breaks(word)) for word in words]
    script = Path(__file__).with_name("uno_breaks.py")
    found = run([SYSTEM_PYTHON, script, *words, "obov’jazoktala"]).split()
    assert found == [*meant, "obo-v’ja-zok-ta-la"]
