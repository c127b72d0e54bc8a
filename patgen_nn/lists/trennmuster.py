"""The German Trennmuster project's word list: ``Zucker;-2-;Zu{ck/k-k}er;Zu-cker``."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from patgen_nn.core.errors import InputError
from patgen_nn.core.marks import unmark
from patgen_nn.lists import SPELLINGS
from patgen_nn.lists.rows import MISSPELT, Row, Skipped, rows

OWN_MARKS = re.compile(r"\w(?:[<>]|==)\w")  # no other notation has these
_LINE = re.compile(r"^[^#\n].*", re.MULTILINE)
_ENTRY = re.compile(r"(\w)\w*;(-2-;|\[?\1[^;\d#]*(#|$))")
_EMPTY_FIELD = re.compile("-[0-9]-")
_MARKS = re.compile(r"[-·=<>|.]{2,}|[·=<>.]")
_FOR_SINGERS = re.compile(r"(?<=[=<>]\w)·|·(?=\w[=<>])")  # Som-mer=a·bend
_CHANGE = re.compile(r"\{(\w*)/[^{}]*\}")
_CHANGE_WITHOUT_BREAK = re.compile(r"\{(\w*)/\w*\}")
_READING = r"(?:[^\[\]{}/]|\{[^{}]*\})*"
_TWO_READINGS = re.compile(rf"\[({_READING})/({_READING})\]")
_SAMPLE = 40


def is_trennmuster(text: str) -> bool:
    """Whether most of the first lines are a word, a semicolon and its hyphenation."""
    lines = [line[0] for line in islice(_LINE.finditer(text), _SAMPLE)]
    return 2 * sum(_ENTRY.match(line) is not None for line in lines) > len(lines)


def trennmuster_rows(text: str, path: Path, spelling: str, skipped: list[Skipped]) -> Iterator[Row]:
    """Each word and its hyphenation in our own marks; an ambiguous one once for each reading."""
    if spelling not in SPELLINGS:
        raise InputError(f"unknown spelling {spelling!r}; use {', '.join(SPELLINGS)}")
    # The project writes each spelling change in braces, so any other difference is a typing error.
    # A table of two columns looks the same but for these marks, and may have tillåta;till-lå-ta.
    braces_only = ";-2-;" in text or OWN_MARKS.search(text)
    for row in rows(text, path, skipped):
        if len(row.cells) == 1:
            yield row
            continue
        fields = (row.cells[n - 1] for n in SPELLINGS[spelling] if n <= len(row.cells))
        field = next((field for field in fields if not _EMPTY_FIELD.fullmatch(field)), None)
        if field is None:
            skipped.append(Skipped(row.line, row.cells[0], f"not in the {spelling} spelling"))
            continue
        for side in (r"\1", r"\2") if "[" in field else ("",):
            marked = with_our_marks(_TWO_READINGS.sub(side, field) if side else field)
            if "{" in marked:
                marked = _CHANGE_WITHOUT_BREAK.sub(r"\1", marked)
            if braces_only and unmark(_CHANGE.sub(r"\1", marked)) != row.cells[0]:
                skipped.append(Skipped(row.line, " ".join(row.cells), MISSPELT))
                break
            yield Row(row.line, [row.cells[0], marked], row.number)


def with_our_marks(word: str) -> str:
    """Any mark with ``=``, ``<`` or ``>`` is a seam.

    >>> with_our_marks("mehr=wert==steu-er"), with_our_marks("an<al-..pha-bet")
    ('mehr|wert|steu-er', 'an|alpha-bet')
    """
    return _MARKS.sub(_our_mark, _FOR_SINGERS.sub("", word) if "·" in word else word)


def _our_mark(marks: re.Match[str]) -> str:
    """A dot makes a break misleading, and the project's own patterns then leave it out."""
    return "" if "." in marks[0] else "|" if marks[0].strip("-·") else "-"
