"""The rows of a list as people save it: comments, a header, columns and counts."""

import csv
import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from patgen_nn.core.errors import InputError
from patgen_nn.core.files import read_text, refuse_long_lines
from patgen_nn.language.settings import MAX_WORD_LENGTH

MAX_LINE_LENGTH = 10_000
COLUMN_NAMES = frozenset(
    ["word", "words", "wordlist", "form", "token", "hyphenation", "hyphenated", "entry"]
)
HEADER = "a header"
TOO_LONG = f"longer than {MAX_WORD_LENGTH} letters"
MISSPELT = "the second column does not spell the first"
_ONE_A_LINE = "a list has one word a line"
NUMBER = re.compile(r"[-+]?[0-9][0-9.,'’\s]*(e[-+]?[0-9]+)?")
_WHOLE_NUMBER = re.compile(r"\+?([0-9]{1,18}|[1-9][0-9]{0,2}(?:\D[0-9]{3}){1,5})(?:[.,]00?)?")
_EXPONENT = re.compile(r"[0-9]([.,][0-9]{1,17})?e\+?(0?[0-9]|1[0-7])")  # a spreadsheet's 1.2E+07
_SPACED_COUNT = re.compile(r"^ *([^\s,;]+) +([0-9]+) *$|^ *([0-9]+) +([^\s,;]+) *$", re.MULTILINE)
_PATGEN_WEIGHT = re.compile(r"^([0-9])(?=[^\W\d]|$)", re.MULTILINE)
_SURE_PATGEN_WEIGHT = re.compile(r"^[0-9]([^\W\d]+-|$)", re.MULTILINE)  # not just "3d"
_COLUMNS = re.compile(r"[0-9\t;,]")
_COULD_BE_WORD = re.compile(r"(?!sep=)\w[^ ]*$")  # Excel's first line may name the separator
TOTALS = ("total", "sum")
_HEADER_ROWS = 6
SAMPLE = 4096  # characters that tell how a file is laid out


class Skipped(NamedTuple):
    """A line that was not taken as it stands, and why."""

    line: int
    text: str
    cause: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.text[:60]!r}: {self.cause}"


class Row(NamedTuple):
    line: int
    cells: list[str]  # those that hold no number; at least one
    number: int | None  # the last one in the row


def read_list(path: Path, encoding: str) -> str:
    text = read_text(path, encoding)
    refuse_long_lines(text, MAX_LINE_LENGTH, path, _ONE_A_LINE)
    return text


def rows(text: str, path: Path, skipped: list[Skipped]) -> Iterator[Row]:
    """Every row that may hold a word. A header and rows of numbers alone go to `skipped`."""
    refuse_long_lines(text, MAX_LINE_LENGTH, path, _ONE_A_LINE)
    found = _all_rows(_with_tabs(text), path, skipped)
    top = list(islice(found, _HEADER_ROWS + 1))
    first = _first_word(top)
    skipped += [Skipped(row.line, " ".join(row.cells), HEADER) for row in top[:first]]
    total = count = 0
    for row in chain(top[first:], found):
        if row.number is not None:
            if row.number == total and count > 1 and row.cells[0] in TOTALS:
                skipped.append(Skipped(row.line, row.cells[0], "the sum of the rows above"))
                continue
            total, count = total + row.number, count + 1
        yield row


def _with_tabs(text: str) -> str:
    """Read a space as a column's end only where most lines are a word and a count."""
    sample = text[:SAMPLE]
    if 2 * len(_SPACED_COUNT.findall(sample)) > max(sample.count("\n"), 1):
        return _SPACED_COUNT.sub(r"\1\4\t\2\3", text)
    return text


def with_patgen_weights(text: str) -> str:
    r"""In patgen's lists a digit before a word weighs it and all later words. Make it a column.

    >>> with_patgen_weights("al-ma\n3kör-te\nszil-va")
    'al-ma\nkör-te\t3\nszil-va\t3'
    """
    first, *rest = _PATGEN_WEIGHT.split(text)
    sure = rest and _SURE_PATGEN_WEIGHT.search(text)
    if not sure or _COLUMNS.search("".join([first, *rest[1::2]])):
        return text
    weighed = zip(rest[::2], rest[1::2], strict=True)
    return first + "".join(re.sub(".+", rf"\g<0>\t{weight}", part) for weight, part in weighed)


def _first_word(top: list[Row]) -> int:
    """How many rows make the header, with the titles above it."""
    counted = [row.number is not None for row in top]
    bare = counted.index(True) if any(counted) else len(top)
    heads, first = top[: min(bare, _HEADER_ROWS)], 0
    for at, row in enumerate(heads):
        if len(COLUMN_NAMES.intersection(row.cells)) > 1:
            return at + 1
    for at, row in enumerate(heads):
        named = not COLUMN_NAMES.isdisjoint(row.cells)
        if bare < len(top) and len(row.cells) > len(top[bare].cells):
            first = at + 1  # it has a name where the rows below have a count
        elif named and (len(top) > 1 or len(row.cells) > 1):
            return at + 1
        elif _COULD_BE_WORD.match(row.cells[0]):
            break
    return first


def _all_rows(text: str, path: Path, skipped: list[Skipped]) -> Iterator[Row]:
    for line, content in enumerate(text.split("\n"), 1):
        if content.isalpha():
            yield Row(line, [content], None)
            continue
        cells, number = [], None
        for cell in filter(None, split_cells(content)):
            if cell.isdecimal() and len(cell) < 19:
                number = int(cell)
            elif cell[-1].isdecimal() and NUMBER.fullmatch(cell):
                number = _whole_number(cell, path, line)
            else:
                cells.append(cell)
        if cells:
            yield Row(line, cells, number)
        elif number is not None:
            skipped.append(Skipped(line, content, "no word"))


def split_cells(content: str) -> list[str]:
    content = content.partition("#")[0]
    separator = "\t" if "\t" in content else ";" if ";" in content else ","
    if '"' in content:
        cells = next(csv.reader([content], delimiter=separator, skipinitialspace=True))
    else:
        cells = content.split(separator)
    return [cell.strip().strip("\ufeff\u200b\x1a") for cell in cells]


def _whole_number(cell: str, path: Path, line: int) -> int:
    if _EXPONENT.fullmatch(cell):
        return round(Decimal(cell.replace(",", ".")))
    whole = _WHOLE_NUMBER.fullmatch(cell)
    if whole is None:
        raise InputError(f"{cell[:30]!r} is not a count; write a whole number", path, line)
    return int(re.sub(r"\D", "", whole[1]))
