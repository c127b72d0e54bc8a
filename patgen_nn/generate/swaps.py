"""New words by analogy: as massive is to massiveness, so conclusive is to conclusiveness."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, permutations

import numpy as np

from patgen_nn.core.corpus import Corpus
from patgen_nn.generate.joins import Urn, join_spans

_SHORTEST_STEM, _LONGEST_ENDING = 4, 8
_MOST_ENDINGS = 40  # letters that more words begin with are a prefix, and no stem
_FEWEST_PAIRS = 2
_RELIABILITY = 0.5  # how much a swap gains by fitting most of the words that it could apply to
_MOST_WORDS = 400_000  # a larger list is sampled


class Swaps:
    """Swaps a word's ending for another, as often as the real words show that pair of endings.

    An ending here includes the stem's last letter, so ``e > eness`` is not tried after an s.
    """

    def __init__(self, words: Corpus) -> None:
        if len(words) > _MOST_WORDS:
            words = words.select(np.random.default_rng(0).permutation(len(words)) < _MOST_WORDS)
        self._words, spellings = words, words.words()
        pairs = {pair: n for pair, n in Counter(_pairs(spellings)).items() if n >= _FEWEST_PAIRS}
        numbers = {ending: n for n, ending in enumerate(sorted({old for old, _ in pairs}))}
        self._endings = Corpus.from_marked(words.alphabet, list(numbers))
        owners: list[list[int]] = [[] for _ in numbers]
        for number, word in enumerate(spellings):
            for cut in _cuts(word):
                if (ending := numbers.get(word[cut - 1 :])) is not None:
                    owners[ending].append(number)
        self._owners = np.array([number for some in owners for number in some], np.intp)
        self._first_owner = np.cumsum([0, *map(len, owners)])
        rows = [(numbers[old], numbers[new], n) for (old, new), n in pairs.items()]
        self._old, self._new, counts = np.array(rows, np.intp).reshape(-1, 3).T
        fitting = counts / np.diff(self._first_owner)[self._old]
        self._urn = Urn((counts - _FEWEST_PAIRS + 0.5) * fitting**_RELIABILITY)

    def draw(self, count: int, random: np.random.Generator) -> Corpus:
        """Likely words come several times, and real ones too. Their labels mean nothing."""
        words, endings = self._words, self._endings
        if not self._urn.total:
            return words.slice(0, 0)
        swap = self._urn.draw(count, random)
        old, new = self._old[swap], self._new[swap]
        word = self._owners[random.integers(self._first_owner[old], self._first_owner[old + 1])]
        cut = words.starts[word + 1] - endings.lengths[old]
        spans = words.starts[word], cut, endings.starts[new] + 1, endings.starts[new + 1]
        return join_spans(words, endings, np.stack(spans, axis=1))


def backwards(words: Corpus) -> Corpus:
    """Spelt from the end, so that `Swaps` swaps their beginnings."""
    return replace(words, text=words.text[::-1].copy())


def _cuts(word: str) -> range:
    return range(max(len(word) - _LONGEST_ENDING, _SHORTEST_STEM), len(word) + 1)


def _pairs(words: Sequence[str]) -> Iterator[tuple[str, str]]:
    """The two endings of each two words that part after a common stem."""
    for _, family in groupby(sorted(words), lambda word: word[:_SHORTEST_STEM]):
        by_stem = defaultdict(list)
        for word in family:
            for cut in _cuts(word):
                by_stem[word[:cut]].append(word[cut - 1 :])
        for endings in by_stem.values():
            if 1 < len(endings) <= _MOST_ENDINGS:
                yield from (two for two in permutations(endings, 2) if two[0][1:2] != two[1][1:2])
