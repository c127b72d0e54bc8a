"""Every command and its API call on a small input, a usual one, and one ten times as large.

python benchmarks/commands.py [NAME]... [--heavy] [--sizes N] [--cpu]

Prints the table of docs/speed.md in about six minutes on two cores. The rows that train or build
take much longer. Inputs are seeded, and nothing is written outside a temporary folder.
"""

import os
import random
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click
from hyphenate import PYHYPHEN_LIST, PYPHEN_TEXT, prose
from induction import header, patgen_answers, row, write_patgen_files
from wordfreq import top_n_list

from patgen_nn.evaluate.engines import stock_dictionary
from patgen_nn.language.folders import shipped_dictionary
from patgen_nn.patterns.dic_file import render_dic
from patgen_nn.patterns.pattern_set import PatternSet
from patgen_nn.pipeline.hyphenate import Hyphenator

# A child's peak memory starts at its parent's, so a bare interpreter stands between.
METER = """
import os, sys, time
start = time.perf_counter()
_, status, used = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
wall = time.perf_counter() - start
print(wall, used.ru_utime + used.ru_stime, used.ru_maxrss, file=open("measured", "w"))
sys.exit(os.waitstatus_to_exitcode(status))"""
API = """
import os, sys, time
from pathlib import Path
from patgen_nn.induction.profile import Profile
from patgen_nn.pipeline.convert import open_source
from patgen_nn.pipeline.{module} import *
given, out, dic = Path("{given}"), Path("out"), Path("{dic}")
wall, cpu = time.perf_counter(), sum(os.times()[:4])
{call}
print(time.perf_counter() - wall, sum(os.times()[:4]) - cpu, file=open("called", "w"))"""
LETTERS = set("aábcdeéfghiíjklmnoóöőpqrstuúüűvwxyz")


@cache
def parts() -> list[str]:
    """Frequent Hungarian words, with the stock dictionary's breaks."""
    stock = Hyphenator(dic=stock_dictionary("hu"))
    words = (w for w in top_n_list("hu", 20_000) if 4 <= len(w) <= 8 and set(w) <= LETTERS)
    return [broken for word in words if (broken := stock.word(word)).replace("-", "") == word]


@cache
def compounds(count: int) -> list[str]:
    rng, found = random.Random(0), {}
    while len(found) < count:
        broken = "-".join(rng.choices(parts(), k=2))
        found[broken.replace("-", "")] = broken
    return list(found.values())


def hyphenated(count: int) -> str:
    return "\n".join([*compounds(count), ""])


def words(count: int) -> str:
    return hyphenated(count).replace("-", "")


def page(count: int) -> str:
    return prose(count, "<p>{}</p>\n")


def corrections(count: int) -> str:
    """In each word, the first break comes one letter later."""
    return re.sub(r"^(\w+)-(\w)-?", r"\1\2-", hyphenated(count), flags=re.MULTILINE)


def dictionary(count: int) -> str:
    """Three to seven letters around a seeded gap of each word, as a closed ``.dic`` file."""
    rng, found, pool = random.Random(0), {}, words(count).split()
    while len(found) < count:
        word, length = rng.choice(pool), rng.randint(3, 7)
        start, gap = rng.randint(0, len(word) - length), rng.randint(1, length - 1)
        letters = word[start : start + length]
        found[letters] = f"{letters[:gap]}{length - 2}{letters[gap:]}"
    return render_dic(PatternSet.of(found.values())).decode()


class Case(NamedTuple):
    command: str  # IN stands for the input file, which is standard input too, and DIC for ours
    make: Callable[[int], str]
    unit: str
    sizes: tuple[int, int]  # small and usual
    module: str
    call: str
    peer: str = ""


FEW_WORDS = words, "words", (100, 20_000)
WORDS = words, "words", (100, 100_000)
LIST = hyphenated, "hyphenated words", (1000, 100_000)
TRAINING = hyphenated, "hyphenated words", (1000, 20_000)
PATTERNS = dictionary, "patterns", (100, 20_000)
TEXT = "words of text", (100, 100_000)
PATGEN_FILES = "words empty out translate"
SLOW_PEERS = ("patgen",)  # would take over a minute on the largest input
READ = "given.read_text('utf-8')"
# fmt: off
CASES = {
    "hyphenate": Case("hyphenate", *WORDS, "hyphenate",
        f"Hyphenator().words({READ}.split())", "PyHyphen"),
    "hyphenate --text": Case("hyphenate --text", prose, *TEXT, "hyphenate",
        f"Hyphenator().text({READ})", "Pyphen on text"),
    "hyphenate --html": Case("hyphenate --html", page, *TEXT, "hyphenate",
        f"Hyphenator().html({READ})", "Pyphen on text"),
    "explain": Case("explain --dic IN okosotthon", *PATTERNS, "explain",
        "Explainer(dic=given).explain('okosotthon')"),
    "fix": Case("fix --file IN", corrections, "corrections", (1, 20), "fix",
        "fix_language(files=[given])"),
    "diff": Case("diff hu stock:hu --words IN --allow 9999999", *FEW_WORDS, "diff",
        "diff('hu', 'stock:hu', [given])"),
    "compare": Case("compare hu stock:hu --words IN --most 9999999", *FEW_WORDS,
        "compare", "compare(['hu', 'stock:hu'], [given], most=9999999)"),
    "lint": Case("lint IN", *PATTERNS, "lint", "lint(given)"),
    "words": Case("words IN", prose, *TEXT, "words", "count_words([given])", "grep, sort, uniq"),
    "export": Case("export IN --out out", *PATTERNS, "export", "export(given, out)"),
    "install": Case("install tex --dic IN --dry-run", *PATTERNS, "install_tex",
        "install(open_source(given), dry_run=True)"),
    "verify": Case("verify --words IN", *FEW_WORDS, "verify",
        f"verify(dic, {READ}.split())"),
    "evaluate": Case("evaluate DIC IN", hyphenated, "hyphenated words", (100, 20_000), "evaluate",
        "evaluate(dic, given)"),
    "patgen": Case(f"patgen {PATGEN_FILES}", *LIST, "patgen",
        f"run_patgen(*map(Path, {PATGEN_FILES.split()}), sys.stdin, sys.stdout)", "patgen"),
    "induce --profile base": Case("induce IN --out out --profile base", *LIST, "induce",
        "induce_dictionary(given, out, Profile.parse('base'))", "patgen"),
    "induce": Case("induce IN --out out", *LIST, "induce", "induce_dictionary(given, out)"),
    "label": Case("label IN", *FEW_WORDS, "label",
        f"Labeller().words({READ}.split())"),
}
HEAVY = {
    "train": Case("train --lang xx --list IN --epochs 1 --out out", *TRAINING, "train",
        "train('xx', out, word_list=given, epochs=1)"),
    "tune": Case("tune --lang xx --list IN --epochs 1 --trials 2 --out out", *TRAINING, "tune",
        "tune('xx', given, out, epochs=1, trials=2)"),
    "build --list": Case("build --lang xx --list IN --out out", *TRAINING, "build",
        "build('xx', out, word_list=given)"),
    "build --words": Case("build --words IN --out out", *WORDS, "build",
        "build('hu', out, words=[given])"),
}
# fmt: on


@cache
def peers() -> dict[str, list[str]]:
    dic = str(shipped_dictionary("hu"))
    return {
        "PyHyphen": [sys.executable, "-c", PYHYPHEN_LIST, dic],
        "Pyphen on text": [sys.executable, "-c", PYPHEN_TEXT, dic],
        "grep, sort, uniq": ["sh", "-c", "grep -o '[[:alpha:]]*' | sort | uniq -c | sort -rn"],
        "patgen": ["patgen", *PATGEN_FILES.split()],
    }


def measured(command: list[str], given: Path, stdin: Path, record: str = "measured") -> list[float]:
    """Wall seconds, CPU seconds and peak KiB of one run, in a folder and with caches of its own."""
    with TemporaryDirectory() as folder, stdin.open("rb") as source:
        shutil.copytree(given.parent, folder, dirs_exist_ok=True, copy_function=os.link)
        homes = dict.fromkeys(("XDG_DATA_HOME", "XDG_CACHE_HOME", "TEXMFHOME"), f"{folder}/home")
        done = subprocess.run(
            [sys.executable, "-S", "-c", METER, *command],
            cwd=folder,
            env=os.environ | homes | {"PYTHONDONTWRITEBYTECODE": "", "LC_ALL": "C.UTF-8"},
            stdin=source,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
        )
        if done.returncode:
            raise click.ClickException(f"{shlex.join(command)}\n{done.stderr.decode()}")
        return list(map(float, Path(folder, record).read_text().split()))


def cells(case: Case, size: int, clock: int) -> tuple[str, str, str, str]:
    """The command's time, the call's, the command's memory and the peer's time."""
    with TemporaryDirectory() as folder:
        given = Path(folder, "hyph_hu.dic" if case.make is dictionary else "input.txt")
        given.write_text(case.make(size), "utf-8")
        stdin, dic = given, str(shipped_dictionary("hu"))
        if case.peer == "patgen":
            write_patgen_files(compounds(size), Path(folder))
            (stdin := Path(folder, "answers")).write_text(patgen_answers("base"))
        arguments = [{"IN": given.name, "DIC": dic}.get(one, one) for one in case.command.split()]
        command = [str(Path(sys.executable).with_name("patgen-nn")), *arguments]
        program = API.format(module=case.module, given=given.name, dic=dic, call=case.call)
        if size == case.sizes[0] and case not in HEAVY.values():
            measured(command, given, stdin)  # compiles what a first run compiles
        ours = measured(command, given, stdin)
        called = measured([sys.executable, "-c", program], given, stdin, "called")
        theirs = "–"
        if case.peer and (case.peer not in SLOW_PEERS or size in case.sizes):
            theirs = shown(measured(peers()[case.peer], given, stdin)[clock])
        return shown(ours[clock]), shown(called[clock]), f"{ours[2] * 1.024e-3:,.0f}", theirs


def shown(seconds: float) -> str:
    return f"{seconds:.{2 if seconds < 1 else 1 if seconds < 20 else 0}f}"


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice([*CASES, *HEAVY]), metavar="[NAME]...")
@click.option("--heavy", is_flag=True, help="Also the rows that train or build.")
@click.option("--sizes", type=click.IntRange(1, 3), default=3, help="Only the N smallest inputs.")
@click.option("--cpu", is_flag=True, help="CPU time, not wall time: for a busy machine.")
def main(names: tuple[str, ...], heavy: bool, sizes: int, cpu: bool) -> None:
    header("Command", "Inputs", "Command, s", "API call, s", "Peak memory, MB", "Peer, s")
    for name in names or [*CASES, *(HEAVY if heavy else ())]:
        case = (CASES | HEAVY)[name]
        counts = [*case.sizes, 10 * case.sizes[1]][:sizes]
        columns = zip(*(cells(case, count, cpu) for count in counts), strict=True)
        *ours, theirs = map(" / ".join, columns)
        inputs = " / ".join(f"{count:,}" for count in counts)
        row(f"`{name}`", f"{inputs} {case.unit}", *ours, case.peer and f"{case.peer}: {theirs}")


if __name__ == "__main__":
    main()
