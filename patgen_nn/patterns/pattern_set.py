"""Liang's patterns, with the slow and obvious matcher that every other one is tested against."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from patgen_nn.core.breaks import Break, SpellingChange

TRIGGER = 7  # in a set with spelling changes: break and respell; 8 cancels it, 9 breaks plainly
_GAP = re.compile(r"([0-9]?)([^0-9]|$)")


def parse_pattern(text: str) -> tuple[str, bytes]:
    """A pattern's letters, dots included, and one digit for each gap, both ends included.

    >>> parse_pattern(".a2b1")
    ('.ab', b'\\x00\\x00\\x02\\x01')
    """
    gaps = _GAP.findall(text)
    letters = "".join(letter for _, letter in gaps)
    return letters, bytes(int(digit or 0) for digit, _ in gaps[: len(letters) + 1])


def format_pattern(letters: str, digits: bytes) -> str:
    gaps = zip(digits, [*letters, ""], strict=True)
    return "".join([f"{digit}{letter}" if digit else letter for digit, letter in gaps])


def merge(digits: dict[str, bytes], letters: str, more: bytes) -> None:
    """Add a pattern to a table, keeping the larger digit in each gap."""
    known = digits.get(letters)
    digits[letters] = more if known is None else bytes(map(max, known, more))


@dataclass(frozen=True)
class PatternSet:
    """Digits by letters. For each of `changes` it holds a *trigger*, such as ``s7sz``."""

    digits: dict[str, bytes] = field(default_factory=dict)
    changes: tuple[SpellingChange, ...] = ()
    left_min: int = 2
    right_min: int = 2

    @classmethod
    def of(
        cls,
        patterns: Iterable[str | tuple[str, bytes]],
        changes: tuple[SpellingChange, ...] = (),
        left_min: int = 2,
        right_min: int = 2,
    ) -> "PatternSet":
        """Build a set from written or parsed patterns, adding a trigger for each change.

        >>> PatternSet.of(["l1m"]).breaks("alma")
        [Break(at=2, cut_before=0, pre='', post='', cut_after=0)]
        """
        digits: dict[str, bytes] = {}
        for pattern in (*patterns, *(f"{c.left}{TRIGGER}{c.right}" for c in changes)):
            merge(digits, *(parse_pattern(pattern) if isinstance(pattern, str) else pattern))
        return cls(digits, changes, left_min, right_min)

    def __len__(self) -> int:
        return len(self.digits)

    def __iter__(self) -> Iterator[str]:
        """The written patterns, sorted by their letters."""
        return (format_pattern(*item) for item in sorted(self.digits.items()))

    def matches(self, word: str) -> Iterator[tuple[int, str]]:
        """The start in ``.word.`` and the letters of every pattern that matches."""
        padded = f".{word}."
        for start in range(len(padded)):
            for end in range(start + 1, len(padded) + 1):
                if padded[start:end] in self.digits:
                    yield start, padded[start:end]

    def values(self, word: str) -> list[int]:
        """The winning digit before each letter of a lower-case word, and after the last."""
        values = [0] * (len(word) + 3)
        for start, letters in self.matches(word):
            for gap, digit in enumerate(self.digits[letters], start):
                values[gap] = max(values[gap], digit)
        return values[1:-1]

    def breaks(self, word: str) -> list[Break]:
        values, found = self.values(word), []
        for gap in range(self.left_min, len(word) - self.right_min + 1):
            if values[gap] == TRIGGER and self.changes:
                found.append(next(c for c in self.changes if c.fits(word, gap)).at(gap))
            elif values[gap] % 2:
                found.append(Break(gap))
        return found
