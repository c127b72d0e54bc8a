"""Corrections: words written as they should break, one a line."""

from collections.abc import Iterator
from logging import getLogger
from pathlib import Path
from typing import NamedTuple

from patgen_nn.core.breaks import undone_changes
from patgen_nn.core.errors import InputError, blaming
from patgen_nn.core.letters import lower_case
from patgen_nn.core.marks import unmark
from patgen_nn.language.settings import Language
from patgen_nn.lists.notation import Entry, Notation
from patgen_nn.lists.rows import Row, Skipped, rows

MAX_CORRECTIONS = 20_000
MAX_LETTERS = 60  # TeX reads 63 letters of a word, and libhyphen 98 bytes of a line
MAX_BYTES = 76
HEADER = "# Corrections for patgen-nn: one word a line, as it should break. A later line wins.\n"
_MOST_READINGS = 16


class Correction(NamedTuple):
    written: str  # the line, without its comment or count
    readings: list[str]  # the marked words that break into this spelling


def parse_corrections(text: str, path: Path | None, language: Language) -> list[Correction]:
    """Every line must be usable: a correction is never dropped. `path` is for messages."""
    found = []
    for row in _rows(text, path):
        with blaming(path, row.line):
            entry = _entry(row, language)
        columns = row.cells[: 2 if entry.marked != row.cells[0] and row.cells[0].isalpha() else 1]
        found.append(Correction("\t".join(columns), _readings(entry.marked, language)))
    return found


def in_force(corrections: list[Correction]) -> list[str]:
    """The marked words. Of two for one word, the later counts."""
    readings = (marked for correction in corrections for marked in correction.readings)
    return list({unmark(marked): marked for marked in readings}.values())


def spelt_out_changes(text: str, path: Path | None = None) -> dict[str, str]:
    """The spelling changes that corrections show in full, in the form of `Language.changes`.

    >>> spelt_out_changes("zu{ck/k-k}er")
    {'c-k': 'k-k'}
    """
    changes = {}
    for row in _rows(text, path):
        try:
            entry = _entry(row, None)
        except InputError:
            continue  # `parse_corrections` will say why
        word = unmark(entry.marked)
        for spot in entry.respelt:
            start, stop = spot.at - max(spot.cut_before, 1), spot.at + max(spot.cut_after, 1)
            broken = spot._replace(at=spot.at - start).split(word[start:stop])
            changes[f"{word[start : spot.at]}-{word[spot.at : stop]}"] = "-".join(broken)
    return changes


def _rows(text: str, path: Path | None) -> Iterator[Row]:
    if path is None:  # words typed on the command line have no header
        lines = enumerate(lower_case(text).split("\n"), 1)
        yield from (Row(number, line.split("\t"), None) for number, line in lines if line.strip())
        return
    skipped: list[Skipped] = []
    for count, row in enumerate(rows(lower_case(text), path, skipped)):
        if count == MAX_CORRECTIONS:
            raise InputError(f"more than {MAX_CORRECTIONS:,} corrections", path, row.line)
        first, space, _ = row.cells[0].partition(" ")
        if count == 0 and row.number is None and space and "-" not in first:
            skipped.append(Skipped(row.line, row.cells[0], "a title"))
        else:
            yield row._replace(number=None)
    for line in skipped:
        getLogger(__name__).warning("%s: skipped %s", path, line)


def _entry(row: Row, language: Language | None) -> Entry:
    skipped: list[Skipped] = []
    notation = Notation("\t".join(row.cells), language)
    entry = next(notation.entries([row], None, skipped), None)
    if entry is None:
        raise InputError(f"{row.cells[0][:MAX_LETTERS]!r}: {skipped[0].cause}")
    word = unmark(entry.marked)
    if len(word) > MAX_LETTERS or len(word.encode()) > MAX_BYTES:
        limit = f"{MAX_LETTERS} letters or {MAX_BYTES} bytes"
        raise InputError(f"{word[:20]!r}... is longer than the {limit} that a pattern can hold")
    return entry


def _readings(marked: str, language: Language) -> list[str]:
    """``sz-sz`` is how both ``ssz`` and ``szsz`` break.

    Either word then prints as the user wrote it, so both are corrected and nothing is guessed.
    """
    if "^" in marked:
        return [marked]
    first, *others = marked.split("-")
    found = [first]
    for piece in others:
        found = [way for head in found for way in _joined(head, piece, language)][:_MOST_READINGS]
    return found


def _joined(head: str, tail: str, language: Language) -> Iterator[str]:
    yield from map("^".join, undone_changes(head, tail, language.spelling_changes))
    yield f"{head}-{tail}"
