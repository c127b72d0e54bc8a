"""Which word a PDF has split, and by which break: asz-/szony is asszony with a spelling change."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from patgen_nn.core.breaks import Break, undone_changes
from patgen_nn.core.letters import fold
from patgen_nn.documents.printed_breaks import Split
from patgen_nn.language.settings import MAX_WORD_LENGTH, Language
from patgen_nn.lists.known_words import Uses
from patgen_nn.patterns.dictionary import Dictionary
from patgen_nn.proof.manuscript import Context, Manuscript

_MOST_READINGS = 32
_SHORTEST_LISTED = 3  # lists hold many shorter strings that are no words


class LineEnd(NamedTuple):
    word: str  # whole and folded
    spot: Break
    page: int
    context: Context  # shows the word as it is printed


class _Reading(NamedTuple):
    word: str
    breaks: tuple[Break, ...]


class Rejoiner:
    def __init__(
        self, book: Manuscript, language: Language, known: Uses, patterns: Sequence[Dictionary]
    ) -> None:
        """`patterns` are those that may have set the book."""
        self._book, self._language, self._known, self._patterns = book, language, known, patterns
        self._hyphenated = book.hyphenated() if book.splits else set()

    def line_ends(self, path: Path, split: Split) -> Iterator[LineEnd]:
        """The breaks of one split word. A written hyphen is none, and begins another word."""
        pieces = split.pieces
        if sum(map(len, pieces)) > MAX_WORD_LENGTH:
            return
        context = Context.of(split.before, "-".join(pieces), split.after, path)
        written = [at for at in range(1, len(pieces)) if self._is_written(pieces, at)]
        for start, stop in pairwise([0, *written, len(pieces)]):
            word, breaks = self._whole(pieces[start:stop])
            for spot, page in zip(breaks, split.pages[start:], strict=False):
                yield LineEnd(word, spot, page, context)

    def _is_written(self, pieces: list[str], at: int) -> bool:
        left, right = "".join(pieces[:at]), "".join(pieces[at:])
        head, tail = fold(left), fold(right)
        if len(head) < self._language.left_min or len(tail) < self._language.right_min:
            return True  # e-mail, tudja-e: no program breaks there by itself
        word, breaks = self._whole(pieces)
        if f"{head}-{tail}" in self._hyphenated and not self._book.counts[word]:
            return True
        if right[0].isupper() != left[-1].isupper():
            return True  # Kelet-Európa, MÁV-val
        if self._is_real(word) or breaks[at - 1].respells or self._is_made(word, breaks[at - 1]):
            return False
        return head == tail or (self._is_real(head) and (self._is_real(tail) or left[0].isupper()))

    def _whole(self, pieces: list[str]) -> _Reading:
        """A word of the book comes first, then a known one."""
        readings = [_Reading(fold(pieces[0]), ())]
        for tail in map(fold, pieces[1:]):
            readings = [new for old in readings for new in self._joined(old, tail)][:_MOST_READINGS]

        return max(readings, key=lambda one: self._commonness(one.word))

    def _joined(self, reading: _Reading, tail: str) -> list[_Reading]:
        """The likelier first. That is the change in asz-szony, whose tail is no word, and in
        kisz-szoba, since kis is commoner than kisz; but in kulcs-csomó it is the plain break."""
        (head, breaks), language = reading, self._language
        found = [_Reading(head + tail, (*breaks, Break(len(head))))]
        for left, right in undone_changes(head, tail, language.spelling_changes):
            if change := language.change_at(left + right, len(left)):
                is_plain = self._is_real(tail) and self._commonness(head) >= self._commonness(left)
                changed = _Reading(left + right, (*breaks, change.at(len(left))))
                found.insert(len(found) if is_plain else 0, changed)
        # Beside a soft hyphen, Writer puts the added letter one place too early: azs-szony.
        swapped = head[:-2] + head[:-3:-1]
        for left, right in undone_changes(swapped, tail, language.spelling_changes):
            if self._is_real(left + right):
                misprint = Break(len(left), 1, head[len(left) - 1 :])
                found.append(_Reading(left + right, (*breaks, misprint)))
        return found

    def _commonness(self, word: str) -> tuple[int, float]:
        return self._book.counts[word], self._known.get(word, -1)

    def _is_real(self, word: str) -> bool:
        return word in self._book.counts or (len(word) >= _SHORTEST_LISTED and word in self._known)

    def _is_made(self, word: str, spot: Break) -> bool:
        return any(spot in dictionary.breaks(word) for dictionary in self._patterns)
