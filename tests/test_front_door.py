"""``from patgen_nn import ...``, in programs that pickle and fork."""

import pickle
import subprocess
import sys

import pytest

import patgen_nn
from patgen_nn import Hyphenator, InputError, fix
from patgen_nn.pipeline.build import build


def printed(program):
    return subprocess.check_output([sys.executable, "-c", program], text=True, timeout=120).split()


def test_the_names_are_those_of_the_api():
    assert patgen_nn.build is build
    assert {"Hyphenator", "InputError", "build", "check", "fix"} <= set(dir(patgen_nn))
    with pytest.raises(AttributeError):
        patgen_nn.built  # noqa: B018


def test_a_name_loads_only_what_it_needs():
    loaded = printed("import sys; from patgen_nn import Hyphenator; print(*sys.modules)")
    assert "patgen_nn.pipeline.hyphenate" in loaded
    assert {"numpy", "patgen_nn.pipeline.build", "patgen_nn.pipeline.fix"}.isdisjoint(loaded)


def test_fix_takes_a_language_or_a_file(toy, write):
    assert fix("okos-ott-hon", toy).words[0].after == Hyphenator(toy).word("okosotthon")
    assert fix(["kal-ap"], dic=write("a.dic", "UTF-8\n1la\n")).words[0].after == "kal-ap"


def test_a_pickle_holds_the_patterns_and_the_margins(write):
    path = write("a.dic", "UTF-8\n1la\n1ma\n")
    used = Hyphenator(dic=path, left=3)
    assert used.text("kalama") == "kala\xadma"
    pickled = pickle.dumps(used)
    path.unlink()
    assert pickle.loads(pickled).text("kalama") == "kala\xadma"
    error = pickle.loads(pickle.dumps(InputError("why", "a.txt", 3)))
    assert (str(error), error.line) == ("a.txt:3: why", 3)


def test_a_forked_child_has_threads_of_its_own():
    program = """
import multiprocessing
from patgen_nn import Hyphenator
from patgen_nn.core import threads
threads.CORES = 2
hu, words = Hyphenator("hu"), ["asszony"] * 30_000
hu.words(words)
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(*set(pool.apply_async(hu.words, [words]).get(60)))"""
    assert printed(program) == ["asz-szony"]
