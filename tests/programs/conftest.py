"""The released Hungarian dictionary, real words, and ways to run and read real programs."""

import random
import shlex
import subprocess
import unicodedata

import pytest
from click.testing import CliRunner

from patgen_nn.commands import main
from patgen_nn.core.breaks import pieces
from patgen_nn.language.folders import BUNDLED, shipped_dictionary
from patgen_nn.lists.word_list import read_words
from patgen_nn.pipeline.hyphenate import Hyphenator

HUNGARIAN_LETTERS = set("aábcdeéfghiíjklmnoóöőpqrstuúüűvwxyz")


@pytest.fixture(scope="session")
def ours():
    """The file of one level, from which those for TeX and the web are made."""
    return Hyphenator(dic=shipped_dictionary("hu"))


@pytest.fixture(scope="session")
def words(ours):
    """1,000 real words, of which at least 200 have a spelling change."""
    found = read_words(BUNDLED / "hu" / "web-words.txt.xz").words
    found = random.Random(0).sample(found, 30_000)
    found = [word for word in found if len(word) > 4 and set(word) <= HUNGARIAN_LETTERS]
    respelt = [word for word in found[800:] if any(spot.respells for spot in ours.breaks(word))]
    assert len(respelt) >= 200
    return [*found[:800], *respelt[:199], "asszony"]


@pytest.fixture(scope="session")
def plainly(ours):
    """A word as an engine without spelling changes should break it."""

    def plain(word, hyphenator=ours):
        return "-".join(pieces(word, [s for s in hyphenator.breaks(word) if not s.respells]))

    return plain


@pytest.fixture(scope="session")
def run():
    """Run a command line as the docs print it, and return its output."""

    def command(line, folder=None, status=0):
        program, *arguments = shlex.split(line) if isinstance(line, str) else map(str, line)
        if program == "patgen-nn":
            result = CliRunner().invoke(main, arguments, catch_exceptions=False)
            code, output = result.exit_code, result.output
        else:
            done = subprocess.run(
                [program, *arguments], cwd=folder, input=b"", capture_output=True, timeout=600
            )
            code = done.returncode
            output = (done.stdout + (done.stderr if code else b"")).decode(errors="replace")
        assert code == status, output[-3000:]
        return output

    return command


@pytest.fixture(scope="session")
def pdf_words(run, require):
    """The words of a PDF. One that is broken over lines is joined by its printed hyphens."""
    require("pdftotext")

    def read(path):
        text = unicodedata.normalize("NFKC", run(["pdftotext", "-raw", "-nopgbrk", path, "-"]))
        return text.replace("\xad\n", "").replace("‐", "-").replace("-\n", "-").split()

    return read
