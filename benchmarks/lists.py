"""Time and memory of reading a list of a million words, bare and as people save it.

    python benchmarks/lists.py

Each figure is the least of three processes. Time is the CPU time of the reading alone, and memory
is the whole process's peak. It takes about a minute.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from commands import compounds, measured
from induction import header, row

WORDS = 1_000_000
READ = """
import sys, time
from pathlib import Path
from resource import RUSAGE_SELF, getrusage
from patgen_nn.lists.hyphenated import read_hyphenated
from patgen_nn.lists.word_list import read_words
start = time.process_time()
globals()[sys.argv[1]](Path("list.txt"))
print(time.process_time() - start, getrusage(RUSAGE_SELF).ru_maxrss, file=open("called", "w"))"""


def forms(words: list[str]) -> dict[str, str]:
    bare = "\n".join([*words, ""])
    counted = "".join(f"{word}\t{WORDS // rank}\n" for rank, word in enumerate(words, 1))
    return {
        "bare": bare,
        "a comment line": f"# My words\n{bare}",
        "capitals": bare.title(),
        "counts": counted,
        "all three, and a header": f"# My words\nword\tcount\n{counted}".title(),
        "a repeated word": bare + words[0].title(),
    }


def main() -> None:
    broken = compounds(WORDS)
    lists = {"read_hyphenated": broken, "read_words": [word.replace("-", "") for word in broken]}
    header("Reader", "List", "Seconds", "Times the bare one's", "MB", "Times the bare one's")
    with TemporaryDirectory() as folder:
        path = Path(folder, "list.txt")
        for reader, words in lists.items():
            bare: list[float] = []
            for name, text in forms(words).items():
                path.write_text(text, "utf-8")
                command = [sys.executable, "-c", READ, reader]
                runs = [measured(command, path, path, "called") for _ in range(3)]
                seconds, size = map(min, zip(*runs, strict=True))
                bare = bare or [seconds, size]
                time = f"{seconds:.2f}", f"{seconds / bare[0]:.1f}"
                row(f"`{reader}`", name, *time, f"{size * 1.024e-3:.0f}", f"{size / bare[1]:.1f}")


if __name__ == "__main__":
    main()
