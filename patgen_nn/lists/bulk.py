"""Reading a tidy list in a few passes over the whole text, ten times as fast as row by row.

A function here gives None for a list that it cannot vouch for. That one is then read by rows.
"""

import re
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.corpus import Corpus
from patgen_nn.core.letters import is_letter
from patgen_nn.language.settings import MAX_ALPHABET, MAX_WORD_LENGTH, Language
from patgen_nn.lists.rows import HEADER, SAMPLE, TOTALS, Skipped, rows
from patgen_nn.patterns.apostrophes import LETTER_APOSTROPHE

_SIGNS = "-|~"
_DIGITS = b"0123456789"
_NO_COUNT = bytes(set(range(256)) - set(_DIGITS + b"\n"))
_TOP = re.compile(r"(?:\s*+.*+){200}")  # enough rows to tell a header and the columns
_MIX = np.uint64(0x9E3779B97F4A7C15)


class Columns(NamedTuple):
    words: str  # one a line; nothing has checked their letters yet
    counts: NDArray[np.int64] | None
    skipped: list[Skipped]  # the header


def tidy_columns(text: str, path: Path) -> Columns | None:
    """Take away the comments, the header, empty lines, and a count that ends every line."""
    if "#" in text:
        text = "".join([part.rstrip(" \t") for part in re.split("#.*", text)])
    skipped: list[Skipped] = []
    top = _TOP.match(text)
    first = top and next(rows(top[0], path, skipped), None)
    if first is None or any(line.cause != HEADER for line in skipped):
        return None
    text = text.split("\n", first.line - 1)[-1].rstrip("\n")
    text = re.sub("\n\n+", "\n", text)
    if first.number is None:
        return Columns(text, None, skipped)
    separator = next((ord(sign) for sign in "\t;, " if sign in text[:SAMPLE]), 0)
    data = f"{text}\n".encode(errors="replace")
    del text
    signs = np.frombuffer(data, np.uint8)
    edges = np.flatnonzero(np.diff(signs - _DIGITS[0] < 10))  # before each count, and its end
    before, last = edges[::2], edges[1::2]
    words = data.translate(None, _DIGITS + bytes([separator]))
    if (
        len(edges) != 2 * words.count(b"\n")
        or (signs[before] != separator).any()
        or (signs[last + 1] != ord("\n")).any()
        or (last - before).max() > 18
        or len(words) != len(data) - (last + 1 - before).sum()
    ):
        return None
    counts = np.fromstring(data.translate(None, _NO_COUNT), np.int64, sep="\n")
    # A spreadsheet's row of totals is no word.
    may_be_total = (counts[2:] == counts.cumsum()[1:-1]).any()
    if may_be_total and any(f"\n{name}\n".encode() in words for name in TOTALS):
        return None
    return Columns(words[:-1].decode(), counts, skipped)


def clean_corpus(text: str, language: Language | None) -> Corpus | None:
    """The words, if every line is a new lower-case word with plain marks."""
    if not all(is_letter(char) or char in _SIGNS + "\n" for char in set(text[:SAMPLE])):
        return None
    points = np.frombuffer(text.encode("utf-32-le", "replace"), "<u4")
    letters = [chr(point) for point in np.flatnonzero(np.bincount(points))]
    letters = [char for char in letters if char not in _SIGNS + "\n"]
    if not 0 < len(letters) <= MAX_ALPHABET:
        return None
    if LETTER_APOSTROPHE in letters or not all(is_letter(x) and x == x.lower() for x in letters):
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
