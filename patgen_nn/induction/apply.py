"""Applies a pattern set to a whole corpus at once."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from os.path import commonprefix

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.corpus import Bytes, Corpus
from patgen_nn.core.kernel import kernel
from patgen_nn.core.marks import CHANGE
from patgen_nn.core.threads import in_parallel, shares
from patgen_nn.core.trie import Ints
from patgen_nn.patterns.pattern_set import TRIGGER, PatternSet

_LANES, _BLOCK = 16, 256  # so many stretches of text are read in turn, each this far at a time


class CorpusMatcher:
    """A pattern set as an automaton over one alphabet's codes, to match millions of words."""

    def __init__(self, patterns: PatternSet, alphabet: str) -> None:
        self._patterns = patterns
        codes = {letter: code for code, letter in enumerate("." + alphabet)}
        usable = {
            letters: digits
            for letters, digits in patterns.digits.items()
            if "." not in letters[1:-1] and all(letter in codes for letter in letters)
        }
        # One filler after each pattern lines its letters up with its digits.
        text = np.array([codes[letter] for letters in usable for letter in letters + "."], np.uint8)
        digits = np.frombuffer(b"".join(usable.values()), np.uint8)
        starts = np.cumsum([0, *map(len, usable.values())])
        self._table = _automaton(text, starts, digits, len(codes), _prefix_count(usable))

    def digits(self, corpus: Corpus, threads: bool = True) -> Bytes:
        """The largest digit in each gap."""
        result = np.zeros(len(corpus.text) + 1, np.uint8)
        bounds = [
            int(corpus.starts[word]) for word in (shares(len(corpus)) if threads else (0, -1))
        ]
        in_parallel(lambda a, b: _match(*self._table, corpus.text, result, a, b), bounds)
        return result[:-1]

    def broken(self, corpus: Corpus, threads: bool = True) -> Corpus:
        """The corpus with the labels that the patterns give inside their margins."""
        patterns = self._patterns
        labels = labels_of(self.digits(corpus, threads), bool(patterns.changes))
        labels *= corpus.inside_margins(patterns.left_min, patterns.right_min)
        return replace(corpus, labels=labels)


def winning_digits(patterns: PatternSet, corpus: Corpus) -> Bytes:
    return CorpusMatcher(patterns, corpus.alphabet).digits(corpus)


def labels_of(digits: Bytes, with_changes: bool) -> Bytes:
    """What winning digits mean, whatever the margins."""
    labels = digits & np.uint8(1)
    if with_changes:
        labels[digits == TRIGGER] = CHANGE
    return labels


def apply_patterns(patterns: PatternSet, corpus: Corpus) -> Corpus:
    return CorpusMatcher(patterns, corpus.alphabet).broken(corpus)


def _prefix_count(texts: Iterable[str]) -> int:
    ordered = ["", *sorted(texts)]
    return sum(len(text) - len(commonprefix([before, text])) for before, text in pairwise(ordered))


@kernel
def _automaton(
    text: Bytes, starts: NDArray[np.intp], digits: Bytes, codes: int, prefixes: int
) -> tuple[Ints, Bytes]:
    """Aho and Corasick's: by state and code the next state, and by state the digits that apply.

    A state's row holds how many digits it has, and then those, from its last gap backwards.
    """
    width = np.diff(starts).max() if len(starts) > 1 else 0
    following = np.zeros((prefixes + 1, codes), np.int32)
    rows = np.zeros((prefixes + 1, width + 1), np.uint8)
    states = queued = 1
    for pattern in range(len(starts) - 1):
        state, last = np.int32(0), starts[pattern + 1] - 1
        for at in range(starts[pattern], last):
            code = text[at]
            if not following[state, code]:
                following[state, code] = states
                states += 1
            state = following[state, code]
        for back in range(last - starts[pattern] + 1):
            if digits[last - back]:
                rows[state, 0], rows[state, 1 + back] = back + 1, digits[last - back]
    queue, fallback = np.zeros((2, prefixes + 1), np.int32)
    for at in range(states):
        state = queue[at]
        shorter = fallback[state]
        for column in range(width + 1):
            rows[state, column] = max(rows[state, column], rows[shorter, column])
        for code in range(codes):
            child = following[state, code]
            if child:
                fallback[child] = following[shorter, code] if state else 0
                queue[queued] = child
                queued += 1
            else:
                following[state, code] = following[shorter, code]
    return following, rows


@kernel
def _match(following: Ints, rows: Bytes, text: Bytes, result: Bytes, first: int, last: int) -> None:
    """`first` and `last` are boundaries. With several lanes, one's cache misses hide another's."""
    at = np.linspace(first, last, _LANES + 1).astype(np.int64)
    for lane in range(_LANES):
        while text[at[lane]]:
            at[lane] -= 1
    stops, states = at[1:] + 1, np.zeros((_BLOCK + 1, _LANES), np.int32)
    while (at[:-1] < stops).any():
        states[0] = states[_BLOCK]
        for offset in range(_BLOCK):
            for lane in range(_LANES):
                code = text[min(at[lane] + offset, last)]
                states[offset + 1, lane] = following[states[offset, lane], code]
        for lane in range(_LANES):
            for offset in range(min(_BLOCK, stops[lane] - at[lane])):
                state, end = states[offset + 1, lane], at[lane] + offset + 1
                for back in range(rows[state, 0]):
                    if rows[state, 1 + back] > result[end - back]:
                        result[end - back] = rows[state, 1 + back]
        at[:-1] += _BLOCK
