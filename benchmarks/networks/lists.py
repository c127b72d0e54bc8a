"""The labelled words of the experiments."""

import zlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

from patgen_nn.core.corpus import Corpus
from patgen_nn.core.marks import BREAK, CHANGE, NONE, mark
from patgen_nn.evaluate.engines import Libhyphen, stock_dictionary
from patgen_nn.labels.folder_sources import Folder
from patgen_nn.labels.held_out import is_held_out
from patgen_nn.labels.vocabulary import packages_of
from patgen_nn.language.folders import find_language
from patgen_nn.language.settings import Language
from patgen_nn.lists.hyphenated import read_hyphenated
from patgen_nn.lists.word_list import read_words

THESIS_WORDS = 81_910
NAMES = {"hu": "Hungarian", "is": "Icelandic", "cs": "Czech", "en": "English", "de": "German"}


@dataclass(frozen=True)
class Split:
    language: Language
    training: Corpus
    validation: Corpus  # for choosing settings; Hungarian alone has such words
    test: Corpus

    def with_training(self, count: int) -> "Split":
        """A smaller sample lies inside every larger one."""
        chosen = np.random.default_rng(0).permutation(len(self.training)) < count
        return replace(self, training=self.training.select(chosen))


def checksum(word: str) -> int:
    return zlib.crc32(word.encode())


@cache
def hungarian() -> Language:
    """Without the syllable rule, which would mend the networks' answers."""
    return replace(Folder.of("hu").language, syllables=None, morphology=None)


def labelled_by_stock(words: Iterable[str]) -> Corpus:
    language, stock = hungarian(), Libhyphen(stock_dictionary("hu"))
    marked = []
    for word in filter(set(language.alphabet).issuperset, words):
        labels = [NONE] * len(word)
        for spot in stock.breaks(word):
            labels[spot.at] = (
                CHANGE if spot.respells and language.change_at(word, spot.at) else BREAK
            )
        marked.append(mark(word, labels))
    return Corpus.from_marked(language.alphabet, marked)


@cache
def frequent_words(data: Path) -> list[str]:
    """In lower case. The cut falls among the words met once; a checksum keeps it from favouring
    the start of the alphabet."""
    listed, counts = read_words(data / "hu-nerkor/counts.tsv"), Counter()
    for word, count in zip(listed.words, listed.counts, strict=True):
        counts[word.lower()] += count
    words = filter(set(hungarian().alphabet).issuperset, counts)
    return sorted(words, key=lambda word: (-counts[word], checksum(word), word))[:THESIS_WORDS]


@cache
def split_of(data: Path, code: str) -> Split:
    """Hungarian is cut 70/20/10, as in the thesis; a hyphenated list 90/10."""
    if code == "hu":
        language, words = hungarian(), labelled_by_stock(frequent_words(data))
    else:
        known = Folder.of(code).language if find_language(code) else None
        listed = read_hyphenated(data / code / "words.wlh", known)
        language = known or replace(listed.language, code=code, sources=packages_of(code))
        words = listed.corpus()
    test = np.array([is_held_out(word) for word in words.words()])
    validation = np.array([code == "hu" and checksum(w) % 10 in (1, 2) for w in words.words()])
    return Split(language, *map(words.select, (~test & ~validation, validation, test)))
