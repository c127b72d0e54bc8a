"""Put a finished `build --list` of a bundled language into dicts/.

    python scripts/release_language.py cs out/cs

A build's tagger keeps the list's words, which we may not pass on. The released one keeps the
packages' most frequent words in their place, as the new patterns break them.
"""

import sys
from dataclasses import replace
from pathlib import Path

from patgen_nn.core.corpus import Corpus
from patgen_nn.core.files import write_files
from patgen_nn.distil.second_opinion import broken_by
from patgen_nn.labels.folder_sources import Folder
from patgen_nn.language.folders import shipped_dictionary
from patgen_nn.patterns.dic_file import read_dic
from patgen_nn.pipeline.label import TAGGER, shipped_tagger
from patgen_nn.tagger.stored import read_tagger, render_tagger

KEPT_WORDS = 100_000


def main(code: str, built: Path) -> None:
    dic, data = built / shipped_dictionary(code).name, read_tagger(built / TAGGER)
    vocabulary = Folder.of(code).real_words()
    if not set(vocabulary.weights).issuperset(
        data.lexicon.entries.select(data.lexicon.free).words()
    ):
        raise SystemExit("the tagger's lexicon has words from the list itself")
    words = Corpus.from_marked(data.language.alphabet, vocabulary.most_frequent(KEPT_WORDS))
    broken = broken_by(read_dic(dic), words)
    labels = broken.labels * broken.inside_margins(data.language.left_min, data.language.right_min)
    files = {
        shipped_dictionary(code): dic.read_bytes(),
        shipped_tagger(code): render_tagger(
            replace(data, analogues=replace(broken, labels=labels))
        ),
    }
    write_files(files, edits=list(files))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
