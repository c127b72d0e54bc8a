"""Time `patgen-nn hyphenate` beside PyHyphen and Pyphen on our files, as whole processes.

    python benchmarks/hyphenate.py [--dic FILE] [--runs N] [--cpu]

The programs take turns, and each figure is the least of its runs. Texts draw real words by their
frequency, so caches help as they would in a book. Lists hold distinct compounds, so none does.
Each of the runs takes about 30 seconds.
"""

import argparse
import os
import random
import resource
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from wordfreq import get_frequency_dict, top_n_list

from patgen_nn.pipeline.languages import Choice

# PyHyphen's C class is called directly, which is the quickest way and needs no download.
PYHYPHEN = "import re, sys, hyphen.hnj; f = hyphen.hnj.hyphenator_(sys.argv[1], 2, 2, 2, 2).apply; "
PYHYPHEN_LIST = (
    PYHYPHEN + r"print('\n'.join([f(w, 0) for w in sys.stdin.read().split()]).replace('=', '-'))"
)
PYHYPHEN_TEXT = (
    PYHYPHEN + r"print(re.sub(r'\w{4,}', lambda m: f(m[0], 0), sys.stdin.read()), end='')"
)
PYPHEN = "import re, sys, pyphen; hu = pyphen.Pyphen(filename=sys.argv[1]); "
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


def distinct_words(count: int) -> str:
    parts = [word for word in top_n_list("hu", 20_000) if word.isalpha() and 4 <= len(word) <= 8]
    rng, found = random.Random(0), {}
    while len(found) < count:
        found["".join(rng.choices(parts, k=2))] = None
    return "\n".join(found)


def seconds(command: list[str], given: Path, cpu: bool) -> float:
    def now() -> float:
        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        return used.ru_utime + used.ru_stime if cpu else time.perf_counter()

    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    with given.open("rb") as source:
        start = now()
        subprocess.run(
            command, stdin=source, stdout=subprocess.DEVNULL, env=environment, check=True
        )
        return now() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dic", type=Path, help="default: the released Hungarian dictionary")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--cpu", action="store_true", help="CPU time: for a busy machine")
    options = parser.parse_args()
    files = Choice.of("hu", options.dic).files
    dic, for_pyphen = str(files[-1]), str(files[0])  # they differ where one has two levels
    launcher = str(Path(sys.executable).with_name("patgen-nn"))
    ours = [launcher, "hyphenate", *(["--dic", str(options.dic)] if options.dic else [])]
    on_list, on_text = [PYHYPHEN_LIST, PYPHEN_LIST], [PYHYPHEN_TEXT, PYPHEN_TEXT]
    cases = [
        ("One word", "asszonnyal", [], on_list),
        ("100,000 distinct words", distinct_words(100_000), [], on_list),
        ("1,000,000 distinct words", distinct_words(1_000_000), [], on_list[:1]),  # Pyphen: minutes
        ("Text, 10,000 words", prose(10_000), ["--text"], on_text),
        ("Text, 1,000,000 words", prose(1_000_000), ["--text"], on_text),
        ("HTML, 100,000 words", prose(100_000, "<p>{}</p>\n"), ["--html"], on_text),
    ]
    print(f"{Path(dic).name}, {os.path.getsize(dic):,} bytes\n")
    print("| Input | patgen-nn | PyHyphen | Pyphen |\n|---|---:|---:|---:|")
    with TemporaryDirectory() as folder:
        given = Path(folder, "input")
        for name, text, arguments, peers in cases:
            given.write_text(text, "utf-8")
            given_files = zip(peers, (dic, for_pyphen), strict=False)
            commands = [[*ours, *arguments], *([sys.executable, "-c", *p] for p in given_files)]
            rounds = [
                [seconds(c, given, options.cpu) for c in commands] for _ in range(options.runs)
            ]
            mine, *theirs = map(min, zip(*rounds, strict=True))
            cells = [f"{one:.2f} s ({one / mine:.1f}×)" for one in theirs] + ["–"]
            print(f"| {name} | {mine:.2f} s | {cells[0]} | {cells[1]} |", flush=True)


if __name__ == "__main__":
    main()
