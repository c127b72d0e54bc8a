"""Patching anyone's ``.dic`` lines, so that libhyphen and Pyphen both change in one word only.

libhyphen applies only the longest line that has begun to match, so a new ``.okos1o`` would hide an
old ``k2o`` at ``.oko``. Each new beginning therefore gets a copy of the line that it hides.
"""

from dataclasses import replace

from patgen_nn.core.breaks import Break
from patgen_nn.correct.set_patch import HIGHEST, Wanted, elsewhere, lone_digit
from patgen_nn.patterns.dic_line import Pattern, Replacement, parsed
from patgen_nn.patterns.dictionary import DicLevel, Dictionary
from patgen_nn.patterns.matching import matches, pyphen_breaks, winners

_LINE_LIMIT = 99  # libhyphen reads no longer line


class EditedLevel(DicLevel):
    def __init__(self, level: DicLevel) -> None:
        super().__init__()
        self.lines = dict(level.lines)
        self.edited: dict[str, str] = {}  # new and changed lines by their letters
        short = (text for text in self.lines if len(text) < _LINE_LIMIT)
        self._states = {text[:stop] for text in short for stop in range(1, len(text) + 1)}

    def line_of(self, letters: str) -> str | None:
        return self.lines.get(letters, "") if letters in self._states else None

    def applied(self, letters: str) -> Pattern:
        """What libhyphen applies on reaching the end of these letters, as a line for them."""
        start = next((at for at in range(len(letters)) if letters[at:] in self._states), 0)
        if line := self.lines.get(letters[start:]):
            return parsed(line).within(letters, start)
        return Pattern(letters, bytes(len(letters) + 1))

    def write(self, pattern: Pattern) -> None:
        lines, letters = self.lines, pattern.letters
        new = [letters[:n] for n in range(1, len(letters)) if letters[:n] not in self._states]
        hidden = [copy for copy in map(self.applied, new) if any(copy.digits)]
        for one in (*hidden, pattern):
            kept = one if one.odd_gaps else one._replace(replacement=None)
            lines[one.letters] = self.edited[one.letters] = str(kept)
        self._states.update(new, [letters])
        super().__init__()  # forgets the states that words have reached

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


class LinePatch:
    """`letters` are all that a word may hold; `blanked` are lines that only Pyphen still sees."""

    def __init__(self, dictionary: Dictionary, blanked: DicLevel, letters: str) -> None:
        self._letters = letters
        self._lower = EditedLevel(dictionary.patterns)
        self._upper = EditedLevel(dictionary.compounds) if dictionary.compounds else None
        self._dictionary = replace(dictionary, patterns=self._lower, compounds=self._upper)
        self.levels = [self._upper, self._lower] if self._upper else [self._lower]
        self._in_pyphen = [blanked, *self.levels]

    def impose(self, word: str, wanted: Wanted, reach: int) -> None:
        if not self._wrong_gaps(word, wanted):
            return
        piece = self._head_piece(word, reach)
        # The word comes again last: in Pyphen, the piece's new line may have replaced one it needs.
        for text in (word, piece, word):
            for gap in self._wrong_gaps(word, wanted):
                self._force(self._lower, text, gap, wanted[gap], reach)

    def _wrong_gaps(self, word: str, wanted: Wanted) -> list[int]:
        views = self._dictionary.breaks(word), pyphen_breaks(self._in_pyphen, word)
        found = [{spot.at: spot for spot in view} for view in views]
        return [gap for gap, spot in wanted.items() if any(f.get(gap) != spot for f in found)]

    def _head_piece(self, word: str, reach: int) -> str:
        """Stop the first level from cutting the word's beginning; return the piece that has it.

        Mending ``haus`` for ``haus|tür`` instead would change every compound with that piece.
        """
        last_gap = reach - 2
        while self._upper and (seams := self._upper.breaks(word)):
            for seam in seams:
                if seam.at <= last_gap:
                    self._force(self._upper, word, seam.at, None, reach)
            word = word[: next((seam.at for seam in seams if seam.at > last_gap), len(word))]
            if seams[-1].at <= last_gap:
                break
        return word

    def _force(
        self, level: EditedLevel, word: str, gap: int, spot: Break | None, reach: int
    ) -> None:
        padded = f".{word}."
        reach = min(reach, len(padded))
        if self._digit(word, gap, spot) > HIGHEST:
            for one in self.levels:
                self._carve(one, word, gap, reach)
        digit = self._digit(word, gap, spot)
        change = (
            Replacement.of(spot._replace(at=gap + 1), padded) if spot and spot.respells else None
        )
        shortest = gap + 2 + (spot.cut_after if spot else 0)
        reach = max(reach, min(shortest, len(padded)))
        for length in (*range(reach, len(padded) + 1), *range(reach - 1, shortest - 1, -1)):
            if level.add(Pattern(padded[:length], lone_digit(length, gap + 1, digit), change)):
                return

    def _digit(self, word: str, gap: int, spot: Break | None) -> int:
        """The lowest digit that gives `spot`. It must beat an odd one: engines differ on ties."""
        best = winners(match for level in self._in_pyphen for match in matches(level, word))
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
            for at, wider in elsewhere(f".{word}.", start, match.stop, reach, self._letters):
                if not level.add(nine.within(wider, start - at)) and not wider.endswith("."):
                    for sign in self._letters + ".":  # one letter later, on a line of its own
                        level.add(nine.within(wider + sign, start - at))
