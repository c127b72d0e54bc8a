"""What each pattern does for a language's words, so that the least useful ones can be left out."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import compress
from operator import add
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.corpus import Bytes, Corpus
from patgen_nn.core.kernel import kernel
from patgen_nn.core.trie import ROOT, Trie, build_trie, step, string_at
from patgen_nn.export.limits import Mask
from patgen_nn.language.settings import MAX_ALPHABET
from patgen_nn.patterns.pattern_set import PatternSet

Floats = NDArray[np.float64]
_UNSEEN = 2.0  # over its length, the worth of a pattern that no word here needs
_INDISPENSABLE = 1e12
_SET_ASIDE = 30  # of the rarer half of the words, one in so many serves only to measure
_JOINS = 4  # made-up compounds for each pattern


class Share(NamedTuple):
    part: int
    whole: int

    def __str__(self) -> str:
        return f"{self.part:,} of {self.whole:,}"


class Appraisal:
    """A set of patterns, tried on words with weights."""

    def __init__(
        self, patterns: PatternSet, weights: Mapping[str, int], vital: Collection[str] = ()
    ) -> None:
        """The patterns with the `vital` letters are worth more than all others."""
        self.patterns = patterns
        alphabet = "".join(sorted(set("".join(patterns.digits)) - {"."}))[:MAX_ALPHABET]
        words = list(filter(set(alphabet).issuperset, weights))
        self._words = Corpus.from_marked(alphabet, words)
        per_word = np.fromiter(map(weights.__getitem__, words), np.int32, len(words))
        self._aside = np.zeros(len(words), np.bool_)
        rarer = np.argsort(per_word, kind="stable")[: len(words) // 2]
        self._aside[rarer[::_SET_ASIDE]] = True
        self.letter_weights = self._weigh_letters(per_word)

        # Each pattern is followed by a filler, which lines its letters up with its digits.
        codes = {ord(letter): code for code, letter in enumerate("." + alphabet)}
        spelt = (".".join(patterns.digits) + ".").translate(codes).encode("utf-32-le")
        text = np.minimum(np.frombuffer(spelt, "<u4"), 255).astype(np.uint8)
        self._digits = np.frombuffer(b"".join(patterns.digits.values()), np.uint8)
        self._starts = np.cumsum([0, *map(len, patterns.digits.values())])
        self._trie = build_trie(text, self._starts[:-1], self._starts[1:] - 1)

        everything = np.ones(len(patterns), np.bool_)
        self._breaks, makers = self._decide(self._words, everything)
        joins = _joins(list(compress(words, ~self._aside)), _JOINS * len(patterns))
        join_makers = self._decide(Corpus.from_marked(alphabet, joins), everything)[1]
        size, gap_weights = len(patterns) + 1, self._words.spread(per_word * ~self._aside)
        self.worth: Floats = _UNSEEN / np.diff(self._starts)
        self.worth += np.bincount(makers + 1, gap_weights, size)[1:]
        self.worth += np.bincount(join_makers + 1, minlength=size)[1:]
        self.worth[np.fromiter(map(vital.__contains__, patterns.digits), np.bool_)] = _INDISPENSABLE

    def only(self, kept: Mask) -> PatternSet:
        return replace(self.patterns, digits=dict(compress(self.patterns.digits.items(), kept)))

    def differences(self, kept: Mask) -> tuple[Share, Share]:
        """The words that the `kept` patterns break differently: of those used, and of the rest."""
        differ = self._words.any_in_word(self._decide(self._words, kept)[0] != self._breaks)
        used, aside = (
            Share(differ[some].sum(), some.sum()) for some in (~self._aside, self._aside)
        )
        return used, aside

    def _decide(self, words: Corpus, kept: Mask) -> tuple[Mask, NDArray[np.int32]]:
        breaks, makers = _decide(self._trie, self._digits, self._starts, kept, words.text)
        outside = ~words.inside_margins(self.patterns.left_min, self.patterns.right_min)
        breaks[outside], makers[outside] = False, -1
        return breaks, makers

    def _weigh_letters(self, per_word: NDArray[np.int32]) -> dict[str, float]:
        """By letter, how often it occurs in one word, on average."""
        words = self._words
        counts = np.bincount(words.text, words.spread(per_word), len(words.alphabet) + 1)
        return dict(zip(words.alphabet, counts[1:] / max(per_word.sum(), 1), strict=True))


def _joins(words: list[str], count: int) -> list[str]:
    """Pairs of short words. Many patterns are there for compounds that no list holds."""
    short = sorted(words, key=len)[: len(words) // 3 + 1]
    return (
        list(map(add, *(Random(seed).choices(short, k=count) for seed in (0, 1)))) if words else []
    )


@kernel
def _decide(
    trie: Trie, digits: Bytes, starts: NDArray[np.intp], kept: Mask, text: Bytes
) -> tuple[Mask, NDArray[np.int32]]:
    """For each gap, whether it breaks, and the shortest pattern that makes it so, or -1.

    With a 1, a 2, a 3 and a 5 in a gap, either of the last two is enough. With no odd digit, no
    pattern is needed. So a set that keeps each gap's maker gives the same breaks.
    """
    breaks, makers = np.zeros(len(text), np.bool_), np.full(len(text), -1, np.int32)
    # By gap and digit, the shortest pattern that puts it there. Only a window of gaps is open.
    sizes = np.append(np.diff(starts), 1 << 30)  # the last one is that of -1, no pattern
    window = sizes[:-1].max()
    shortest = np.full((window, 10), -1, np.int32)
    for start in range(len(text)):
        node, first = ROOT, start % window
        for at in range(start, len(text)):
            node = step(trie, node, text[at])
            if node < 0:
                break
            pattern = string_at(trie, node)
            if pattern >= 0 and kept[pattern]:
                for offset in range(at - start + 2):
                    digit = digits[starts[pattern] + offset]
                    if digit:
                        gap = (first + offset) % window
                        if sizes[pattern] < sizes[shortest[gap, digit]]:
                            shortest[gap, digit] = pattern
        # No pattern that starts later reaches this gap.
        maker, odd, opposed = -1, False, False
        for level in range(9, 0, -1):
            pattern = shortest[first, level]
            shortest[first, level] = -1
            if pattern >= 0 and not opposed:
                opposed = maker >= 0 and odd != (level % 2 == 1)
                if not opposed and sizes[pattern] < sizes[maker]:
                    maker, odd = pattern, level % 2 == 1
        breaks[start], makers[start] = odd, maker if odd or opposed else -1
    return breaks, makers
