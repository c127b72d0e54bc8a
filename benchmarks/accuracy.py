"""The released dictionaries against stock and against patgen, through libhyphen.

python benchmarks/accuracy.py hungarian --data DIR [BUILD]...
python benchmarks/accuracy.py frequent --data DIR [--against FILE.dic]
python benchmarks/accuracy.py agreement --data DIR
python benchmarks/accuracy.py rebuild
python benchmarks/accuracy.py lists --data DIR [--max-size KB] CODE...

The last two are whole builds; the others take seconds.
"""

import os
import re
import resource
import sys
from functools import partial
from pathlib import Path
from subprocess import run
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import click
import gold_sets
import numpy as np
from induction import (
    FILES,
    data_option,
    header,
    patgen_answers,
    row,
    seconds,
    write_patgen_files,
)

from patgen_nn.core.breaks import pieces
from patgen_nn.core.marks import unmark
from patgen_nn.distil.measures import count_wrong
from patgen_nn.evaluate.engines import Libhyphen, stock_dictionary
from patgen_nn.induction.levels import induce
from patgen_nn.induction.profile import PROFILES, Profile
from patgen_nn.labels.folder_sources import Folder
from patgen_nn.language.folders import shipped_dictionary
from patgen_nn.lists.word_list import read_words
from patgen_nn.patterns.pattern_set import PatternSet
from patgen_nn.pipeline.build import build
from patgen_nn.pipeline.evaluate import evaluate
from patgen_nn.pipeline.label import Labeller, shipped_tagger
from patgen_nn.tagger.list_examples import split_list
from patgen_nn.tagger.stored import read_tagger

FREQUENT_WORDS = 20_000


def broken(dic, words):
    engine = Libhyphen(dic)
    return [pieces(word, engine.breaks(word)) for word in words]


def corpus_words(data):
    """Most frequent first, in lower case."""
    letters = set(Folder.of("hu").language.alphabet)
    listed = read_words(data / "hu-nerkor/counts.tsv").words
    return [word for word in dict.fromkeys(listed) if letters.issuperset(word)]


def with_a_bare_piece(dic, words):
    """A y may be a vowel."""
    has_vowel = re.compile(f"[{Folder.of('hu').language.vowels}y]").search
    return ["-".join(cut) for cut in broken(dic, words) if cut[1:] and not all(map(has_vowel, cut))]


@click.group(help=__doc__)
def main():
    pass


def released_files(folder):
    """Of a build or a release: the file that LibreOffice gets, and the one for everything else."""
    return [folder / "libreoffice/hyph_hu_HU.dic", folder / "hyph_hu.dic"]


def listed_words():
    """Every real word that a build sees."""
    folder, stored = Folder.of("hu"), read_tagger(shipped_tagger("hu"))
    lists = (
        folder.real_words().weights,
        stored.lexicon.entries.words(),
        folder.stems(),
        folder.gold(),
    )
    return {word for words in lists for word in words}


@main.command()
@data_option
@click.argument("builds", nargs=-1, type=Path)
def hungarian(data, builds):
    """Stock, the released files and those in the folders of more BUILDS, on the gold sets."""
    folders = [shipped_dictionary("hu").parent, *builds]
    files = [stock_dictionary("hu"), *(dic for one in folders for dic in released_files(one))]
    engines, listed = list(map(Libhyphen, files)), listed_words()

    def scores(title, count, words):
        counts = [count(engine, words) for engine in engines]
        row(f"{title}, of {counts[0].of:,}", *counts)

    def by_listing(title, count, words):
        scores(title, count, words)
        new = gold_sets.unlisted(words, listed)
        scores("listed", count, sorted(set(words) - set(new)))
        scores("unlisted", count, new)

    header("Wrong / missed", "Stock", *(f"{one.name}: {n} level" for one in folders for n in "21"))
    rows, novels = gold_sets.compounds(data, "hu-compounds"), gold_sets.novel_words(data)
    by_listing("hu-compounds: seams", gold_sets.count_seams, rows)
    scores("lower-case rows", gold_sets.count_seams, list(filter(str.islower, rows)))
    by_listing("hu-novels: words", gold_sets.count_novels, novels)
    times = (sum(n for w, n in novels.items() if gold_sets.judge(one, w)[0]) for one in engines)
    row(f"wrong in the text, of {sum(novels.values()):,} words", *(f"{n:,}" for n in times))
    for name in ("hu-sigmorphon", "hu-prefixes"):
        by_listing(f"{name}: seams", gold_sets.count_seams, gold_sets.compounds(data, name))
    dev = [evaluate(dic, data / "hu-dev/words.tsv", "hu").score for dic in files]
    row(f"hu-dev: wrong, of {dev[0].words} words", *(s.wrong_words for s in dev))
    for kind in dev[0].wrong_by_kind:
        if any(counts := [s.wrong_by_kind[kind] for s in dev]):
            row(f"of these: {kind}", *counts)
    words = corpus_words(data)
    bare = (len(with_a_bare_piece(dic, words)) for dic in files)
    row(f"hu-nerkor: a piece with no vowel, of {len(words):,} words", *bare)
    row("Bytes", *(f"{dic.stat().st_size:,}" for dic in files))


@main.command()
@data_option
@click.option("--dic", type=Path, help="[default: the released file for LibreOffice]")
@click.option("--against", type=Path, help="Such as an earlier release. [default: stock]")
def frequent(data, dic, against):
    """Every difference among the most frequent words, and our pieces with no vowel."""
    dic, words = dic or released_files(shipped_dictionary("hu").parent)[0], corpus_words(data)
    sides = (
        broken(path, words[:FREQUENT_WORDS]) for path in (dic, against or stock_dictionary("hu"))
    )
    header("patgen-nn", str(against or "Stock"))
    for ours, stock in zip(*sides, strict=True):
        if ours != stock:
            row("-".join(ours), "-".join(stock))
    print("\nWith a piece that has no vowel:", *with_a_bare_piece(dic, words))


@main.command()
@data_option
def agreement(data):
    """The tagger alone on the gold sets, and the released files against it on unlisted words."""
    labeller, listed = Labeller("hu"), listed_words()
    rows, novels = gold_sets.compounds(data, "hu-compounds"), gold_sets.novel_words(data)
    words = [unmark(marked).lower() for marked in (*rows, *novels)]
    tagger = SimpleNamespace(breaks=dict(zip(words, labeller.breaks(words), strict=True)).get)
    header("The tagger alone", "Wrong / missed")
    row("hu-compounds", gold_sets.count_seams(tagger, rows))
    row("hu-novels", gold_sets.count_novels(tagger, novels))
    header("Unlisted words broken as the tagger does; not accuracy", "Words", "2 levels", "1 level")
    for name, marked in ("hu-compounds", rows), ("hu-novels", novels):
        words = [unmark(word).lower() for word in gold_sets.unlisted(marked, listed)]
        theirs = [pieces(word, tagger.breaks(word)) for word in words]
        files = released_files(shipped_dictionary("hu").parent)
        same = (sum(map(list.__eq__, broken(dic, words), theirs)) for dic in files)
        row(name, f"{len(words):,}", *(f"{count / len(words):.1%}" for count in same))
    header("Kept out of the tagger's training", "Words", "Broken as labelled")
    for kind, count in labeller.data.report["held_out"].items():
        row(kind, f"{count['words']:,}", f"{1 - count['wrong'] / count['words']:.1%}")


@main.command()
def rebuild():
    """Time `build --lang hu` with an empty cache, and compare its files with the released ones."""
    with TemporaryDirectory() as folder:
        homes = dict.fromkeys(("XDG_CACHE_HOME", "XDG_DATA_HOME"), folder)
        command = [Path(sys.executable).with_name("patgen-nn"), "build", "--out", folder]
        taken = seconds(partial(run, command, check=True, env=os.environ | homes))
        pairs = zip(
            *map(released_files, (Path(folder), shipped_dictionary("hu").parent)), strict=True
        )
        same = all(built.read_bytes() == released.read_bytes() for built, released in pairs)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024 / 1e9
    header("Time", "Peak memory", "The released bytes")
    row(f"{taken / 60:.1f} min", f"{peak:.1f} GB", "yes" if same else "no")


def best_of_patgen(code, source):
    """The best of the four profiles, its wrong held-out and unlisted words, and its bytes.

    Our induction finds the profile; patgen itself then runs it, unless it lacks the capacity.
    """
    listed = split_list(code, source)
    language = listed.language
    sets = {name: induce(listed.training, language, Profile.parse(name)) for name in PROFILES}
    name = min(sets, key=lambda name: count_wrong(sets[name], listed.held_out, language))
    with TemporaryDirectory() as folder:
        write_patgen_files(listed.training.marked(), Path(folder))
        answers = patgen_answers(name).encode()
        done = run(["patgen", *FILES], input=answers, cwd=folder, capture_output=True)
        lines = list(sets[name]) if done.returncode else Path(folder, "out").read_text().split()
    held_out, known = listed.held_out, listed.vocabulary.weights
    unlisted = held_out.select(np.array([word not in known for word in held_out.words()]))
    wrong = [count_wrong(PatternSet.of(lines), words, language) for words in (held_out, unlisted)]
    by = "our plain induction" if done.returncode else "patgen"
    return f"{name}, {by}", wrong, len("\n".join([*lines, ""]).encode())


@main.command()
@data_option
@click.option("--max-size", type=int, metavar="KB")
@click.option("--out", type=Path, default="out", show_default=True)
@click.argument("codes", nargs=-1, required=True)
def lists(data, max_size, out, codes):
    """Wrong held-out words, of all and of those that no word list holds.

    The bytes are those of bare patterns. Ours have learnt the held-out words too.
    """
    ours = "`induce`", "`build --list`", "Fewer by", "Its tagger"
    sizes = "patgen's bytes", "Ours", "As `.dic`"
    header("List", "Held out", "patgen", *ours, *sizes, "Build")
    for code in codes:
        source, results = data / code / "words.wlh", []
        name, theirs, size = best_of_patgen(code, source)
        job = partial(
            build, code, out / code, word_list=source, max_size=max_size and 1000 * max_size
        )
        taken = seconds(lambda job=job, results=results: results.append(job()))
        report = results[0].report
        bare = next(out.glob(f"{code}/tex/*.pat.txt")).stat().st_size
        last = f"{size:,} ({name})", f"{bare:,}", f"{report.size:,}", f"{taken / 60:.0f} min"
        for title, scores, baseline in zip((code, "unlisted"), report.scores, theirs, strict=False):
            distilled, plain, tagger = scores.wrong_words.values()
            counts = (f"{count:,}" for count in (scores.words, baseline, plain, distilled))
            row(title, *counts, f"{1 - distilled / baseline:.1%}", f"{tagger:,}", *last)
            last = ()


if __name__ == "__main__":
    main()
