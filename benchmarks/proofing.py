"""How many of a novel's wrongly broken words `check` finds, and what it costs. See docs/check.md.

python benchmarks/proofing.py accuracy --data DIR [NOVEL]
python benchmarks/proofing.py speed --data DIR

The dictionaries run through libhyphen, and hu-novels says which breaks are right.
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import click
import gold_sets
from induction import data_option, header, row

from patgen_nn import check
from patgen_nn.core.marks import unmark
from patgen_nn.evaluate.engines import Libhyphen
from patgen_nn.language.folders import shipped_dictionary, with_two_levels
from patgen_nn.pipeline.words import count_words

NOVEL = "midas-kiraly.txt"


@click.group(help=__doc__)
def main():
    pass


def share(part, whole):
    return f"{len(part)} ({len(part) / max(len(whole), 1):.0%})"


@main.command()
@data_option
@click.argument("novel", default=NOVEL)
def accuracy(data, novel):
    """For each released file: as `check` runs by default, and for that file's engine alone."""
    path = data / "hu-novels" / novel
    gold = {unmark(marked): marked for marked in gold_sets.novel_words(data)}
    words = [word for word, _ in count_words([path]).counts if word in gold]
    flat, two_levels = with_two_levels(shipped_dictionary("hu"))
    by_default = check(path).words
    found = "Of these listed", "Right suggestions", "With no break missed", "In the first 50"
    header("Dictionary, options", "Wrong words", "Words listed", *found, "Called wrong; rightly")
    for engine, dic in ("libreoffice", two_levels), ("tex", flat):
        released = Libhyphen(dic)
        wrong = {word for word in words if gold_sets.judge(released, gold[word])[0]}
        for name, listed in ("default", by_default), (engine, check(path, engine=engine).words):
            caught = [doubt for doubt in listed if doubt.word in wrong]
            better = SimpleNamespace(breaks={doubt.word: doubt.better for doubt in caught}.get)
            verdicts = [gold_sets.judge(better, gold[doubt.word]) for doubt in caught]
            right, whole = [v for v in verdicts if not v[0]], [v for v in verdicts if not any(v)]
            called = [d.word for d in listed if d.level == "wrong" and d.word in gold]
            row(
                f"{dic.name}, {name}",
                len(wrong),
                len(listed),
                share(caught, wrong),
                share(right, caught),
                share(whole, caught),
                sum(doubt.word in wrong for doubt in listed[:50]),
                f"{len(called)}; {len(wrong.intersection(called))}",
            )


@main.command()
@data_option
def speed(data):
    """The command as a process. The long text has the words of all 14 novels."""
    novel, gold = data / "hu-novels" / NOVEL, gold_sets.novel_words(data)
    header("Text", "Wall time", "CPU time", "Peak memory")
    with TemporaryDirectory() as folder:
        long = Path(folder, "long.txt")
        others = " ".join(" ".join([unmark(word)] * count) for word, count in gold.items())
        long.write_text(others + novel.read_text() * 6)
        runs = [("The novel, first run after installing", novel), ("The novel", novel)]
        for title, path in (*runs, ("Ten times as long", long)):
            command = [Path(sys.executable).with_name("patgen-nn"), "check", path, "--json"]
            environment, start = os.environ | {"NUMBA_CACHE_DIR": folder}, time.perf_counter()
            child = subprocess.Popen(command, stdout=subprocess.DEVNULL, env=environment)
            _, status, used = os.wait4(child.pid, 0)
            assert os.waitstatus_to_exitcode(status) in (0, 1)
            times = time.perf_counter() - start, used.ru_utime + used.ru_stime
            row(title, *(f"{n:.1f} s" for n in times), f"{used.ru_maxrss * 1024 / 1e9:.2f} GB")


if __name__ == "__main__":
    main()
