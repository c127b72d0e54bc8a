"""Patching anyone's ``.dic`` lines, so that libhyphen and Pyphen both change in one word only.

libhyphen applies only the longest line that has begun to match, so a new ``.okos1o`` would hide an
old ``k2o`` at ``.oko``. Each new beginning therefore gets a copy of the line that it hides.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from patgen_nn.core.breaks import Break
from patgen_nn.correct.carving import Carver
from patgen_nn.correct.family import START, Families
from patgen_nn.correct.set_patch import (
    HIGHEST,
    Wanted,
    faults,
    head_piece,
    lone_digit,
)
from patgen_nn.patterns.dic_line import Pattern, Replacement, parsed
from patgen_nn.patterns.dictionary import DicLevel, Dictionary
from patgen_nn.patterns.matching import matches, pyphen_breaks, winners

_MOST_DELAYS = 2  # letters; beside a pattern of one letter, no line would ever be free
_UNDOABLE = 6  # a digit that can be outranked, and that one again


class EditedLevel(DicLevel):
    def __init__(self, level: DicLevel) -> None:
        super().__init__()
        self._base = level
        self.edited: dict[str, str] = {}  # new and changed lines by their letters
        self._states: dict[str, str | None] = {}  # what `line_of` has found, and what is written

    def result(self) -> DicLevel:
        """Of two lines with the same letters the later counts."""
        return DicLevel("\n".join([self._base.text, *self.edited.values()]))

    def line_of(self, letters: str) -> str | None:
        if letters not in self._states:
            self._states[letters] = self._base.line_of(letters)
        return self._states[letters]

    def applied(self, letters: str) -> Pattern:
        """What libhyphen applies on reaching the end of these letters, as a line for them."""
        starts = (at for at in range(len(letters)) if self.line_of(letters[at:]) is not None)
        start = next(starts, 0)
        if line := self.line_of(letters[start:]):
            return parsed(line).within(letters, start)
        return Pattern(letters, bytes(len(letters) + 1))

    def write(self, pattern: Pattern) -> None:
        letters = pattern.letters
        new = [letters[:n] for n in range(1, len(letters)) if self.line_of(letters[:n]) is None]
        hidden = [copy for copy in map(self.applied, new) if any(copy.digits)]
        self._states |= dict.fromkeys(new, "")
        for one in (*hidden, pattern):
            kept = one if one.odd_gaps else one._replace(replacement=None)
            self._states[one.letters] = self.edited[one.letters] = str(kept)
        self.forget(new[0] if new else letters)

    def add(self, more: Pattern) -> bool:
        """Merge in a pattern with one digit, unless a replacement would then serve two breaks."""
        old = self.applied(more.letters)
        digits = bytes(map(max, old.digits, more.digits))
        if digits == old.digits:
            self.write(old)
            return True
        kept = [gap for gap in old.odd_gaps if not more.digits[gap]]
        if kept and more.odd_gaps and (old.replacement or more.replacement):
            return False
        self.write(Pattern(more.letters, digits, old.replacement if kept else more.replacement))
        return True

    def move_breaks_back(self, letters: str) -> bool:
        """Free a line for a replacement by giving its breaks to shorter ones, if they can be."""
        line = self.applied(letters)
        for gap in line.odd_gaps:
            change = line.replacement if line.replaces_at(gap) else None
            shortest = max(gap + 1, change.start + change.length if change else 0)
            shorter = (
                Pattern(letters[:size], lone_digit(size, gap, line.digits[gap]), change)
                for size in reversed(range(shortest, len(letters)))
            )
            if not any(map(self.add, shorter)):
                return False
            self.write(line := line.with_digit(gap, 0))
        return True


class LinePatch:
    """`blanked` are lines that only Pyphen still sees; `encoding` is that of the file."""

    def __init__(
        self, dictionary: Dictionary, blanked: DicLevel, families: Families, encoding: str
    ) -> None:
        self._base, self._families, self._encoding = dictionary, families, encoding
        changes = (re.escape(one.left + one.right) for one in families.language.spelling_changes)
        self._may_respell = re.compile("|".join(["(?!)", *changes])).search
        self._lower = EditedLevel(dictionary.patterns)
        self._upper = EditedLevel(dictionary.compounds) if dictionary.compounds else None
        self._dictionary = replace(dictionary, patterns=self._lower, compounds=self._upper)
        self.levels = [self._upper, self._lower] if self._upper else [self._lower]
        self._in_pyphen = [blanked, *self.levels]
        self.reached: set[str] = set()  # the letters of the lines that change a break

    def result(self) -> Dictionary:
        upper = self._upper.result() if self._upper else None
        return replace(self._base, patterns=self._lower.result(), compounds=upper)

    def views(self, word: str) -> list[list[Break]]:
        found = self._dictionary.breaks(word)
        # In our own files the engines can differ only on which of two equal digits respells.
        if not self._base.is_for_pyphen or (self._base.is_ours and not self._may_respell(word)):
            return [found]
        left, right = self._base.margins
        others = pyphen_breaks(self._in_pyphen, word)
        return [found, [spot for spot in others if left <= spot.at <= len(word) - right]]

    def can_undo(self, word: str, gaps: Iterable[int]) -> bool:
        digits, views = self._lower.digits(word)[0], self.views(word)
        low = all(digits[gap] <= _UNDOABLE for gap in gaps if gap < len(digits))
        return low and views[0] == views[-1]

    def impose(self, word: str, wanted: Wanted, reach: int) -> None:
        texts = [word]
        if upper := self._upper:
            piece = head_piece(
                word,
                reach,
                lambda text: [seam.at for seam in upper.breaks(text)],
                lambda text, gap: self._force(upper, text, gap, None, reach),
            )
            # The word comes again last: in Pyphen, the piece's line may replace one that it needs.
            texts = [piece] if self._base.is_ours else [word, piece, word]
        for text in texts:
            for gap, spot in faults(self, word, wanted):
                self._force(self._lower, text, gap, spot, reach)

    @cached_property
    def _carver(self) -> Carver:
        letters = "".join(sorted({*self._base.letters, *self._families.language.alphabet}))
        letters = letters.encode(self._encoding, "ignore").decode(self._encoding)
        return Carver(letters, self._families.lemmas.words)

    def _force(
        self, level: EditedLevel, word: str, gap: int, spot: Break | None, reach: int
    ) -> None:
        padded = f".{word}."
        reach = min(reach, len(padded))
        if (digit := self._digit(level, word, gap, spot)) > HIGHEST:
            for one in self.levels:
                self._carve(one, word, gap, reach)
            digit = self._digit(level, word, gap, spot)
        change = (
            Replacement.of(spot._replace(at=gap + 1), padded) if spot and spot.respells else None
        )
        shortest = gap + 2 + (spot.cut_after if spot else 0)
        reach = max(reach, min(shortest, len(padded)))
        for length in (*range(reach, len(padded) + 1), *range(reach - 1, shortest - 1, -1)):
            if level.add(Pattern(padded[:length], lone_digit(length, gap + 1, digit), change)):
                self.reached.add(padded[:length].strip("."))
                return

    def _digit(self, level: EditedLevel, word: str, gap: int, spot: Break | None) -> int:
        """The lowest digit that gives `spot`. It must beat an odd one: engines differ on ties."""
        if not self._base.is_for_pyphen:
            top = level.digits(word)[0][gap]
        else:
            best = winners(match for one in self._in_pyphen for match in matches(one, word))
            top = best[gap][0] if gap in best else 0
        return top + top % 2 + bool(spot)

    def _carve(self, level: EditedLevel, word: str, gap: int, reach: int) -> None:
        claims = [match for match in matches(level, word) if match.gaps().get(gap) == HIGHEST]
        for start, pattern in claims:
            level.write(pattern.with_digit(gap + 1 - start, 0))
        for match in claims:
            start, (letters, _, change) = match
            index = gap + 1 - start
            kept = change if match.pattern.replaces_at(index) else None
            nine = Pattern(letters, lone_digit(len(letters), index, HIGHEST), kept)
            for at, wider in self._carver.elsewhere(f".{word}.", start, match.stop, reach):
                self._put(level, nine.within(wider, start - at))

    def _put(self, level: EditedLevel, pattern: Pattern, later: int = _MOST_DELAYS) -> None:
        """Add it; if its line cannot take it, on a line of its own for each next letter."""
        letters = pattern.letters
        if level.add(pattern):
            return
        if not letters.endswith("."):
            for sign in self._carver.signs if later else ():
                self._put(level, pattern.within(letters + sign, 0), later - 1)
        elif letters.startswith(".") and level.move_breaks_back(letters):
            self.reached.add(letters[1 : 1 + START].rstrip("."))
            level.add(pattern)
