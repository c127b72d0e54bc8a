"""Builds that are killed, run at once, or meet a cache that they must not trust."""

import os
import random
import signal

import numpy as np
import pytest
from platformdirs import user_cache_path

from patgen_nn.distil import cache
from patgen_nn.distil.cache import Stage
from patgen_nn.pipeline.build import build
from patgen_nn.tagger.stored import pack_arrays, read_arrays

REAL, GENERATED = "Labelling real words", "Labelling generated words"
ARRAYS = {"b": np.arange(50), "a": np.ones(3, np.float32)}
KILLED_IN_SECOND_STAGE = f"""
import os, signal
from patgen_nn.tagger.tagger import Tagger
tag = Tagger.tag
Tagger.tag = lambda *given: os.kill(os.getpid(), 9) if {GENERATED!r} in given else tag(*given)"""


def stages_of(folder, out, **options):
    """Build, and tell which stages really ran."""
    stages = set()
    build(str(folder), out, progress=lambda stage, *_: stages.add(stage), **options)
    return stages & {REAL, GENERATED}


def test_a_killed_build_resumes_to_the_same_files(stored, tmp_path, finish, contents, monkeypatch):
    out = tmp_path / "out"
    killed = finish("build", "--lang", stored, "--out", out, first=KILLED_IN_SECOND_STAGE)
    assert killed[0] == -signal.SIGKILL and not out.exists()
    assert stages_of(stored, out) == {GENERATED}
    monkeypatch.setenv("XDG_CACHE_HOME", str(stored / "words.txt"))  # cannot be written
    assert stages_of(stored, tmp_path / "at once") == {REAL, GENERATED}
    assert contents(out) == contents(tmp_path / "at once")


def test_a_changed_input_is_labelled_again(stored, tmp_path, write, monkeypatch):
    out = tmp_path / "out"
    assert REAL in stages_of(stored, out)
    assert not stages_of(stored, out)
    assert REAL in stages_of(stored, out, words=[write("more.txt", "malido\n")])
    arrays = read_arrays(stored / "tagger.npz", "tagger")
    arrays["weights0"] = arrays["weights0"] * 0.99
    assert REAL in stages_of(stored, out, tagger=write("other.npz", pack_arrays(arrays)))
    monkeypatch.setattr(cache, "_program", lambda: b"another release")
    assert REAL in stages_of(stored, out)


def test_builds_at_once_leave_one_whole_set(stored, tmp_path, start, contents):
    fixes = [[], [stored / "corrections.txt"]]
    command = ["build", "--lang", stored, "--out", tmp_path / "out"]
    children = [start(*command, *(f"--corrections={path}" for path in some)) for some in fixes]
    said = [child.communicate()[1] for child in children]
    assert [child.returncode for child in children] == [0, 0], said
    alone = []
    for number, some in enumerate(fixes):
        build(str(stored), tmp_path / str(number), corrections=some)
        alone.append(contents(tmp_path / str(number)))
    assert alone[0] != alone[1] and contents(tmp_path / "out") in alone


@pytest.fixture
def stage():
    """A stage that is stored, and its file."""
    stored = Stage("test")
    stored.store(ARRAYS)
    return stored, next(user_cache_path("patgen-nn").iterdir())


def test_a_damaged_stage_is_never_loaded(stage):
    (stored, path), rng, refused = stage, random.Random(0), 0
    whole = path.read_bytes()
    for at in range(len(whole)):
        flipped = bytes([whole[at] ^ 1 << rng.randrange(8)])
        for data in whole[:at], whole[:at] + flipped + whole[at + 1 :]:
            path.write_bytes(data)
            loaded = stored.load()
            refused += loaded is None
            assert loaded is None or repr(loaded) == repr(ARRAYS)
    assert len(whole) < refused < 2 * len(whole)  # a changed date does no harm


def test_a_stage_under_another_name_is_not_loaded(stage):
    other = Stage("other")
    stage[1].rename(stage[1].with_stem(other.key))
    assert other.load() is None


def test_the_same_bytes_in_another_shape_are_another_input():
    zeros = np.zeros(4, np.int32)
    inputs = zeros, zeros.reshape(2, 2), zeros.view(np.float32)
    assert len({Stage(one).key for one in inputs}) == 3


def test_the_cache_drops_old_stages_and_what_a_kill_left(stage, monkeypatch):
    _, path = stage
    draft = path.with_name(f".{path.name}.0123abcd.tmp")
    draft.write_bytes(b"half")
    for old in path, draft:
        os.utime(old, (0, 0))
    monkeypatch.setattr(cache, "_MOST_BYTES", path.stat().st_size + 1)
    Stage("new").store(ARRAYS)
    assert [one.stem for one in path.parent.iterdir()] == [Stage("new").key]
