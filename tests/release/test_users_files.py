"""No command replaces an input, a file that it did not write, an edited one or a read-only one."""

import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from patgen_nn.commands import main

# Each command, and a file that it writes.
WRITERS = {
    "words text.txt --out out.txt": "out.txt",
    "exceptions text.txt --lang toy --to indesign --out out.txt": "out.txt",
    "induce list.txt --profile base --out out.dic": "out.dic",
    "compare hyph_xx.dic other.dic --html out.html": "out.html",
    "export hyph_xx.dic --out proj": "proj/tex/hyph-xx.hyp.txt",
    "patgen list.txt empty.txt out.pat empty.txt": "out.pat",
}
ANSWERS = "2 2\n1 1\n1 3\n1 1 1\nn\n"


@pytest.fixture(autouse=True)
def _folder(toy, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(Path(toy, "hyph_xx.dic"), tmp_path)
    write("other.dic", "UTF-8\n1to\n")
    write("text.txt", "motor sátor")
    write("list.txt", "mot-or\nba-la-ton\n")
    write("empty.txt", "")


def run(command):
    return CliRunner().invoke(main, command.split(), ANSWERS, catch_exceptions=False)


def refuses(command, path, cause):
    before, result = path.read_bytes(), run(command)
    assert (result.exit_code, path.read_bytes()) == (1, before)
    assert f"{path.name}: " in result.stderr
    assert cause in result.stderr


@pytest.mark.parametrize(("command", "output"), WRITERS.items())
def test_only_its_own_unchanged_file_is_replaced(command, output):
    path = Path(output)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("mine")
    refuses(command, path, "no record of writing")
    path.unlink()
    assert run(command).exit_code == 0
    Path("text.txt").write_text("kolomb")
    Path("list.txt").write_text("ko-lomb\nasz-tal\n")
    Path("hyph_xx.dic").write_text("UTF-8\n1la\n")
    assert run(command).exit_code == 0
    path.write_bytes(path.read_bytes() + b"a remark")
    refuses(command, path, "edited since")
    path.chmod(0o444)
    refuses(command, path, "read-only")


@pytest.mark.parametrize(
    ("command", "given"),
    [
        ("words text.txt --out text.txt", "text.txt"),
        ("exceptions text.txt --lang toy --to tex --out text.txt", "text.txt"),
        ("induce list.txt --out list.txt", "list.txt"),
        ("compare hyph_xx.dic other.dic --html other.dic", "other.dic"),
        ("compare hyph_xx.dic list:list.txt --html list.txt", "list.txt"),
        ("export hyph_xx.dic --out . --corrections list.txt", "hyph_xx.dic"),
        ("patgen list.txt empty.txt list.txt empty.txt", "list.txt"),
        ("fix --dic other.dic --corrections other.dic mot-or", "other.dic"),
    ],
)
def test_an_input_is_never_an_output(command, given):
    refuses(command, Path(given), "is an input")


@pytest.mark.parametrize("command", ["fix mot-or --dic other.dic", "lint --fix other.dic"])
def test_a_read_only_file_is_not_edited(command):
    path = Path("other.dic")
    path.write_text("utf-8\n1to\n" if "lint" in command else "UTF-8\n1to\n")
    path.chmod(0o444)
    before, result = path.read_bytes(), run(command)
    assert "other.dic: is read-only" in result.stderr
    assert (path.read_bytes(), list(Path().glob("*other.dic.*"))) == (before, [])


@pytest.mark.parametrize("command", ["train --epochs 1", "tune --trials 1 --epochs 1"])
def test_a_tagger_does_not_replace_a_users_file(command, toy_list):
    refuses(f"{command} --lang xx --list {toy_list} --out text.txt", Path("text.txt"), "no record")
