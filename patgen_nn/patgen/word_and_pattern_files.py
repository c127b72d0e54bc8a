"""patgen's dictionaries and pattern files. Letters stay tokens: see `translate_file`."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.corpus import Bytes, Corpus
from patgen_nn.core.errors import InputError
from patgen_nn.core.kernel import kernel
from patgen_nn.core.trie import Ints
from patgen_nn.patgen.translate_file import FIRST_LETTER, HYPHENS, Tokens, Translation
from patgen_nn.patterns.pattern_set import merge, parse_pattern

MAX_LETTERS = 255  # in one dictionary; a letter is one byte in a Corpus
_DOT, _ZERO, _LINE_END = b".0\n"
_OUTRANKED_DIGIT = re.compile("[0-9](?=[0-9])")


@dataclass(frozen=True)
class PatgenDictionary:
    corpus: Corpus
    word_weights: Bytes
    announced: NDArray[np.bool_]  # the words before which the weight changed

    def render(self, found: Bytes, translation: Translation) -> bytes:
        """A ``pattmp`` file: the words, with the sign for each `found`, missed and wrong break."""
        corpus, firsts = self.corpus, self.corpus.starts[:-1] + 1
        signs = np.array([0, *HYPHENS], np.uint16)[2 * corpus.labels + found]
        special = corpus.weights != corpus.spread(self.word_weights)
        digits = ((corpus.weights + _ZERO) * special).astype(np.uint16)
        digits[firsts] = (self.word_weights + _ZERO) * self.announced
        letters = _tokens("\n" + corpus.alphabet)[corpus.text]
        tokens = np.stack([signs, digits, letters], axis=1)[1:].ravel()
        return translation.spell(tokens[tokens > 0], _hyphen_signs(translation))


def _hyphen_signs(translation: Translation) -> dict[int, int]:
    return dict(zip(translation.hyphens, HYPHENS, strict=True))


def _tokens(text: str) -> Tokens:
    return np.frombuffer(text.encode("utf-16-le"), "<u2")


def read_dictionary(path: Path, translation: Translation) -> PatgenDictionary:
    """A digit before a word weighs it and all later words; a digit inside it weighs one gap."""
    tokens = translation.read(path, _hyphen_signs(translation))
    used = np.ones(FIRST_LETTER + len(translation.letters), np.bool_)
    if len(translation.letters) > MAX_LETTERS:
        used = np.bincount(tokens, minlength=len(used)) > 0
    used[:FIRST_LETTER] = False
    alphabet = "".join(map(chr, np.flatnonzero(used)))
    if len(alphabet) > MAX_LETTERS:
        raise InputError(f"{len(alphabet)} different letters; the limit is {MAX_LETTERS}", path)
    codes = np.cumsum(used).astype(np.uint8)
    text, labels, weights, word_weights, announced = _words(tokens, codes)
    return PatgenDictionary(Corpus(alphabet, text, labels, weights), word_weights, announced)


@kernel
def _words(tokens: Tokens, codes: Bytes) -> tuple[Bytes, Bytes, Ints, Bytes, NDArray[np.bool_]]:
    size = len(tokens) + 2
    text, labels, word_weights = np.zeros((3, size), np.uint8)
    weights, announced = np.zeros(size, np.int32), np.zeros(size, np.bool_)
    at, word, weight = 1, 0, 1
    previous = 0  # the code of the symbol before `at`
    for token in tokens:
        code = codes[token]
        if (token >= _ZERO) & (code == 0):
            if previous:
                weights[at] = token - _ZERO
            else:
                announced[word] |= token - _ZERO != weight
                weight = token - _ZERO
            continue
        # Letters, hyphens and line ends come in no predictable order, so this part has no branch.
        ends = (token == _LINE_END) & (previous > 0)
        advances = ends | (code > 0)
        sign = (previous > 0) & (token != _DOT) & (token != _LINE_END)
        labels[at] = labels[at] if code > 0 else sign
        text[at], weights[at + 1], word_weights[word] = code, weight, weight
        weights[at] = weight if ends else weights[at]
        previous = code if advances else previous
        at, word = at + advances, word + ends
    return text[:at], labels[:at], weights[:at], word_weights[:word], announced[:word]


def read_patterns(path: Path, translation: Translation) -> tuple[dict[str, bytes], int]:
    """The patterns, as `PatternSet.digits`, and the number of lines."""
    text = translation.read(path, {_DOT: _DOT}).astype("<u2").tobytes().decode("utf-16-le")
    lines = _OUTRANKED_DIGIT.sub("", text).split("\n")[:-1]
    table: dict[str, bytes] = {}
    for number, line in enumerate(lines, 1):
        letters, digits = parse_pattern(line)
        if "." in letters[1:-1]:
            raise InputError("Bad edge_of_word: a dot must start or end its pattern", path, number)
        if letters and any(digits):
            merge(table, letters, digits)
    return table, len(lines)


def render_patterns(table: dict[str, bytes], translation: Translation) -> bytes:
    """One pattern a line, in the order of the translate file."""
    ordered = sorted(table)
    # With its line end, a pattern has as many symbols as gaps.
    letters = _tokens("\n".join([*ordered, ""]))
    digits = np.frombuffer(b"".join(map(table.__getitem__, ordered)), np.uint8)
    tokens = np.stack([(digits + _ZERO) * (digits > 0), letters], axis=1)
    return translation.spell(tokens.ravel(), {})
