"""One pattern line of a ``.dic`` file, such as ``a1l`` or ``s7sz/sz=,1,1``."""

import re
from functools import lru_cache
from typing import NamedTuple

from patgen_nn.core.breaks import Break, SpellingChange
from patgen_nn.patterns.pattern_set import format_pattern, parse_pattern

ANY_SIGN = "surrogatepass"  # `lint` keeps the bytes that it cannot decode as such signs
_AFTER_LETTERS = re.compile(rb"[/ \t].*")
_REPLACEMENT = re.compile(r"/([^,=]*=[^,]*?)(?:,\s*([0-9]{1,3})\s*,\s*([0-9]{1,3}).*|,.*|\s*)$")


class UnchangedBreak(Break):
    """From a replacement that changes no letter. libhyphen still counts it as a respelling."""

    __slots__ = ()


class Replacement(NamedTuple):
    """At a break, `length` letters from index `start` become `text`, whose ``=`` is the break."""

    text: str
    start: int
    length: int

    @classmethod
    def of(cls, spot: Break, word: str) -> "Replacement":
        """The inverse of `at`. It takes a letter before the gap, since libhyphen needs one."""
        start = spot.at - max(spot.cut_before, 1)
        text = f"{word[start : spot.at - spot.cut_before]}{spot.pre}={spot.post}"
        return cls(text, start, spot.at + spot.cut_after - start)

    def at(self, word: str, gap: int) -> Break:
        """The smallest edit with this effect, so that all engines' results compare equal.

        >>> Replacement("sz=sz", 1, 3).at("asszony", 2)
        Break(at=2, cut_before=0, pre='z', post='', cut_after=0)
        """
        before, _, after = self.text.partition("=")
        head, tail = word[: self.start] + before, after + word[self.start + self.length :]
        spot = SpellingChange(word[:gap], word[gap:], head, tail).at(gap)
        return spot if spot.respells else UnchangedBreak(gap)


class Pattern(NamedTuple):
    """A line taken apart. It prints as that line."""

    letters: str  # dots included
    digits: bytes  # one before each letter, and one after the last
    replacement: Replacement | None = None

    def __str__(self) -> str:
        line = format_pattern(self.letters, self.digits)
        if self.replacement is None:
            return line
        text, start, length = self.replacement
        return f"{line}/{text},{start + 1 - self.letters.startswith('.')},{length}"

    def within(self, letters: str, offset: int) -> "Pattern":
        """The same effect from longer letters, in which these start at `offset`.

        >>> str(parsed("s7sz/sz=,1,1").within(".assz", 2))
        '.as7sz/sz=,2,1'
        """
        digits, old = (bytes(offset) + self.digits).ljust(len(letters) + 1, b"\0"), self.replacement
        return Pattern(letters, digits, old and old._replace(start=old.start + offset))

    def with_digit(self, gap: int, digit: int) -> "Pattern":
        return self._replace(digits=self.digits[:gap] + bytes([digit]) + self.digits[gap + 1 :])

    def replaces_at(self, gap: int) -> bool:
        """libhyphen ties a replacement only to the gaps that touch the letters it replaces."""
        change = self.replacement
        return change is not None and change.start <= gap <= change.start + change.length

    def break_at(self, gap: int) -> Break:
        """What an odd digit in this gap does to the line's own letters, in libhyphen."""
        change = self.replacement
        return change.at(self.letters, gap) if change and self.replaces_at(gap) else Break(gap)

    @property
    def odd_gaps(self) -> list[int]:
        return [gap for gap, digit in enumerate(self.digits) if digit % 2]


@lru_cache(1 << 16)
def parsed(line: str) -> Pattern:
    letters, digits = parse_pattern(line.partition("/")[0].partition(" ")[0].partition("\t")[0])
    found = _REPLACEMENT.search(line) if "/" in line else None
    if found is None:
        return Pattern(letters, digits)
    start = int(found[2] or 1) - 1 + letters.startswith(".")  # the file counts no dot, and from 1
    length = int(found[3] or 0) or len(letters.strip("."))
    return Pattern(letters, digits, Replacement(found[1], start, length))


def letters_in_bytes(lines: bytes) -> bytes:
    """``s7sz/sz=,1,1`` gives ``ssz``. On bytes, a whole file takes only milliseconds."""
    return _AFTER_LETTERS.sub(b"", lines).translate(None, b"0123456789")


def letters_of(lines: str) -> str:
    return letters_in_bytes(lines.encode(errors=ANY_SIGN)).decode(errors=ANY_SIGN)
