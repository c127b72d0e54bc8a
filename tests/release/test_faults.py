"""Ctrl-C, a kill, a full disk and rival runs. tests/correct/test_fix.py has more for `fix`."""

import os
import shutil
import signal
import stat
from pathlib import Path

import pytest

import patgen_nn
from patgen_nn.commands.failures import INTERRUPTED, plain_failures
from patgen_nn.core.errors import InputError
from patgen_nn.core.files import write_files
from patgen_nn.language.folders import BUNDLED, corrections_file
from patgen_nn.pipeline.export import export


def signalling(name, at, call):
    """Code that sends the process a signal when it makes this call of `at`, counted from 1."""
    return f"""
import itertools, os, pathlib, signal
signal.signal(signal.SIGINT, signal.default_int_handler)
real, calls = {at}, itertools.count(1)
def patched(*arguments):
    if next(calls) == {call}:
        signal.raise_signal(signal.{name})
    return real(*arguments)
{at} = patched"""


WRITING, REPLACING = "os.fsync", "pathlib.Path.replace"
PADDING = "% more bytes than FULL_DISK allows\n" * 60
FULL_DISK = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))"


@pytest.fixture
def update(tmp_path, write, contents):
    """An export into a folder that holds an older one; then the files before and after."""
    source, out = write("hyph_hu.dic", "UTF-8\n1ma\n"), tmp_path / "out"
    export(source, out)
    export(write("hyph_hu.dic", "UTF-8\n1ka\n" + PADDING), tmp_path / "new")
    return ["export", source, "--out", out], out, contents(out), contents(tmp_path / "new")


@pytest.mark.parametrize("at", [WRITING, REPLACING])
def test_ctrl_c_leaves_all_old_files_or_all_new_ones(at, update, finish, contents):
    command, out, old, new = update
    status, _, said = finish(*command, first=signalling("SIGINT", at, 3))
    assert (status, said.strip()) == (INTERRUPTED, "Interrupted.")
    assert contents(out) == (old if at == WRITING else new)


def test_ctrl_c_inside_a_kernel_is_no_traceback():
    wrapped = SystemError("returned a result with an exception set")
    wrapped.__cause__ = KeyboardInterrupt()
    with pytest.raises(SystemExit, match=str(INTERRUPTED)), plain_failures():
        raise SystemError from wrapped
    with pytest.raises(SystemError), plain_failures():
        raise SystemError


@pytest.mark.parametrize("at", [WRITING, REPLACING])
def test_a_kill_leaves_whole_files_and_a_later_run_clears_up(at, update, finish, cli, contents):
    command, out, old, new = update
    assert finish(*command, first=signalling("SIGKILL", at, 3))[0] == -signal.SIGKILL
    left = contents(out, hidden=False)
    assert left == old if at == WRITING else all(left[n] in (old[n], new[n]) for n in old)
    drafts = list(out.rglob("*.tmp"))
    for draft in drafts:
        os.utime(draft, (0, 0))
    cli(*command)
    assert drafts and contents(out) == new


def test_ctrl_c_loses_no_correction(toy, cli, finish):
    cli("fix", "--lang", toy, "okos-ott-hon")
    for at, word in (WRITING, "sát-or"), (REPLACING, "mot-or"):
        fixing = finish("fix", "--lang", toy, word, first=signalling("SIGINT", at, 2))
        assert fixing[0] == INTERRUPTED
    assert corrections_file("xx").read_text().splitlines()[2:] == ["okos-ott-hon", "mot-or"]
    assert cli("hyphenate", "--lang", toy, "okosotthon", "motor") == "okos-ott-hon\nmot-or\n"


def test_a_full_disk_is_one_line_and_leaves_the_old_files(update, finish, contents):
    command, out, old, _ = update
    status, _, said = finish(*command, first=FULL_DISK)
    assert status == 1 and said.count("\n") == 1
    assert said.startswith(f"Error: {out}") and "cannot write" in said
    assert contents(out) == old


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux")
def test_a_full_disk_under_standard_output(toy, finish):
    with open("/dev/full", "w") as full:
        status, _, said = finish("hyphenate", "--lang", toy, "motor", stdout=full)
    assert (status, said) == (1, "Error: No space left on device\n")


def test_a_reader_that_leaves_is_no_error_to_print(toy, finish):
    reader, writer = os.pipe()
    os.close(reader)
    assert finish("hyphenate", "--lang", toy, "motor", stdout=writer) == (1, None, "")
    os.close(writer)


def test_exports_at_once_leave_one_whole_set(tmp_path, write, start, contents):
    sources = [write(f"hyph_hu.{n}.dic", f"UTF-8\n1{letter}a\n") for n, letter in enumerate("klm")]
    slow = "import os, time; os.fsync = lambda _: time.sleep(0.02)"
    children = [start("export", path, "--out", tmp_path / "out", first=slow) for path in sources]
    assert [child.communicate()[1] for child in children] == [""] * 3
    alone = [export(path, tmp_path / path.stem).paths[0].parent for path in sources]
    assert contents(tmp_path / "out") in map(contents, alone)


def test_a_replaced_file_keeps_its_permissions_and_its_link(tmp_path, write):
    write_files({tmp_path / "real": b"old"})
    (tmp_path / "real").chmod(0o640)
    (tmp_path / "link").symlink_to("real")
    write_files({tmp_path / "link": b"new"})
    assert (tmp_path / "link").is_symlink() and (tmp_path / "real").read_bytes() == b"new"
    assert stat.S_IMODE((tmp_path / "real").stat().st_mode) == 0o640


def test_one_impossible_file_stops_them_all(tmp_path, write, contents):
    old = write("a", "old")
    with pytest.raises(InputError, match="a/b: cannot write"):
        write_files({old: b"new", old / "b": b""}, edits=[old])
    assert contents(tmp_path) == {Path("a"): b"old"}


def test_a_damaged_cache_of_compiled_loops_is_compiled_again(tmp_path, write, finish):
    command = ["patgen", os.devnull, write("patterns", "?"), tmp_path / "out", os.devnull]
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "numba")}
    first = finish(*command, env=environment)
    assert "Bad character" in first[2]  # after the first loop
    for kind in "nbi", "nbc":
        damaged = list(tmp_path.rglob(f"*.{kind}"))
        for path in damaged:
            path.write_bytes(b"?")
        assert finish(*command, env=environment) == first
        assert damaged and all(path.stat().st_size > 1 for path in damaged)


def test_a_read_only_installation(tmp_path, toy, finish, require, contents):
    """.ci/package runs a whole build in one."""
    site, as_user = tmp_path / "site", []
    if os.geteuid() == 0:  # root could write all the same
        require("setpriv")
        as_user = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
    package = shutil.copytree(Path(patgen_nn.__file__).parent, site / "patgen_nn")
    shutil.copytree(toy, package / "dicts" / "xx")
    shutil.copy(BUNDLED / "__init__.py", package / "dicts")
    for path in (site, *site.rglob("*")):
        path.chmod(0o555)
    before, environment = contents(site), os.environ | {"PYTHONPATH": str(site)}

    def run(*arguments):
        return finish(*arguments, "--lang", "xx", through=as_user, env=environment)

    assert run("fix", "mot-or")[0] == 0
    assert run("hyphenate", "motorban") == (0, "mot-or-ban\n", "")
    assert run("export", "--out", tmp_path / "out")[0] == 0
    assert run("export", "--out", site)[2] == f"Error: {site}: cannot write: Permission denied\n"
    assert contents(site) == before
