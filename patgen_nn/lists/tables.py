"""Choosing among a table's columns: by what they hold, by the header, or by asking."""

import re
from collections.abc import Iterable
from itertools import islice, pairwise
from pathlib import Path
from typing import NamedTuple

from patgen_nn.core.errors import InputError
from patgen_nn.core.files import with_lines
from patgen_nn.lists.rows import COLUMN_NAMES, HEADER, NUMBER, Skipped, split_cells

_BROKEN_NAMES = {"hyphenation", "hyphenated"}
_COUNT_NAMES = {"count", "weight", "frequency", "freq"}
_ROW_NAMES = {"id", "no", "no.", "nr", "nr.", "index", "rank", "row", "line", "page", "year"}
_NAMES = COLUMN_NAMES | _COUNT_NAMES | _ROW_NAMES
_SAMPLE_ROWS = 200
_TABLE_LINE = re.compile(r"^[^#\t;,\n]*+[\t;,].*", re.MULTILINE)
_BREAK = re.compile(r"[^\W\d](?:[-|~^‧•\xad‐{]|[=<>]+|·(?!l)|(?<!l)·)[^\W\d]")


class _Column(NamedTuple):
    at: int
    name: str  # in the header, if there is one
    cells: list[str]  # a sample; one for each row

    def __str__(self) -> str:
        return f"{self.at + 1} ({self.name or next(filter(None, self.cells))[:30]!r})"

    @property
    def is_numeric(self) -> bool:
        filled = list(filter(None, self.cells))
        return 2 * sum(NUMBER.fullmatch(cell) is not None for cell in filled) > len(filled)

    @property
    def broken(self) -> int:
        """How many cells look like broken words. Labels, such as proper-noun, repeat."""
        found = [cell for cell in self.cells if _BREAK.search(cell) and " " not in cell]
        is_label = self.name == "kind" or (self.at > 0 and 3 * len(set(found)) <= len(found))
        return 0 if is_label else len(found)

    def spells(self, other: "_Column") -> bool:
        """Whether the two have the same words, as far as their first letters tell."""
        pairs = [(a, b) for a, b in zip(self.cells, other.cells, strict=True) if a and b]
        return 2 * sum(a[0] == b[0] for a, b in pairs) > len(pairs)


def chosen_columns(
    text: str, path: Path, skipped: list[Skipped], choice: str | None = None, broken: bool = True
) -> str:
    """The lower-case list with no column but the word, its broken form, its kind and its weight.

    `choice` has the user's names or numbers of columns, with commas between. `broken` is false for
    a list of plain words. Lines keep their numbers.
    """
    lines = _TABLE_LINE.finditer(text) if any(sign in text for sign in "\t;,") else iter(())
    sample = [(n, split_cells(line[0])) for n, line in with_lines(islice(lines, _SAMPLE_ROWS))]
    sample = [(n, cells) for n, cells in sample if sum(map(bool, cells)) > 1]
    wanted = {name.strip().lower() for name in choice.split(",")} if choice else set()
    if not sample:
        return text
    named = int(not _NAMES.isdisjoint(sample[0][1]))
    start = next((at for at, (_, cells) in enumerate(sample) if _is_data(cells)), named)
    names = sample[start - 1][1] if start else []
    rows = [cells for _, cells in sample[start:]]
    columns = [
        _Column(at, _cell(names, at), [_cell(row, at) for row in rows])
        for at in range(max(map(len, rows), default=0))
    ]
    columns = [column for column in columns if any(column.cells)]
    picked = [one for one in columns if not wanted.isdisjoint([one.name, str(one.at + 1)])]
    line = sample[max(start - 1, 0)][0]
    if len(picked) < len(wanted):
        raise InputError(f"no column {choice!r} among {_listed(columns)}", path, line)
    texts, numbers = ([c for c in columns if c.is_numeric is kind] for kind in (False, True))
    if not texts:
        return text
    try:
        words = _words(texts, picked, broken)
        weights = _weights(numbers, picked, texts[0].at)
    except InputError as error:
        raise InputError(error.cause, path, line) from error
    unused = [one for one in texts if one not in words]
    if unused and not names and len(unused) + (not broken) > 1:  # one more is a word's kind
        skipped.append(
            Skipped(line, " ".join(sample[0][1]), f"of its words, only column {words[-1]} is read")
        )
    rivals = broken and any(one.broken for one in unused)
    if not rivals and weights == numbers and words == texts[: len(words)]:
        return text
    is_header = start and (rivals or picked or not _NAMES.isdisjoint(names) or numbers)
    kinds = [one for one in unused if one.name == "kind" or not (names or rivals)][:1]
    return _only(text, [*words, *kinds, *weights], words[-1], line if is_header else 0, skipped)


def _words(texts: list[_Column], picked: list[_Column], broken: bool) -> list[_Column]:
    """The column of broken words, after that of the same words unbroken if there is one."""
    most = max(one.broken for one in texts) * broken
    marked = [one for one in texts if most and 3 * one.broken > most]
    named = [one for one in texts if one.name in (_BROKEN_NAMES if broken else ())]
    named = named or [one for one in marked or texts if one.name in COLUMN_NAMES]
    found = [one for one in texts if one in picked] or named or marked or texts[:1]
    if len(found) > 1 and most:
        raise _unclear(found, "the word", "hyphenated")
    word = found[0]
    plain = [one for one in texts if broken and one not in (word, *marked) and one.spells(word)]
    if not (plain or named or word in (texts[0], *picked)):
        raise _unclear([texts[0], word], "the word", "hyphenated")
    return [*plain[:1], word]


def _weights(numbers: list[_Column], picked: list[_Column], first_text: int) -> list[_Column]:
    def counts_rows(column: _Column) -> bool:
        values = [int(cell) for cell in column.cells if cell.isdecimal() and len(cell) < 19]
        steps = {b - a for a, b in pairwise(values)}
        return column.name in _ROW_NAMES or (column.at < first_text and steps == {1})

    found = [one for one in numbers if one in picked]
    found = found or [one for one in numbers if one.name in _COUNT_NAMES]
    found = found or [one for one in numbers if not counts_rows(one)]
    if len(found) > 1:
        raise _unclear(found, "the weight", "count")
    return found


def _only(
    text: str, kept: list[_Column], word: _Column, header: int, skipped: list[Skipped]
) -> str:
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        cells = split_cells(line)
        if any(cells) and (number <= header or (len(cells) > 1 and not _cell(cells, word.at))):
            cause = HEADER if number <= header else f"nothing in column {word}"
            skipped.append(Skipped(number, " ".join(cells), cause))
            lines[number - 1] = ""
        elif len(cells) > 1:
            lines[number - 1] = "\t".join(_cell(cells, column.at) for column in kept)
    return "\n".join(lines)


def _is_data(cells: list[str]) -> bool:
    return any(_BREAK.search(cell) or NUMBER.fullmatch(cell) for cell in cells)


def _cell(cells: list[str], at: int) -> str:
    return cells[at] if at < len(cells) else ""


def _listed(columns: Iterable[_Column]) -> str:
    return ", ".join(map(str, columns))


def _unclear(columns: list[_Column], what: str, name: str) -> InputError:
    ways = f"head the right one {name!r}, or choose it with --column of `fix` or `induce`"
    return InputError(f"the columns {_listed(columns)} could each be {what}; {ways}")
