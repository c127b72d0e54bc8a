"""Reads a list that needs no mending in a few passes over whole arrays."""

import numpy as np

from patgen_nn.core.corpus import Corpus
from patgen_nn.core.letters import is_letter
from patgen_nn.language.settings import MAX_ALPHABET, MAX_WORD_LENGTH, Language
from patgen_nn.lists.rows import COLUMN_NAMES

_SIGNS = "-|~"
_GLANCE = 1000  # characters; most other lists show it at once
_MIX = np.uint64(0x9E3779B97F4A7C15)


def clean_corpus(text: str, language: Language | None) -> Corpus | None:
    """The words, if every line is a new lower-case word with plain marks; else None."""
    text = text.strip("\n")
    if not all(is_letter(char) or char in _SIGNS + "\n" for char in set(text[:_GLANCE])):
        return None
    points = np.frombuffer(text.encode("utf-32-le", "replace"), "<u4")
    letters = [chr(point) for point in np.flatnonzero(np.bincount(points))]
    letters = [char for char in letters if char not in _SIGNS + "\n"]
    if not 0 < len(letters) <= MAX_ALPHABET or text[:20].partition("\n")[0] in COLUMN_NAMES:
        return None
    if not all(is_letter(char) and char == char.lower() for char in letters):
        return None
    if language and not set(letters) <= set(language.alphabet):
        return None
    corpus = Corpus.from_marked(language.alphabet if language else "".join(letters), text)
    lengths, starts = corpus.lengths, corpus.starts
    signs = len(text) + 2 - len(corpus.text)
    stray = corpus.labels[starts].any() or corpus.labels[starts[:-1] + 1].any()
    if stray or signs > np.count_nonzero(corpus.labels):
        return None
    if lengths.min() == 0 or lengths.max() > MAX_WORD_LENGTH or _may_repeat(corpus):
        return None
    return corpus


def _may_repeat(corpus: Corpus) -> bool:
    """Whether two words have the same 64-bit hash, taken eight letters at a time."""
    padded = np.concatenate([corpus.text, np.zeros(8, np.uint8)])
    eights = np.ndarray(len(corpus.text), "<u8", padded, strides=(1,))
    hashes = np.zeros(len(corpus), np.uint64)
    words, at, left = np.arange(len(corpus)), corpus.starts[:-1] + 1, corpus.lengths
    while len(words):
        beyond = (8 * (8 - np.minimum(left, 8))).astype(np.uint64)
        mixed = (hashes[words] ^ eights[at] << beyond >> beyond) * _MIX
        hashes[words] = mixed ^ mixed >> np.uint64(32)
        more = np.flatnonzero(left > 8)
        words, at, left = words[more], at[more] + 8, left[more] - 8
    hashes.sort()
    return bool((hashes[1:] == hashes[:-1]).any())
