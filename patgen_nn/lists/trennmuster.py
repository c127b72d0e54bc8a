"""The German Trennmuster project's word list: ``Zucker;-2-;Zu{ck/k-k}er;Zu-cker``."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from patgen_nn.core.errors import InputError
from patgen_nn.lists import SPELLINGS
from patgen_nn.lists.rows import Row, Skipped

_LINE = re.compile(r"^[^#\n].*", re.MULTILINE)
_ENTRY = re.compile(r"(\w)\w*;(-2-;|\[?\1[^;\d#]*(#|$))")
_EMPTY_FIELD = re.compile("-[0-9]-")
_MARKS = re.compile(r"[-·=<>|.]{2,}|[·=<>.]")
_CHANGE_WITHOUT_BREAK = re.compile(r"\{(\w*)/\w*\}")
_READING = r"(?:[^\[\]{}/]|\{[^{}]*\})*"
_TWO_READINGS = re.compile(rf"\[({_READING})/({_READING})\]")
_SAMPLE = 40


def is_trennmuster(text: str) -> bool:
    """Whether most of the first lines are a word, a semicolon and its hyphenation."""
    lines = [line[0] for line in islice(_LINE.finditer(text), _SAMPLE)]
    return 2 * sum(_ENTRY.match(line) is not None for line in lines) > len(lines)


def trennmuster_rows(rows: Iterable[Row], spelling: str, skipped: list[Skipped]) -> Iterator[Row]:
    """Each word and its hyphenation in our own marks; an ambiguous one once for each reading."""
    if spelling not in SPELLINGS:
        raise InputError(f"unknown spelling {spelling!r}; use {', '.join(SPELLINGS)}")
    for row in rows:
        if len(row.cells) == 1:
            yield row
            continue
        fields = (row.cells[n - 1] for n in SPELLINGS[spelling] if n <= len(row.cells))
        field = next((field for field in fields if not _EMPTY_FIELD.fullmatch(field)), None)
        if field is None:
            skipped.append(Skipped(row.line, row.cells[0], f"not in the {spelling} spelling"))
            continue
        for side in (r"\1", r"\2") if "[" in field else ("",):
            marked = _MARKS.sub(_our_mark, _TWO_READINGS.sub(side, field) if side else field)
            if "{" in marked:
                marked = _CHANGE_WITHOUT_BREAK.sub(r"\1", marked)
            yield Row(row.line, [row.cells[0], marked], row.number)


def _our_mark(marks: re.Match[str]) -> str:
    """A dot makes a break misleading, and the project's own patterns then leave it out."""
    return "" if "." in marks[0] else "|" if marks[0].strip("-·>") else "-"
