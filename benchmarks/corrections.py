"""What seeded corrections do to a dictionary, judged by lemmas that `fix` never reads.

    python benchmarks/corrections.py [NAME...] [--count N] [--seed N] [--command PATGEN_NN]

A NAME is a .dic file, `ours`, `two-levels`, or Pyphen's name for one of its own. `--command` is
another release's `patgen-nn`. `--data` (or PATGEN_NN_DATA) holds hu-nerkor/counts.tsv, whose words
`fix` has never seen. It needs HanTa and Debian's hunspell-hu, hunspell-de-de and hunspell-en-us,
and takes a minute or two for each dictionary. Times are CPU time. The exit status is 1 if a target
is missed.
"""

import argparse
import os
import random
import shutil
import subprocess
import sys
from collections import Counter, defaultdict
from functools import cache
from os.path import commonprefix
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import NamedTuple

from lemma_judge import Judge

from patgen_nn.core.letters import without_accents
from patgen_nn.core.marks import BREAK, CHANGE, NONE, mark, unmark
from patgen_nn.evaluate.engines import Libhyphen, PyphenEngine, stock_dictionary
from patgen_nn.language.folders import shipped_dictionary, with_two_levels
from patgen_nn.lists.known_words import known_words, listed_words
from patgen_nn.patterns.dic_file import declared_encoding, read_dic
from patgen_nn.patterns.file_language import language_of

FREQUENT = 100_000
SEED = 6
OURS = str(Path(sys.executable).with_name("patgen-nn"))
KINDS = "form", "compound", "unknown", "other"
judge_of = cache(Judge)


class Outcome(NamedTuple):
    wrong: list[str]  # corrected words that an engine breaks otherwise
    forms: list[bool]  # for each form of the corrected lemmas that had to change, whether it did
    ambiguous: list[bool]  # the same for those that are forms of an uncorrected lemma too
    changed: dict[str, list[str]]  # the other words that changed, by kind
    growth: int  # bytes
    seconds: float
    one_more: float

    def meets_targets(self, count):
        small = self.growth < 100 * count and self.one_more < 2
        return not (self.wrong or self.changed["other"]) and fmean(self.forms) >= 0.95 and small


def frequent_words(language, data):
    uses = Counter({word: share for word, share in known_words(language).items() if share})
    if data and language.code == "hu":
        uses |= Counter(listed_words([data / "hu-nerkor" / "counts.tsv"]))
    letters = set(language.alphabet)
    return [word for word, _ in uses.most_common() if letters >= set(word)]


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


def chosen_words(words, judge, count, rng):
    """Words that Hunspell knows, each of another lemma."""
    taken, chosen = set(), []
    for word in rng.sample(words, len(words)):
        if len(chosen) < count and 6 <= len(word) <= 40 and (stems := judge.stems(word)):
            chosen += [word] * taken.isdisjoint(stems)
            taken |= stems
    return chosen


def in_engines(path, words):
    """Each word's breaks in libhyphen and, if the file is for it, in Pyphen."""
    dictionary = read_dic(path)
    engines = [Libhyphen(path, *dictionary.margins, declared_encoding(path))]
    engines += [PyphenEngine(path, *dictionary.margins)] if dictionary.is_for_pyphen else []
    return {word: [engine.breaks(word) for engine in engines] for word in words}


def follows(form, found, marked, language):
    """Whether it breaks as corrected, up to the last vowel that the two words share."""
    word = unmark(marked)
    common = word[: len(commonprefix([without_accents(form), without_accents(word)]))]
    last = max((at for at, letter in enumerate(common) if letter in language.vowels), default=0)
    last = min(last, min(len(form), len(word)) - language.right_min)
    wanted = [spot for spot in language.breaks(marked) if spot.at <= last]
    return all([spot for spot in view if spot.at <= last] == wanted for view in found)


def timed_fix(command, path, marked):
    given = path.with_name("given.txt")
    given.write_text("".join(f"{one.replace('-', '|')}\n" for one in marked), "utf-8")
    start = sum(os.times()[2:4])
    subprocess.run(
        [command, "fix", "--dic", path, "--file", given], stdout=subprocess.PIPE, check=True
    )
    return sum(os.times()[2:4]) - start


def judged(judge, given, before, after, language):
    """The `forms`, `ambiguous` and `changed` of an outcome."""
    by_lemma = {lemma: one for word, one in given.items() for lemma in judge.lemmas(word)}
    stems = set().union(*map(judge.stems, given))
    kin = [word for word in before if word not in given and judge.stems(word) & stems]
    forms, ambiguous = [], []
    corrected = set().union(*map(judge.any_lemmas, given))
    members = set(corrected)
    for word in kin:
        own = [by_lemma[lemma] for lemma in judge.lemmas(word) if lemma in by_lemma]
        members.update([word] * bool(own))
        if own and not any(follows(word, before[word], one, language) for one in own):
            followed = any(follows(word, after[word], one, language) for one in own)
            (forms if len(own) == len(judge.lemmas(word)) else ambiguous).append(followed)
    changed = defaultdict(list)
    for word in before:
        if word not in given and before[word] != after[word]:
            changed[judge.kind(word, corrected, members)].append(word)
    return forms, ambiguous, changed


def try_corrections(source, folder, data, count, command=OURS, most=FREQUENT, seed=SEED):
    path = Path(shutil.copy(source, folder))
    dictionary, rng = read_dic(path), random.Random(seed)
    language = language_of(path, dictionary)
    words, judge = frequent_words(language, data)[:most], judge_of(language.code)
    chosen = chosen_words(words, judge, count + 1, rng)
    *marked, extra = [random_correction(word, dictionary, language, rng) for word in chosen]
    given = {unmark(one): one for one in marked}
    before, seconds = in_engines(path, words), timed_fix(command, path, marked)
    after, growth = in_engines(path, words), path.stat().st_size - source.stat().st_size
    wrong = [w for w, one in given.items() if any(v != language.breaks(one) for v in after[w])]
    found = judged(judge, given, before, after, language)
    return Outcome(wrong, *found, growth, seconds, timed_fix(command, path, [extra]))


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("names", nargs="*", default=["ours", "two-levels", "hu", "de_DE", "en_US"])
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--command", default=OURS)
    parser.add_argument("--data", type=Path, default=os.environ.get("PATGEN_NN_DATA"))
    options, met = parser.parse_args(), True
    released = with_two_levels(shipped_dictionary("hu"))
    ours = {"ours": released[0], "two-levels": released[-1]}
    header = "Dictionary", "Wrong", "Forms that follow", "With ambiguous ones", *KINDS
    print("|", " | ".join([*header, "Size", "Time", "One more"]), "|")
    for name in options.names:
        source = ours.get(name) or (Path(name) if name.endswith(".dic") else stock_dictionary(name))
        with TemporaryDirectory() as folder:
            os.environ["XDG_DATA_HOME"] = folder
            given = options.data, options.count, options.command
            found = try_corrections(source, folder, *given, seed=options.seed)
        cells = [name, len(found.wrong)]
        for forms in (found.forms, found.forms + found.ambiguous):
            cells.append(f"{fmean(forms):.1%} of {len(forms):,}")
        cells += [f"{len(found.changed[kind]):,}" for kind in KINDS]
        cells += [f"{found.growth / 1000:+,.0f} KB", f"{found.seconds:.1f} s"]
        print("|", " | ".join(map(str, cells)), f"| {found.one_more:.1f} s |", flush=True)
        for kind in KINDS[2:]:
            print(f"{kind}:", *found.changed[kind][:25], file=sys.stderr)
        met &= found.meets_targets(options.count)
    sys.exit(int(not met))


if __name__ == "__main__":
    main()
