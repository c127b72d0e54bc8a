"""A loaded ``.dic`` file, which breaks one word at a time exactly as libhyphen does.

Liang's algorithm applies every pattern that matches. libhyphen instead keeps a *state*, the longest
beginning of a line that the letters read so far end with, and applies that state's line alone.
With ``a1b`` and ``xabc1``, the word ``xabe`` reaches the state ``xab`` and so gets no break.
"""

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cache, cached_property

from patgen_nn.core.breaks import Break
from patgen_nn.core.letters import is_letter
from patgen_nn.language.folders import SIGNATURE
from patgen_nn.patterns.dic_line import (
    ANY_SIGN,
    Replacement,
    UnchangedBreak,
    letters_in_bytes,
    letters_of,
    parsed,
)

SEPARATORS = "-–'’"  # libhyphen splits a word at these when the file has a single level
MANY_WORDS = 20_000  # from here on, `compiled` saves more time than loading Numba takes
_DIGITS = "0123456789"
_DIGIT = re.compile("[0-9]")
_plain = cache(Break)  # making a tuple for each break would take a tenth of the time


class DicLevel:
    """The pattern lines on one side of NEXTLEVEL. Each is parsed when a word first needs it."""

    def __init__(self, text: str = "") -> None:
        self.text = text
        self._start = _State(self, "", None)

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return DicLevel, (self.text,)

    @cached_property
    def _index(self) -> tuple[list[bytes], list[int], list[bytes]]:
        """The lines' letters in order, their numbers, and the lines. A dict would take longer."""
        data = self.text.encode(errors=ANY_SIGN)
        keys = letters_in_bytes(data).split(b"\n")
        numbers = sorted(range(len(keys)), key=keys.__getitem__)
        return list(map(keys.__getitem__, numbers)), numbers, data.split(b"\n")

    @cached_property
    def lines(self) -> dict[str, str]:
        """By their letters. Of two lines with the same letters, libhyphen keeps the later."""
        pairs = zip(letters_of(self.text).split("\n"), self.text.split("\n"), strict=True)
        return {letters: line for letters, line in pairs if letters}

    def line_of(self, letters: str) -> str | None:
        """The line with these letters; "" if they only begin a line, and None if not even that."""
        (keys, numbers, lines), key = self._index, letters.encode("utf-8", ANY_SIGN)
        at = bisect_right(keys, key)
        if at and keys[at - 1] == key:
            return lines[numbers[at - 1]].decode("utf-8", ANY_SIGN)
        return "" if at < len(keys) and keys[at].startswith(key) else None

    def forget(self, letters: str) -> None:
        """Drop the states that a new line with these letters may change."""
        if not letters.startswith(".") or letters == ".":
            self._start = _State(self, "", None)
            return
        state = self._start  # only the states that begin with a word's start can hold them
        for sign in letters[:-1]:
            state = state[sign]
        state.pop(letters[-1], None)

    def digits(self, word: str) -> tuple[list[int], dict[int, Replacement]]:
        """The winning digit after so many letters, and the replacements that go with them."""
        digits, state = [0] * (len(word) + 3), self._start
        last: dict[int, tuple[int, Replacement]] = {}  # by gap, with its digit
        for end, sign in enumerate(f".{word}."):
            state = state[sign]
            for back, digit, change in state.claims:
                if digit > digits[gap := end - back]:
                    digits[gap] = digit
                    if change and (start := change.start + end - len(state.letters)) >= 0:
                        new = change._replace(start=start)
                        old = last.get(gap, (0, new))[1]
                        # libhyphen keeps an outranked replacement's span if it starts earlier.
                        last[gap] = digit, old._replace(text=new.text) if old.start < start else new
        return digits, {g: new for g, (n, new) in last.items() if n == digits[g]} if last else {}

    def breaks(self, word: str) -> list[Break]:
        """Every break between two letters, whatever the margins."""
        digits, replaced = self.digits(word)
        found = [_plain(gap) for gap in range(1, len(word)) if digits[gap] & 1]
        if replaced:
            return [replaced[s.at].at(word, s.at) if s.at in replaced else s for s in found]
        return found


class _State(dict[str, "_State"]):
    """Maps a letter to the next state, and works that out the first time that it is asked."""

    __slots__ = ("claims", "fallback", "letters", "level")

    def __init__(
        self, level: DicLevel, letters: str, fallback: "_State | None", line: str = ""
    ) -> None:
        self.level, self.letters = level, letters
        self.fallback = fallback  # the longest shorter state that these letters end with
        own = parsed(line)
        self.claims = [  # how many letters back, the digit, and its replacement
            (len(letters) - gap, digit, digit % 2 and own.replaces_at(gap) and own.replacement)
            for gap, digit in enumerate(own.digits)
            if digit
        ]

    def __missing__(self, sign: str) -> "_State":
        following = self if self.fallback is None else self.fallback[sign]
        if (line := self.level.line_of(letters := self.letters + sign)) is not None:
            following = _State(self.level, letters, following, line)
        self[sign] = following
        return following


Trace = list[tuple[DicLevel, str]]


@dataclass(frozen=True)
class Dictionary:
    patterns: DicLevel
    compounds: DicLevel | None  # the lines above NEXTLEVEL; without them, words split at SEPARATORS
    margins: tuple[int, int]
    compound_margins: tuple[int, int]  # after and before a seam that the first level finds
    no_hyphen: tuple[str, ...]  # no break stands on either side of these
    notes: tuple[str, ...] = ()  # the file's comments

    @property
    def levels(self) -> list[DicLevel]:
        """In the file's order."""
        return [self.compounds, self.patterns] if self.compounds else [self.patterns]

    @cached_property
    def is_ours(self) -> bool:
        """Such a file is closed, and if it finds seams it is not meant for Pyphen."""
        return any(SIGNATURE in title for title in self.notes[:1])

    @cached_property
    def finds_seams(self) -> bool:
        """Whether a first level cuts between letters, and not just at hyphens."""
        return self.compounds is not None and any(map(str.isalpha, self.compounds.text))

    @property
    def is_for_pyphen(self) -> bool:
        return not (self.is_ours and self.finds_seams)

    @cached_property
    def letters(self) -> str:
        """The lower-case letters that the patterns use, and apostrophes at which no word is cut."""
        signs = {sign for level in self.levels for sign in set(letters_of(level.text))}
        letters = {sign for sign in signs if is_letter(sign) and sign == sign.lower()}
        return "".join(sorted(letters | signs.intersection("'’").difference(self.no_hyphen)))

    def breaks(self, word: str, trace: Trace | None = None) -> list[Break]:
        """The breaks of a lower-case word. `trace` collects each piece that a level is given."""
        if self.compounds is None and trace is None and word.isalpha():
            found, (left, right) = self.patterns.breaks(word), self.margins
            if not found or left <= found[0].at <= found[-1].at <= len(word) - right:
                return found
            return _inside(word, found, left, right)
        found = self._piece(_DIGIT.sub(".", word), True, True, [] if trace is None else trace)
        barred = {
            gap
            for text in self.no_hyphen
            if text in word
            for start in range(len(word))
            if word.startswith(text, start)
            for gap in (start, start + len(text))
        }
        return [spot for spot in _inside(word, found, *self.margins) if spot.at not in barred]

    def _piece(self, word: str, first: bool, last: bool, trace: Trace) -> list[Break]:
        """Cut at the first level's seams again and again; hyphenate what it leaves whole."""
        if self.compounds:
            trace.append((self.compounds, word))
            seams = self.compounds.breaks(word)
        else:
            gaps = range(1, len(word))
            seams = [Break(g) for g in gaps if word[g - 1] in SEPARATORS or word[g] in SEPARATORS]
        if not seams:
            trace.append((self.patterns, word))
            left, right = self.compound_margins
            return _inside(word, self.patterns.breaks(word), left * (not first), right * (not last))
        found, start = [], 0
        for seam in (*seams, Break(len(word))):
            final = seam.at == len(word)
            # A respelt piece is matched as it is written before the hyphen: Schiff-fahrt.
            piece = seam.split(word)[0][start:]
            if len(piece) >= len(word):
                piece = word[start : seam.at]  # or it might be cut for ever
            inner = self._piece(piece, first and not start, last and final, trace)
            found += [s._replace(at=s.at + start) for s in inner if s.at + start < seam.at]
            found.append(seam)
            start = seam.at
        return found[:-1]


def _inside(word: str, breaks: list[Break], left: int, right: int) -> list[Break]:
    """Apply the margins. Digits at the ends do not count, and letters that a break adds do."""
    first = left + len(word) - len(word.lstrip(_DIGITS))
    last = len(word.rstrip(_DIGITS)) - right
    if left > 1 and word.startswith(("ﬃ", "ﬄ")):
        first -= 1  # libhyphen counts these ligatures as two letters

    def fits_respelt(spot: Break) -> bool:
        if not (spot.respells or isinstance(spot, UnchangedBreak)):
            return False
        head, tail = spot.split(word)
        return (spot.at >= first or len(head) >= left) and (spot.at <= last or len(tail) >= right)

    return [s for s in breaks if first <= s.at <= last or fits_respelt(s)]
