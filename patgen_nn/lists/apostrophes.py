"""How a list's words with an apostrophe are learnt: whole, or as the pieces beside it."""

import re
from collections.abc import Iterator, Sequence

from patgen_nn.core.marks import BREAK, CHANGE, MARKS, SEAM, parse, unmark
from patgen_nn.lists.notation import Entry

_RARE = 1000  # an apostrophe is no letter if cutting there spoils fewer than one word in so many


def needs_whole_words(entries: Sequence[Entry], margins: tuple[int, int]) -> bool:
    """Whether cutting at apostrophes would lose a break in too many words, as in обо-в'я-зок."""
    spoilt = sum(_loses_a_break(one.marked, *margins) for one in entries if "'" in one.marked)
    return spoilt * _RARE >= len(entries)


def _loses_a_break(marked: str, left: int, right: int) -> bool:
    word, labels = parse(marked)
    return any(
        labels[gap] in (BREAK, CHANGE, SEAM) and "'" in word[gap - left : gap + right]
        for gap in range(left, len(word) - right + 1)
    )


def as_pieces(entries: Sequence[Entry]) -> list[Entry]:
    """``ac-cu's`` gives ``ac-cu`` and ``s``. A piece yields to a listed word of its spelling."""
    whole = {unmark(one.marked): one for one in entries if "'" not in one.marked}
    for entry in entries:
        for piece in _pieces(entry) if "'" in entry.marked else ():
            whole.setdefault(unmark(piece.marked), piece)
    return list(whole.values())


def _pieces(entry: Entry) -> Iterator[Entry]:
    for found in re.finditer("[^']+", entry.marked):
        if marked := found[0].strip(MARKS):
            start, size = len(unmark(entry.marked[: found.start()])), len(unmark(marked))
            moved = (spot._replace(at=spot.at - start) for spot in entry.respelt)
            yield entry._replace(marked=marked, respelt=[s for s in moved if 0 < s.at < size])
