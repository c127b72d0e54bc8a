"""Breaks that are known and not guessed: the user's corrections, and a language's own lists."""

from collections.abc import Iterable

from patgen_nn.core.breaks import Break
from patgen_nn.core.letters import without_accents
from patgen_nn.core.marks import UNKNOWN, parse, unmark, without_lone_letters
from patgen_nn.language.settings import Language
from patgen_nn.proof.stretches import Reading, reading_in

_SHORTEST_STEM = 5  # a shorter word begins too many others


class KnownLabels:
    def __init__(self, language: Language, marked: Iterable[str]) -> None:
        """Of two marked words with one spelling, the later counts."""
        self._language = language
        self._marked = {unmark(one): one for one in marked}
        # An ending may change a stem's accents: alma, almát.
        self._stems = {without_accents(word): one for word, one in self._marked.items()}

    def breaks(self, word: str) -> list[Break] | None:
        """Those of this very word, if it is known."""
        marked = self._marked.get(word)
        return None if marked is None else self._sure(marked)

    def is_open(self, word: str, gaps: range) -> bool:
        """Whether its label says that a break in this stretch may be made or left out."""
        return UNKNOWN in parse(self._marked[word])[1][gaps.start : gaps.stop]

    def of_stem(self, word: str, gaps: range) -> Reading | None:
        """How the longest known word that begins `word` breaks this stretch, if it spans it."""
        bare = without_accents(word)
        for length in range(len(word) - 1, max(gaps.stop, _SHORTEST_STEM) - 1, -1):
            if marked := self._stems.get(bare[:length]):
                return reading_in(gaps, self._sure(marked)) or None
        return None

    def _sure(self, marked: str) -> list[Break]:
        return self._language.breaks(without_lone_letters(marked))
