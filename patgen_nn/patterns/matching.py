"""Every line of a ``.dic`` file that matches a word. All of them count in Pyphen and in TeX."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from patgen_nn.core.breaks import Break
from patgen_nn.patterns.dic_line import Pattern, parsed
from patgen_nn.patterns.dictionary import DicLevel


class Match(NamedTuple):
    start: int  # in ``.word.``
    pattern: Pattern

    @property
    def stop(self) -> int:
        return self.start + len(self.pattern.letters)

    def gaps(self) -> dict[int, int]:
        """Its digits by the word's letters before them: ``l1m`` in ``alma`` gives ``{2: 1}``."""
        return {gap: n for gap, n in enumerate(self.pattern.digits, self.start - 1) if n}


def states(level: DicLevel, word: str) -> Iterator[tuple[int, int, str]]:
    """The start, stop and line (or "") of each part of ``.word.`` that begins a line."""
    padded = f".{word}."
    for start in range(len(padded)):
        for stop in range(start + 1, len(padded) + 1):
            if (line := level.line_of(padded[start:stop])) is None:
                break
            yield start, stop, line


def matches(level: DicLevel, word: str) -> list[Match]:
    return [Match(start, parsed(line)) for start, _, line in states(level, word) if line]


def winners(found: Iterable[Match]) -> dict[int, tuple[int, Match]]:
    """By gap: the highest digit, and the last match that gives it."""
    claims = ((gap, (digit, match)) for match in found for gap, digit in match.gaps().items())
    return dict(sorted(claims, key=lambda claim: claim[1][0]))


def pyphen_breaks(levels: Iterable[DicLevel], word: str) -> list[Break]:
    """Pyphen's breaks, whatever the margins.

    It reads all levels as one, in which a later line with a digit replaces one of the same letters.
    It makes a line's replacement at every odd digit of the line.
    """
    by_place = {(m.start, m.stop): m for level in levels for m in matches(level, word) if m.gaps()}
    found = []
    for gap, (digit, match) in sorted(winners(map(by_place.__getitem__, sorted(by_place))).items()):
        if digit % 2 and 0 < gap < len(word):
            change = match.pattern.replacement
            moved = change and change._replace(start=change.start + match.start - 1)
            found.append(moved.at(word, gap) if moved else Break(gap))
    return found
