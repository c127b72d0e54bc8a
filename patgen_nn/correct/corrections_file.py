"""Corrections: words written as they should break, one a line."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from patgen_nn.core.breaks import undone_changes
from patgen_nn.core.errors import InputError, blaming
from patgen_nn.core.letters import lower_case
from patgen_nn.core.marks import unmark
from patgen_nn.language.edition import UNDETERMINED
from patgen_nn.language.settings import Language
from patgen_nn.lists.exception_lists import exception_rows
from patgen_nn.lists.notation import Entry, Notation
from patgen_nn.lists.rows import SAMPLE, Row, Skipped, rows
from patgen_nn.lists.tables import chosen_columns

MAX_CORRECTIONS = 20_000
MAX_LETTERS = 60  # TeX reads 63 letters of a word, and libhyphen 98 bytes of a line
MAX_BYTES = 76
HEADER = "# Corrections for patgen-nn: one word a line, as it should break. A later line wins.\n"
_MOST_READINGS = 16
_SHOWN = 5
_LANGUAGE = re.compile(r"^\"?# *language: *([\w-]+)", re.MULTILINE | re.IGNORECASE)


class Correction(NamedTuple):
    written: str  # the line, without its comment or count
    readings: list[str]  # the marked words that break into this spelling
    line: int


def parse_corrections(
    text: str,
    path: Path | None,
    language: Language,
    column: str | None = None,
    notes: list[str] | None = None,
) -> list[Correction]:
    """Every line must be usable: a correction is never dropped. `path` is for messages.

    `column` chooses that of the broken words in a table. `notes` collects the headers skipped.
    """
    if (named := language_named(text)) and language.code not in (named, UNDETERMINED):
        raise InputError(f"its words are for the language {named!r}, not {language.code!r}", path)
    letters = re.escape(language.alphabet)
    plain = re.compile(f"[{letters}]+(?:[-|][{letters}]+)*")  # most lines; ten times as fast
    found, skipped = [], list[Skipped]()
    for row in _rows(text, path, skipped, column):
        first = marked = row.cells[0]
        if len(row.cells) > 1 or not (plain.fullmatch(first) and fits_a_pattern(first)):
            with blaming(path, row.line):
                marked = _entry(row, language).marked
        columns = row.cells[: 2 if marked != first and first.isalpha() else 1]
        found.append(Correction("\t".join(columns), _readings(marked, language), row.line))
    if notes is not None:
        notes += [f"{path}: skipped {line}" for line in skipped[:_SHOWN]]
        notes += [f"{path}: and {len(skipped) - _SHOWN:,} more"] * (len(skipped) > _SHOWN)
    return found


def language_named(text: str) -> str | None:
    """The code in a comment such as ``# language: cs``."""
    found = _LANGUAGE.search(text, 0, SAMPLE)
    return found[1] if found and found[1] != UNDETERMINED else None


def in_force(corrections: list[Correction]) -> list[str]:
    """The marked words. Of two for one word, the later counts."""
    readings = (marked for correction in corrections for marked in correction.readings)
    return list({unmark(marked): marked for marked in readings}.values())


def fits_a_pattern(word: str) -> bool:
    return len(word) <= MAX_LETTERS and len(word.encode()) <= MAX_BYTES


def spelt_out_changes(
    text: str, path: Path | None = None, column: str | None = None
) -> dict[str, str]:
    """The spelling changes that corrections show in full, in the form of `Language.changes`.

    >>> spelt_out_changes("zu{ck/k-k}er")
    {'c-k': 'k-k'}
    """
    changes = {}
    for row in _rows(text, path, [], column) if re.search("[{\t,;]", text) else ():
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


def _rows(
    text: str, path: Path | None, skipped: list[Skipped], column: str | None
) -> Iterator[Row]:
    if path is None:  # words typed on the command line have no header
        lines = enumerate(lower_case(text).split("\n"), 1)
        yield from (Row(number, line.split("\t"), None) for number, line in lines if line.strip())
        return
    text = lower_case(text)
    found: Iterable[Row] | None = exception_rows(text, path, skipped)
    if found is None:
        found = rows(chosen_columns(text, path, skipped, column), path, skipped)
    for count, row in enumerate(found):
        if count == MAX_CORRECTIONS:
            raise InputError(f"more than {MAX_CORRECTIONS:,} corrections", path, row.line)
        first, space, _ = row.cells[0].partition(" ")
        is_bare = "-" not in "".join([first, *row.cells[1:]])
        if count == 0 and row.number is None and space and is_bare:
            skipped.append(Skipped(row.line, row.cells[0], "a title"))
        else:
            yield row._replace(number=None)


def _entry(row: Row, language: Language | None) -> Entry:
    skipped: list[Skipped] = []
    notation = Notation("\t".join(row.cells), language)
    entry = next(notation.entries([row], None, skipped), None)
    if entry is None:
        raise InputError(f"{row.cells[0][:MAX_LETTERS]!r}: {skipped[0].cause}")
    word = unmark(entry.marked)
    if "-" in entry.kind and word == entry.marked:  # as when a column has slipped by a row
        raise InputError(f"{entry.kind[:MAX_LETTERS]!r} is not {word[:MAX_LETTERS]!r} with breaks")
    if not fits_a_pattern(word):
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
