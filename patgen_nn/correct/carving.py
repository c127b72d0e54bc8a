"""No digit outranks a 9, so such a pattern is *carved*: rewritten to match everywhere but in one
word's beginning. That takes a line for each sign that could stand beside each of its letters.
"""

import re
from collections.abc import Collection, Iterator
from functools import cached_property

_ENOUGH_WORDS = 10_000  # to show which letters never stand together
_TELLING = 8  # letters; unknown words that share so many with a corrected one may follow it


class Carver:
    """`letters` are all that a word may hold. Many real `words` spare the lines for ``ñssz``."""

    def __init__(self, letters: str, words: Collection[str] = ()) -> None:
        self.signs, self._words = letters + ".", words

    def elsewhere(
        self, padded: str, start: int, stop: int, reach: int
    ) -> Iterator[tuple[int, str]]:
        """Texts that cover every place of `padded[start:stop]` but this one, each with its start.

        >>> list(Carver("ab").elsewhere(".ab.", 1, 2, 3))
        [(0, 'aa'), (0, 'ba'), (0, '.aa'), (0, '.a.')]
        """
        for at in reversed(range(start)):
            text = padded[at + 1 : stop]
            clue = text if at + 1 < start and len(text) >= _TELLING else text[:2]
            yield from ((at, x + text) for x in self._beside(clue, -1) if x != padded[at])
        for at in range(stop, reach):
            text = padded[:at]
            clue = text[1:] if at > _TELLING else text[-2:]  # no dot: it may begin a piece
            yield from ((0, text + x) for x in self._beside(clue, len(clue)) if x != padded[at])

    def _beside(self, text: str, offset: int) -> list[str]:
        """The signs that real words have at this distance from the text's start."""
        if len(self._words) < _ENOUGH_WORDS:
            return list(self.signs)
        places = re.finditer(f"{re.escape(text[0])}(?={re.escape(text[1:])})", self._text)
        seen = {".", *(self._text[found.start() + offset] for found in places)}
        return [sign for sign in self.signs if sign in seen]

    @cached_property
    def _text(self) -> str:
        return f" .{'. .'.join(self._words)}. "
