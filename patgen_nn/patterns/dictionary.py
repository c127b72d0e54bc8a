"""A loaded ``.dic`` file, matched the way libhyphen matches it.

That is not quite Liang's way: after each letter only the longest pattern prefix that ends there
counts, a first level cuts the word into pieces, and margins are measured after respelling.
"""

import re
from bisect import bisect_left
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from patgen_nn.core.breaks import Break, SpellingChange
from patgen_nn.patterns.pattern_set import parse_pattern

SEPARATORS = "-–'’"  # libhyphen splits a word at these when the file has a single level
_DIGITS = "0123456789"
_DIGIT = re.compile("[0-9]")
_REPLACEMENT = re.compile(r"/([^,=]*=[^,]*?)(?:,\s*([0-9]{1,3})\s*,\s*([0-9]{1,3}).*|,.*|\s*)$")

# A word's digits share one integer, with a lane for each gap and the last gap lowest. Digit d is d
# one-bits, so `|` takes the maximum in all gaps at once, and a lane's top one-bit tells the winner.
_LANE = 12
_ODD_DIGITS = 0b1_0101_0101
_RESPELT = 1 << 10  # a line with a replacement has a digit in this gap
_plain = cache(Break)  # making a tuple for each break would take a tenth of the time


class _Replaced(Break):
    """Made by a replacement that changes no letter, which libhyphen still measures as one."""

    __slots__ = ()


class Replacement(NamedTuple):
    """At a break, `length` letters from index `start` become `text`, whose ``=`` is the break."""

    text: str
    start: int
    length: int

    def at(self, word: str, gap: int) -> Break:
        """The smallest edit with this effect, so that all engines' results compare equal.

        >>> Replacement("sz=sz", 1, 3).at("asszony", 2)
        Break(at=2, cut_before=0, pre='z', post='', cut_after=0)
        """
        before, _, after = self.text.partition("=")
        head, tail = word[: self.start] + before, after + word[self.start + self.length :]
        spot = SpellingChange(word[:gap], word[gap:], head, tail).at(gap)
        return spot if spot.respells else _Replaced(gap)


def parse_line(line: str) -> tuple[str, bytes, Replacement | None]:
    """A pattern line's letters, its digits, and its replacement with `start` in those letters.

    >>> parse_line(".as7sz/sz=,2,1")[2]
    Replacement(text='sz=', start=2, length=1)
    """
    letters, digits = parse_pattern(line.partition("/")[0].partition(" ")[0].partition("\t")[0])
    found = _REPLACEMENT.search(line) if "/" in line else None
    if found is None:
        return letters, digits, None
    text, start, length = found.groups()
    first = int(start or 1) - 1 + letters.startswith(".")
    return letters, digits, Replacement(text, first, int(length or 0) or len(letters.strip(".")))


class Level:
    """The patterns of one level. A line is parsed only when a word first reaches it."""

    def __init__(self, lines: dict[str, str], overridden: int = 0) -> None:
        self.lines = lines  # by their letters
        self.overridden = overridden  # lines that lost to a later one with the same letters
        self._sorted = sorted(lines)
        self._start = _State(self, "", None)

    def has_prefix(self, letters: str) -> bool:
        index = bisect_left(self._sorted, letters)
        return index < len(self._sorted) and self._sorted[index].startswith(letters)

    def breaks(self, word: str) -> list[Break]:
        """Every break between two letters, whatever the margins."""
        packed, state = 0, self._start
        for char in f".{word}.":
            state = state[char]
            packed = packed << _LANE | state.packed
        lanes = _inner_lanes(len(word))
        found = []
        odd = packed & ~(packed >> 1) & lanes * _ODD_DIGITS
        while odd:
            bit = odd.bit_length() - 1
            odd ^= 1 << bit
            found.append(_plain(len(word) + 1 - bit // _LANE))
        if packed & lanes * _RESPELT:
            replaced = self._replacements(word)
            return [replaced[s.at].at(word, s.at) if s.at in replaced else s for s in found]
        return found

    def _replacements(self, word: str) -> dict[int, Replacement]:
        """By gap, the replacement on the line whose digit wins there."""
        values: dict[int, int] = {}
        replaced: dict[int, Replacement] = {}
        spans: dict[int, tuple[int, int]] = {}
        state = self._start
        for end, char in enumerate(f".{word}."):
            state = state[char]
            if not state.packed:
                continue
            offset = end - len(state.letters)
            for gap, digit in enumerate(state.digits, offset):
                if digit <= values.get(gap, 0):
                    continue
                values[gap] = digit
                replaced.pop(gap, None)
                if state.replacement and digit % 2:
                    text, start, length = state.replacement
                    start += offset
                    if 0 <= start <= gap <= start + length:
                        # libhyphen keeps an outranked replacement's span if it starts earlier.
                        if gap not in spans or start <= spans[gap][0]:
                            spans[gap] = start, length
                        replaced[gap] = Replacement(text, *spans[gap])
        return replaced


@cache
def _inner_lanes(letters: int) -> int:
    """The lowest bit of the lane of each gap between two letters of a dotted word."""
    return sum(1 << back * _LANE for back in range(2, letters + 1))


class _State(dict[str, "_State"]):
    """A state of the Aho-Corasick automaton; it finds each transition on first use."""

    __slots__ = ("digits", "fallback", "letters", "level", "packed", "replacement")

    def __init__(self, level: Level, letters: str, fallback: "_State | None") -> None:
        self.level, self.letters, self.fallback = level, letters, fallback
        packed = 0
        if line := level.lines.get(letters):
            _, self.digits, self.replacement = parse_line(line)
            flag = _RESPELT if self.replacement else 0
            for digit in self.digits:
                packed = packed << _LANE | (digit and (1 << digit) - 1 | flag)
        self.packed = packed

    def __missing__(self, char: str) -> "_State":
        following = self if self.fallback is None else self.fallback[char]
        if self.level.has_prefix(letters := self.letters + char):
            following = _State(self.level, letters, following)
        self[char] = following
        return following


@dataclass(frozen=True)
class Dictionary:
    patterns: Level
    compounds: Level | None  # the patterns above NEXTLEVEL; without them, words split at SEPARATORS
    margins: tuple[int, int]
    compound_margins: tuple[int, int]
    no_hyphen: tuple[str, ...]  # no break stands on either side of these
    notes: tuple[str, ...] = ()  # the file's comments

    def breaks(self, word: str) -> list[Break]:
        """The breaks of a lower-case word."""
        if self.compounds is None and word.isalpha():
            found = self.patterns.breaks(word)
            left, right = self.margins
            if not found or left <= found[0].at <= found[-1].at <= len(word) - right:
                return found
            return _inside(word, found, left, right)
        found = self._piece(_DIGIT.sub(".", word), first=True, last=True)
        barred = {
            gap
            for text in self.no_hyphen
            if text in word
            for start in range(len(word))
            if word.startswith(text, start)
            for gap in (start, start + len(text))
        }
        return [spot for spot in _inside(word, found, *self.margins) if spot.at not in barred]

    def _piece(self, word: str, first: bool, last: bool) -> list[Break]:
        """Cut at the first level again and again; hyphenate what it leaves whole."""
        seams = self._seams(word)
        if not seams:
            left, right = self.compound_margins
            return _inside(word, self.patterns.breaks(word), left * (not first), right * (not last))
        found, start = [], 0
        for seam in (*seams, Break(len(word))):
            final = seam.at == len(word)
            # A respelt piece is matched as it is written before the hyphen: Schiff-fahrt.
            piece = seam.split(word)[0][start:]
            if len(piece) >= len(word):
                piece = word[start : seam.at]  # or it might be cut for ever
            inner = self._piece(piece, first and not start, last and final)
            found += [s._replace(at=s.at + start) for s in inner if s.at + start < seam.at]
            found.append(seam)
            start = seam.at
        return found[:-1]

    def _seams(self, word: str) -> list[Break]:
        if self.compounds is not None:
            return self.compounds.breaks(word)
        gaps = range(1, len(word))
        return [
            Break(gap) for gap in gaps if word[gap - 1] in SEPARATORS or word[gap] in SEPARATORS
        ]


def _inside(word: str, breaks: list[Break], left: int, right: int) -> list[Break]:
    """Apply the margins. Digits at the ends do not count, and letters that a break adds do."""
    first = left + len(word) - len(word.lstrip(_DIGITS))
    last = len(word.rstrip(_DIGITS)) - right
    if left > 1 and word.startswith(("ﬃ", "ﬄ")):
        first -= 1  # libhyphen counts these ligatures as two letters

    def fits_respelt(spot: Break) -> bool:
        if not (spot.respells or isinstance(spot, _Replaced)):
            return False
        head, tail = spot.split(word)
        return (spot.at >= first or len(head) >= left) and (spot.at <= last or len(tail) >= right)

    return [s for s in breaks if first <= s.at <= last or fits_respelt(s)]
