"""The workbench's figures: random corrections, and `lint` on Pyphen's dictionaries.

    python benchmarks/workbench.py [corrections] [lint] [--data FOLDER]

`--data` (or PATGEN_NN_DATA) holds hu-nerkor/counts.tsv, whose words `fix` has never seen. Nothing
is written outside a temporary folder. Times are CPU time, child processes included. Each part takes
about two minutes.
"""

import argparse
import os
import random
import shutil
from collections import Counter, defaultdict
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pyphen
import simplemma

from patgen_nn.core.breaks import pieces
from patgen_nn.core.marks import BREAK, CHANGE, NONE, mark, unmark
from patgen_nn.correct.family import Families
from patgen_nn.evaluate.engine_check import JOINT, broken_in_child
from patgen_nn.evaluate.engines import stock_dictionary
from patgen_nn.language.folders import shipped_dictionary
from patgen_nn.lint.findings import Fault
from patgen_nn.lists.known_words import known_words, listed_words
from patgen_nn.patterns.dic_file import declared_encoding
from patgen_nn.patterns.file_language import language_of
from patgen_nn.patterns.load import load_dictionary
from patgen_nn.pipeline.fix import fix_file
from patgen_nn.pipeline.lint import lint

CORRECTIONS = 200
FREQUENT = 100_000
ENGINES = ("libhyphen", "Pyphen")


class Outcome(NamedTuple):
    right: list[int]  # corrected words, by engine
    words: int  # the frequent ones tried
    changed: dict[str, list[str]]  # the other words, by their kinship to a corrected one
    growth: int  # bytes
    seconds: float


def table(header, rows):
    for row in chain([header, ["---"] * len(header)], rows):
        print("|", " | ".join(f"{x:,}" if isinstance(x, int) else x for x in row), "|", flush=True)
    print()


def cpu_seconds():
    return sum(os.times()[:4])


def frequent_words(language, data):
    known = known_words(language)
    uses = Counter({word: share for word, share in known.items() if share})
    if data and language.code == "hu":
        uses |= Counter(listed_words([data / "hu-nerkor" / "counts.tsv"]))
    letters = set(language.alphabet)
    return [word for word, _ in uses.most_common() if letters >= set(word)][:FREQUENT]


def random_correction(word, dictionary, language, rng):
    """One or two gaps get another label: no break, a break or, where it fits, a spelling change."""
    labels = [NONE] * len(word)
    for spot in dictionary.breaks(word):
        labels[spot.at] = CHANGE if spot.respells and language.change_at(word, spot.at) else BREAK
    gaps = range(language.left_min, len(word) - language.right_min + 1)
    changing = [gap for gap in gaps if language.change_at(word, gap)]
    for gap in {rng.choice(changing or gaps), rng.choice(gaps)}:
        others = {NONE, BREAK, *[CHANGE] * (gap in changing)} - {labels[gap]}
        labels[gap] = rng.choice(sorted(others))
    return mark(word, labels)


def in_engines(path, words):
    settings = path, load_dictionary(path).margins, declared_encoding(path)
    return [broken_in_child(engine, *settings, words) for engine in ENGINES]


def try_corrections(source, folder, data):
    path = Path(shutil.copy(source, folder))
    dictionary, rng = load_dictionary(path), random.Random(6)
    language = language_of(path, dictionary)
    words = frequent_words(language, data)
    chosen = rng.sample([word for word in words if 6 <= len(word) <= 40], CORRECTIONS)
    marked = [random_correction(word, dictionary, language, rng) for word in chosen]
    before, start = in_engines(path, words), cpu_seconds()
    fix_file(path, [one.replace("-", "|") for one in marked])
    seconds = cpu_seconds() - start
    wanted = [JOINT.join(pieces(unmark(one), language.breaks(one))) for one in marked]
    right = [sum(map(str.__eq__, found, wanted)) for found in in_engines(path, chosen)]
    rows = zip(words, *before, *in_engines(path, words), strict=True)
    changed = [word for word, a, b, c, d in rows if (a, b) != (c, d) and word not in chosen]
    families = Families(language, ())
    stems = {stem: word for word in chosen for stem in families.stems(word)}
    kinds = {"form": [], "built on it": [], "unrelated": []}
    for word in changed:
        bases = [base for stem, base in stems.items() if stem in word]
        lemmas = {simplemma.lemmatize(base, language.code).lower() for base in bases}
        same = simplemma.lemmatize(word, language.code).lower() in {*lemmas, *bases}
        kinds["form" if same else "built on it" if bases else "unrelated"].append(word)
    growth = path.stat().st_size - source.stat().st_size
    return Outcome(right, len(words), kinds, growth, seconds)


def correction_row(name, source, folder, data):
    right, words, changed, growth, seconds = try_corrections(source, folder, data)
    counts = map(len, changed.values())
    return [name, *right, words, *counts, f"{growth / 1000:+.0f} KB", f"{seconds:.1f} s"]


def corrections(folder, data):
    print(f"{CORRECTIONS} seeded random corrections; other words that change in either engine\n")
    sources = {"hu, ours": shipped_dictionary("hu")}
    sources |= {f"{tag}, Pyphen's": stock_dictionary(tag) for tag in ("hu", "en_US", "cs", "de_DE")}
    header = ["Dictionary", *(f"Right in {engine}" for engine in ENGINES), "Frequent words"]
    header += [
        "Same lemma (simplemma)",
        "Otherwise built on the word",
        "Unrelated",
        "Size",
        "CPU time",
    ]
    table(header, (correction_row(*source, folder, data) for source in sources.items()))


def lint_all(folder, data):
    paths = sorted({Path(str(path)) for path in pyphen.LANGUAGES.values()})
    by_kind, harmed = defaultdict(list), 0
    for path in paths:
        result = lint(path)
        harmed += result.harmful
        for group in result.groups:
            by_kind[group.kind].append((path.name, group))
    print(f"lint: {harmed} of Pyphen's {len(paths)} dictionaries have a harmful finding\n")
    rows = []
    for kind in filter(by_kind.__contains__, Fault):
        shown = [(name, group.witness) for name, group in by_kind[kind] if group.witness]
        example = "NOT CONFIRMED" if kind.harmful else "harmless"
        if shown:
            name, one = max(shown, key=lambda pair: pair[1].is_real)
            example = (
                f"{name}:{one.line}: {one.engine} gives {one.found}; {one.instead} {one.other}"
            )
            example += "" if one.is_real else " (made up)"
        lines = sum(len(group.findings) for _, group in by_kind[kind])
        rows.append([kind.label, len(by_kind[kind]), lines, len(shown), example])
    table(["Fault", "Files", "Findings", "Files with a witness", "Example"], rows)


def main():
    parts = {"corrections": corrections, "lint": lint_all}
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(parts)}; by default all")
    parser.add_argument("--data", type=Path, default=os.environ.get("PATGEN_NN_DATA"))
    options = parser.parse_args()
    for name in options.parts or parts:
        with TemporaryDirectory() as folder:
            os.environ["XDG_DATA_HOME"] = folder
            parts[name](Path(folder), options.data)


if __name__ == "__main__":
    main()
