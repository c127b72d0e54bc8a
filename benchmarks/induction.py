"""The induction beside the real patgen, on large lists, and with a searched profile.

python benchmarks/induction.py speed --data DIR [--quick]
python benchmarks/induction.py scale --data DIR
python benchmarks/induction.py search --data DIR

DIR holds is/words.wlh, cs/words.wlh and en/words.wlh. Each command prints a Markdown table.
"""

import io
import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from statistics import geometric_mean, median
from tempfile import TemporaryDirectory

import click
import numpy as np

from patgen_nn.core.corpus import Corpus
from patgen_nn.induction.apply import apply_patterns
from patgen_nn.induction.levels import induce
from patgen_nn.induction.profile import PROFILES, Profile
from patgen_nn.induction.search import search_profile
from patgen_nn.labels.held_out import is_held_out
from patgen_nn.lists.hyphenated import read_hyphenated
from patgen_nn.patterns.pattern_set import PatternSet
from patgen_nn.pipeline.patgen import run_patgen

FILES = ("words", "empty", "out", "translate")
REPEATS = 5  # of our runs, whose median counts; patgen takes long enough to run once
data_option = click.option(
    "--data",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    envvar="PATGEN_NN_DATA",
    required=True,
)


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*names: str) -> None:
    row(*names)
    row(*["---"] * len(names))


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def warm_seconds(work: Callable[[], object]) -> float:
    work()
    return median(seconds(work) for _ in range(REPEATS))


def training_words(source: Path) -> list[str]:
    return [w for w in source.read_text("utf-8").split() if not is_held_out(w.replace("-", ""))]


def patgen_answers(profile: str) -> str:
    levels = ["{1} {2}\n{3} {4} {5}\n".format(*level) for level in Profile.parse(profile).levels]
    return f"1 {len(levels)}\n{''.join(levels)}n\n"


def write_patgen_files(words: list[str], folder: Path) -> None:
    letters = sorted(set("".join(words)) - {"-"})
    (folder / "words").write_text("\n".join([*words, ""]), "utf-8")
    (folder / "translate").write_text("\n ".join([" 2 2", *letters]) + "\n", "utf-8")
    (folder / "empty").touch()


def speed_row(code: str, name: str, folder: Path) -> list[float]:
    """Print one case; return how many times as fast as patgen each of our three ways is."""
    profile, out, answers = Profile.parse(name), folder / "out", patgen_answers(name)
    # A warm cache includes Python's bytecode, which some installers do not write.
    env = os.environ | {"PYTHONPYCACHEPREFIX": str(folder / "cache"), "PYTHONDONTWRITEBYTECODE": ""}
    options = {"input": answers, "cwd": folder, "env": env, "capture_output": True, "text": True}

    def process(*command: str) -> None:
        subprocess.run([*command, *FILES], check=True, **options)

    def drop_in() -> None:
        run_patgen(*(folder / file for file in FILES), io.StringIO(answers), io.StringIO())

    def library() -> PatternSet:
        listed = read_hyphenated(folder / "words")
        return induce(listed.corpus(), listed.language, profile)

    try:
        theirs = seconds(partial(process, "patgen"))
        shown, expected = f"{theirs:.2f} s", out.read_text("utf-8").split()
    except subprocess.CalledProcessError as error:
        theirs, shown, expected = 0, error.stderr.strip(), None
    out.unlink(missing_ok=True)
    command = partial(process, str(Path(sys.executable).with_name("patgen-nn")), "patgen")
    ours = [warm_seconds(work) for work in (library, drop_in, command)]
    patterns = out.read_text("utf-8").split()
    if patterns != list(library()) or expected not in (None, patterns):
        raise click.ClickException(f"the patterns differ on {code} with {name}")
    times = (f"{one:.3f} s" + (f" ({theirs / one:.1f}×)" if theirs else "") for one in ours)
    row(code, name, f"{len(patterns):,}", "yes" if expected else "", shown, *times)
    return [theirs / one for one in ours]


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@data_option
@click.option("--quick", is_flag=True, help="Only Icelandic with the base profile.")
def speed(data: Path, quick: bool) -> None:
    """Wall time from the list's file to the patterns. Fails unless they are patgen's."""
    ways = "`induce` in process", "Drop-in in process", "Drop-in as a process"
    header("List", "Profile", "Patterns", "Same", "patgen", *ways)
    cases = {"is": ["base"]} if quick else {"is": PROFILES, "cs": PROFILES, "en": ["base"]}
    ratios = []
    with TemporaryDirectory() as folder:
        for code, names in cases.items():
            write_patgen_files(training_words(data / code / "words.wlh"), Path(folder))
            found = [speed_row(code, name, Path(folder)) for name in names]
            ratios += found if code != "en" else []
    means = (f"{geometric_mean(way):.1f}×" for way in zip(*ratios, strict=True))
    row("Geometric mean without en", "", "", "", "", *means)


def induce_compounds(source: Path, millions: int) -> tuple[int, int, float, float]:
    """Letters, patterns, seconds and peak GB for seeded compounds of two of the list's words."""
    listed = read_hyphenated(source)
    parts = listed.corpus().select(listed.corpus().lengths <= 8).marked()
    random, profile = np.random.default_rng(0), Profile.parse("w8")

    def batch() -> Corpus:
        pairs = random.integers(len(parts), size=(100_000, 2)).tolist()
        words = [f"{parts[head]}-{parts[tail]}" for head, tail in pairs]
        return Corpus.from_marked(listed.language.alphabet, words)

    induce(listed.corpus(), listed.language, profile)  # loads the kernels
    corpus = Corpus.join([batch() for _ in range(10 * millions)])
    start = time.perf_counter()
    patterns = induce(corpus, listed.language, profile)
    taken = time.perf_counter() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9
    return int(np.count_nonzero(corpus.text)), len(patterns), taken, peak


@main.command()
@data_option
def scale(data: Path) -> None:
    """Index and induce 1 and 10 million words with the w8 profile, each in a new process."""
    header("Words", "Letters", "Patterns", "Time", "Of 1 million's", "Peak memory")
    times = []
    for millions in (1, 10):
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            job = pool.submit(induce_compounds, data / "is/words.wlh", millions)
            letters, patterns, taken, peak = job.result()
        times.append(taken)
        figures = f"{taken:.2f} s", f"{taken / times[0]:.1f}×", f"{peak:.2f} GB"
        row(f"{millions} million", f"{letters:,}", f"{patterns:,}", *figures)


@main.command()
@data_option
def search(data: Path) -> None:
    """Wrong words among the held-out ones, which neither the search nor the induction sees."""
    header("List", "Profile", "Wrong words", "Wrong breaks", "Missed breaks", "Bytes", "Search")
    for code in ("is", "cs", "en"):
        listed = read_hyphenated(data / code / "words.wlh")
        corpus, language = listed.corpus(), listed.language
        held_out = np.array(list(map(is_held_out, corpus.words())))
        known, unseen = corpus.select(~held_out), corpus.select(held_out)
        wanted = unseen.labels * unseen.inside_margins(2, 2)
        for name in (*PROFILES, 1, 5):
            start = time.perf_counter()
            if isinstance(name, int):
                profile = search_profile(known, language, wrong_cost=name)
                label, taken = (
                    f"searched, wrong cost {name}",
                    f"{time.perf_counter() - start:.1f} s",
                )
            else:
                profile, label, taken = Profile.parse(name), name, ""
            patterns = induce(known, language, profile)
            found = apply_patterns(patterns, unseen).labels
            faults = unseen.any_in_word(found != wanted), found > wanted, found < wanted
            size = len("\n".join([*patterns, ""]).encode())
            row(code, label, *(f"{n:,}" for n in (*map(np.count_nonzero, faults), size)), taken)


if __name__ == "__main__":
    main()
