"""Time `patgen-nn hyphenate` beside Pyphen on the same file, start-up and loading included.

    python benchmarks/hyphenate.py [--dic FILE] [--runs N]

Each figure is the least CPU time of a whole process. The texts draw real words from wordfreq by
their frequency, with capitals and punctuation, so both sides' caches help as they would in a book.
Each of the runs takes about 20 seconds.
"""

import argparse
import os
import random
import resource
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from wordfreq import get_frequency_dict

from patgen_nn.language.folders import BUNDLED
from patgen_nn.lists.word_list import read_words
from patgen_nn.pipeline.languages import released_dictionary

PYPHEN = "import re, sys, pyphen; hu = pyphen.Pyphen(filename=sys.argv[1]); "
PYPHEN_WORD = PYPHEN + "print(hu.inserted(sys.argv[2]))"
PYPHEN_LIST = PYPHEN + "print(*map(hu.inserted, sys.stdin.read().split()), sep='\\n')"
PYPHEN_TEXT = (
    PYPHEN + r"print(re.sub(r'\w+', lambda m: hu.inserted(m[0], '\xad'), sys.stdin.read()))"
)


def prose(count: int, paragraph: str = "{}\n") -> str:
    rng, frequencies = random.Random(0), get_frequency_dict("hu")
    known = {word: weight for word, weight in frequencies.items() if word.isalpha()}
    words = rng.choices(list(known), list(known.values()), k=count)
    sentences = [
        f"{' '.join(words[i : i + 6]).capitalize()}, {' '.join(words[i + 6 : i + 14])}."
        for i in range(0, count, 14)
    ]
    starts = range(0, len(sentences), 5)
    return "".join(paragraph.format(" ".join(sentences[i : i + 5])) for i in starts)


def seconds(command: list[str], given: Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    with given.open("rb") as source:
        subprocess.run(command, stdin=source, stdout=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dic", type=Path, help="default: the released Hungarian dictionary")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    dic = str(options.dic or released_dictionary("hu"))
    launcher = str(Path(sys.executable).with_name("patgen-nn"))
    ours = [launcher, "hyphenate", *(["--dic", dic] if options.dic else [])]
    forms = random.Random(0).sample(read_words(BUNDLED / "hu/web-words.txt.xz").words, 100_000)
    cases = [
        ("One word", "", ["asszonnyal"], [PYPHEN_WORD, dic, "asszonnyal"]),
        ("Text, 10,000 words", prose(10_000), ["--text"], [PYPHEN_TEXT, dic]),
        ("Text, 100,000 words", prose(100_000), ["--text"], [PYPHEN_TEXT, dic]),
        ("Text, 1,000,000 words", prose(1_000_000), ["--text"], [PYPHEN_TEXT, dic]),
        ("HTML, 100,000 words", prose(100_000, "<p>{}</p>\n"), ["--html"], [PYPHEN_TEXT, dic]),
        ("List, 100,000 distinct words", "\n".join(forms), [], [PYPHEN_LIST, dic]),
    ]
    print(f"{Path(dic).name}, {os.path.getsize(dic):,} bytes\n")
    print("| Input | patgen-nn | Pyphen | Speed-up |\n|---|---:|---:|---:|")
    with TemporaryDirectory() as folder:
        given = Path(folder, "input")
        for name, text, our_arguments, their_arguments in cases:
            given.write_text(text)
            commands = [*ours, *our_arguments], [sys.executable, "-c", *their_arguments]
            rounds = [[seconds(c, given) for c in commands] for _ in range(options.runs)]
            mine, theirs = map(min, zip(*rounds, strict=True))
            print(f"| {name} | {mine:.2f} s | {theirs:.2f} s | {theirs / mine:.1f}× |", flush=True)


if __name__ == "__main__":
    main()
