"""The table of docs/web.md: python -m benchmarks.web_sets DATA"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.gold_sets import compounds, count_novels, count_seams, novel_words
from patgen_nn.evaluate.engines import Libhyphen
from patgen_nn.language.folders import bundled_languages, shipped_dictionary
from patgen_nn.pipeline.export import export


def main(data: Path, out: Path) -> None:
    for code in bundled_languages():
        print(code, *export(shipped_dictionary(code), out / code, ["web"]).losses, sep="\n  ")
    seams, words = compounds(data, "hu-compounds"), novel_words(data)
    names = {"All patterns": "tex/hyph-hu.tex", "Firefox": "web/hyph_hu.dic"}
    names |= {"Typst": "web/hyph-hu.tex", "Android": "web/hyph-hu.pat.txt"}
    export(shipped_dictionary("hu"), out / "hu", ["tex"])
    for engine, name in names.items():
        matcher = Libhyphen(export(out / "hu" / name, out / engine, ["dic"]).paths[0])
        wrong = count_novels(matcher, words).wrong
        print(f"| {engine} | {count_seams(matcher, seams)} | {wrong} |")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(folder))
