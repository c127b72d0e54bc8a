"""Corrections: words written as they should break, one a line."""

from collections.abc import Iterator
from pathlib import Path

from patgen_nn.core.errors import InputError
from patgen_nn.core.language import Language
from patgen_nn.core.marks import unmark
from patgen_nn.formats.notation import Notation
from patgen_nn.formats.rows import Row, Skipped, lower_case, rows

MAX_CORRECTIONS = 20_000
MAX_LETTERS = 60  # TeX reads 63 letters of a word, and libhyphen 98 bytes of a line
MAX_BYTES = 76
_MOST_READINGS = 16


def parse_corrections(text: str, path: Path, language: Language) -> list[str]:
    """The marked words of a corrections file. Of two lines for one word, the later counts."""
    skipped: list[Skipped] = []
    by_word: dict[str, str] = {}
    for number, row in enumerate(rows(lower_case(text), path, skipped)):
        if number == MAX_CORRECTIONS:
            raise InputError(f"more than {MAX_CORRECTIONS:,} corrections", path, row.line)
        if number == 0 and " " in row.cells[0] and "-" not in row.cells[0].split()[0]:
            continue  # a title
        try:
            by_word |= {unmark(marked): marked for marked in readings(row.cells, language)}
        except InputError as error:
            raise InputError(error.cause, path, row.line) from error
    return list(by_word.values())


def readings(cells: list[str], language: Language) -> list[str]:
    """The marked words that break into this spelling.

    ``sz-sz`` is how both ``ssz`` and ``szsz`` break. Either word then prints as the user wrote
    it, so both are corrected and nothing has to be guessed.
    """
    skipped: list[Skipped] = []
    notation = Notation(cells[0], language)
    entry = next(notation.entries([Row(0, cells, None)], Path(), skipped), None)
    if entry is None:
        raise InputError(f"{cells[0][:MAX_LETTERS]!r}: {skipped[0].cause}")
    word = unmark(entry.marked)
    if len(word) > MAX_LETTERS or len(word.encode()) > MAX_BYTES:
        limit = f"{MAX_LETTERS} letters or {MAX_BYTES} bytes"
        raise InputError(f"{word[:20]!r}... is longer than the {limit} that a pattern can hold")
    first, *others = entry.marked.split("-")
    if entry.respelt or "^" in entry.marked:
        return [entry.marked]
    found = [first]
    for piece in others:
        found = [way for head in found for way in _joined(head, piece, language)][:_MOST_READINGS]
    return found


def _joined(head: str, tail: str, language: Language) -> Iterator[str]:
    for change in language.spelling_changes:
        if head.endswith(change.new_left) and tail.startswith(change.new_right):
            before = head.removesuffix(change.new_left) + change.left
            yield f"{before}^{change.right}{tail.removeprefix(change.new_right)}"
    yield f"{head}-{tail}"
