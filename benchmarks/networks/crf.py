"""The baseline: a linear-chain CRF over the letter groups around each gap."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pycrfsuite

from networks.bench import Bench, System
from networks.lists import Split
from patgen_nn.core.corpus import Corpus
from patgen_nn.core.marks import mark, parse

_REACH, _LONGEST = 4, 5  # letters on each side of a gap, and in a group
_SPANS = [
    (start, stop)
    for start in range(2 * _REACH)
    for stop in range(start + 1, min(start + _LONGEST, 2 * _REACH) + 1)
]
_SETTINGS = {"c1": 0.0, "c2": 0.05, "max_iterations": 80}


def _features(word: str) -> list[list[str]]:
    padded = word.center(len(word) + 2 * _REACH, ".")
    return [
        [f"{start}{padded[gap + start : gap + stop]}" for start, stop in _SPANS]
        for gap in range(len(word))
    ]


def _trained(words: Corpus) -> bytes:
    trainer = pycrfsuite.Trainer(params=_SETTINGS, verbose=False)
    for word, labels in map(parse, words.marked()):
        trainer.append(_features(word), list(map(str, labels[:-1])))
    with TemporaryDirectory() as folder:
        trainer.train(f"{folder}/model")
        return Path(folder, "model").read_bytes()


def crf(bench: Bench, split: Split) -> System:
    name = f"{split.language.code}_{len(split.training)}_crf"

    def tag(words: Corpus) -> Corpus:
        tagger = pycrfsuite.Tagger()
        tagger.open(str(bench.kept(f"{name}.crfsuite", lambda: _trained(split.training))))
        marked = [mark(w, list(map(int, tagger.tag(_features(w))))) for w in words.words()]
        return Corpus.from_marked(words.alphabet, marked)

    return System(name, tag)
