"""A small language whose files an earlier release wrote, and commands as real processes."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from patgen_nn.core.ownership import LEDGER


@pytest.fixture
def stored(tmp_path):
    """A copy of the folder format1."""
    return shutil.copytree(Path(__file__).with_name("format1"), tmp_path / "stored")


@pytest.fixture(scope="session")
def start():
    """Start the command line. `first` is Python that runs before it, `through` a launcher."""

    def process(*arguments, first="", through=(), **options):
        program = f"{first}\nfrom patgen_nn.commands import main\nmain(prog_name='patgen-nn')"
        command = [*through, sys.executable, "-P", "-c", program, *map(str, arguments)]
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(command, encoding="utf-8", **pipes | options)

    return process


@pytest.fixture(scope="session")
def finish(start):
    """Run it to its end: the exit status, standard output and standard error."""

    def outcome(*arguments, **options):
        with start(*arguments, **options) as child:
            said = child.communicate()
        return child.returncode, *said

    return outcome


@pytest.fixture(scope="session")
def contents():
    """The files under a folder; with `hidden`, drafts too."""

    def read(folder, hidden=True):
        files = (p for p in Path(folder).rglob("*") if p.is_file() and p.suffix != ".lock")
        files = (p for p in files if p.name != LEDGER)
        return {p.relative_to(folder): p.read_bytes() for p in files if hidden or p.name[0] != "."}

    return read
