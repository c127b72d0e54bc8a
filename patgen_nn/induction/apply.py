"""Applies a pattern set to a whole corpus at once."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.corpus import Bytes, Corpus
from patgen_nn.core.kernel import kernel
from patgen_nn.core.marks import CHANGE
from patgen_nn.core.threads import in_parallel, shares
from patgen_nn.core.trie import ROOT, Trie, build_trie, step, string_at
from patgen_nn.patterns.pattern_set import TRIGGER, PatternSet


def winning_digits(patterns: PatternSet, corpus: Corpus) -> Bytes:
    """The largest digit in each gap."""
    codes = {letter: code for code, letter in enumerate("." + corpus.alphabet)}
    usable = {
        letters: digits
        for letters, digits in patterns.digits.items()
        if "." not in letters[1:-1] and all(letter in codes for letter in letters)
    }
    # One filler after each pattern lines its letters up with its digits.
    text = np.array([codes[letter] for letters in usable for letter in letters + "."], np.uint8)
    digits = np.frombuffer(b"".join(usable.values()), np.uint8)
    starts = np.cumsum([0, *map(len, usable.values())])
    trie = build_trie(text, starts[:-1], starts[1:] - 1)
    result = np.zeros(len(corpus.text) + 1, np.uint8)
    bounds = [int(corpus.starts[word]) for word in shares(len(corpus))]
    in_parallel(lambda a, b: _match(trie, starts, digits, corpus.text, result, a, b), bounds)
    return result[:-1]


def labels_of(digits: Bytes, with_changes: bool) -> Bytes:
    """What winning digits mean, whatever the margins."""
    labels = digits & np.uint8(1)
    if with_changes:
        labels[digits == TRIGGER] = CHANGE
    return labels


def apply_patterns(patterns: PatternSet, corpus: Corpus) -> Corpus:
    """The corpus with the labels that the patterns give inside their margins."""
    labels = labels_of(winning_digits(patterns, corpus), bool(patterns.changes))
    labels *= corpus.inside_margins(patterns.left_min, patterns.right_min)
    return replace(corpus, labels=labels)


@kernel
def _match(
    trie: Trie,
    starts: NDArray[np.intp],
    digits: Bytes,
    text: Bytes,
    result: Bytes,
    first: int,
    last: int,
) -> None:
    for start in range(first, last):
        node = ROOT
        for at in range(start, last + 1):
            node = step(trie, node, text[at])
            if node < 0:
                break
            pattern = string_at(trie, node)
            if pattern >= 0:
                for offset in range(at - start + 2):
                    digit = digits[starts[pattern] + offset]
                    if digit > result[start + offset]:
                        result[start + offset] = digit
            if at > start and not text[at]:
                break
