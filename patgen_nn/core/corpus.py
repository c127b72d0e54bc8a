"""Many words in flat arrays.

index    0 1 2 3 4 5 6 7 8
text     . a l m a . f a .      `.` is code 0, shared by neighbours
labels   0 0 0 1 0 0 0 0 0      of the gap *before* each symbol: al-ma
starts   0         5     8
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.breaks import SpellingChange
from patgen_nn.core.errors import InputError
from patgen_nn.core.marks import BREAK, SEAM, SIGNS

Bytes = NDArray[np.uint8]
_STRANGER = 255
_FIRST_SIGN = _STRANGER - len(SIGNS)  # code of a sign = this + its label


@dataclass(frozen=True)
class Corpus:
    alphabet: str  # code `i + 1` is `alphabet[i]`
    text: Bytes
    labels: Bytes  # see core.marks
    weights: NDArray[np.int32]  # of each gap

    @classmethod
    def from_marked(cls, alphabet: str, words: Sequence[str] | str) -> Self:
        """Encode marked (or bare) words, given as a sequence or as lines. Every gap weighs 1."""
        lines = words if isinstance(words, str) else "\n".join(words)
        points = np.frombuffer(f"\n{lines}\n"[: None if lines else 1].encode("utf-32-le"), "<u4")
        table = np.full(0x110000, _STRANGER, np.uint8)
        table[[ord(char) for char in "\n" + alphabet]] = range(len(alphabet) + 1)
        table[[ord(sign) for sign in SIGNS[1:]]] = range(_FIRST_SIGN + 1, _STRANGER)
        codes = table[points]
        if codes.max() == _STRANGER:
            raise InputError(f"{chr(points[codes.argmax()])!r} is not in the alphabet")
        is_symbol = codes <= _FIRST_SIGN
        before = np.roll(np.maximum(codes, _FIRST_SIGN) - np.uint8(_FIRST_SIGN), 1)
        text = codes[is_symbol]
        return cls(alphabet, text, before[is_symbol], np.ones(len(text), np.int32))

    @classmethod
    def join(cls, parts: Iterable[Self]) -> Self:
        first, *rest = parts
        text, labels, weights = (
            np.concatenate([getattr(first, name), *(getattr(part, name)[1:] for part in rest)])
            for name in ("text", "labels", "weights")
        )
        return cls(first.alphabet, text, labels, weights)

    @cached_property
    def starts(self) -> NDArray[np.intp]:
        """The boundary before each word, and the last one."""
        return np.flatnonzero(self.text == 0)

    @property
    def lengths(self) -> NDArray[np.intp]:
        return np.diff(self.starts) - 1

    def __len__(self) -> int:
        return len(self.starts) - 1

    def words(self) -> list[str]:
        return self._decode(self.text)

    def marked(self) -> list[str]:
        pairs = np.stack([self.labels + np.uint8(_FIRST_SIGN), self.text], axis=1).ravel()
        kept = np.ones(len(pairs), np.bool_)
        kept[::2] = self.labels > 0
        return self._decode(pairs[kept])

    def _decode(self, codes: Bytes) -> list[str]:
        chars = f"\n{self.alphabet}".ljust(_FIRST_SIGN + 1) + "".join(SIGNS)
        points = np.array([ord(char) for char in chars], "<u4")[codes]
        return points.tobytes().decode("utf-32-le").split("\n")[1:-1]

    def spread(self, per_word: NDArray[Any]) -> NDArray[Any]:
        """Repeat one value for each word at each of its gaps."""
        counts = np.diff(self.starts)
        counts[:1] += 1
        return np.repeat(per_word, counts) if len(self) else np.zeros(1, per_word.dtype)

    def any_in_word(self, per_gap: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """For each word, whether any of its gaps is set."""
        return np.logical_or.reduceat(per_gap, self.starts[:-1] + 1)

    def positions(self, chosen: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """Those that `select` keeps."""
        kept: NDArray[np.bool_] = self.spread(chosen)
        kept[0] = True
        return kept

    def select(self, chosen: NDArray[np.bool_]) -> Self:
        kept = self.positions(chosen)
        return type(self)(self.alphabet, self.text[kept], self.labels[kept], self.weights[kept])

    def slice(self, first: int, last: int) -> Self:
        """Words `first` to `last`, sharing this corpus's memory."""
        part = np.s_[self.starts[first] : self.starts[min(last, len(self))] + 1]
        return type(self)(self.alphabet, self.text[part], self.labels[part], self.weights[part])

    def weighted(self, per_word: NDArray[Any] | int) -> Self:
        """Multiply the weights of each word's gaps."""
        factor = per_word if isinstance(per_word, int) else self.spread(per_word.astype(np.int32))
        return replace(self, weights=self.weights * factor)

    def without_seams(self) -> Self:
        """Each seam labelled as a plain break: to an engine, vas|út is just vas-út."""
        return replace(self, labels=np.where(self.labels == SEAM, np.uint8(BREAK), self.labels))

    def inside_margins(self, left: int, right: int) -> NDArray[np.bool_]:
        """The gaps with at least `left` letters before them and `right` after."""
        boundary = self.text == 0
        outside = np.zeros(len(boundary), np.bool_)
        for shift in range(1, min(left, len(boundary)) + 1):
            outside[shift:] |= boundary[: len(boundary) - shift]
        for shift in range(min(right, len(boundary))):
            outside[: len(boundary) - shift] |= boundary[shift:]
        return ~outside

    def change_gaps(self, changes: Iterable[SpellingChange]) -> NDArray[np.bool_]:
        """The gaps around which stand the letters of one of these spelling changes."""
        found = np.zeros(len(self.text), np.bool_)
        by_pair: dict[str, NDArray[np.intp]] = {}
        for change in changes:
            codes = [self.alphabet.index(letter) + 1 for letter in change.left + change.right]
            split = len(change.left)
            pair = change.left[-1] + change.right[0]
            if pair not in by_pair:
                meet = (self.text[:-1] == codes[split - 1]) & (self.text[1:] == codes[split])
                by_pair[pair] = np.flatnonzero(meet) + 1
            gaps = by_pair[pair]
            for offset, code in enumerate(codes, -split):
                gaps = gaps[self.text.take(gaps + offset, mode="clip") == code]
            found[gaps] = True
        return found
