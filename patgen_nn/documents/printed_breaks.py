"""The words that a PDF prints in pieces, with their pages."""

import ctypes
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from patgen_nn.core.errors import InputError
from patgen_nn.core.files import reading

MAX_PAGES = 20_000
# PDFium puts \ufffe or \x02 for most hyphens at a line's end, and then no line feed.
_LINE = re.compile(r"[^\r\n\ufffe\x02]+[\ufffe\x02]?")
_HEAD = re.compile(r"(?<![^\W\d_])([^\W\d_]++)[-‐\xad\ufffe\x02]$")
_TAIL = re.compile(r"[^\W\d_]+")
_SAME_SIZE = 0.06  # the share by which the type of two lines of one text may differ
_SET_OFF = 1.8  # a running head stands so many times its type size from the text


class Split(NamedTuple):
    """A word over two lines or more. Its hyphens may also be written ones, as in well-known."""

    pieces: list[str]
    pages: list[int]  # of each hyphen, counted from 1
    before: str  # the rest of its first line
    after: str  # and of its last


class _Line(NamedTuple):
    text: str
    page: int
    size: float  # of its type
    height: float  # above the page's foot


def read_print(path: Path) -> tuple[str, list[Split]]:
    """The text without its split words, and those."""
    lines = list(_lines(path))
    in_margin, texts, splits = _running_heads(lines), [line.text for line in lines], []
    for first in range(len(lines)):
        if first in in_margin or not (head := _HEAD.search(texts[first])):
            continue
        pieces, pages, at = [head[1]], [], first
        while (following := _continuation(lines, at, in_margin)) is not None:
            if not (tail := _TAIL.match(texts[following])):
                break
            pieces.append(tail[0])
            pages.append(lines[at].page)
            goes_on = _HEAD.fullmatch(texts[following])
            at, texts[following] = following, "" if goes_on else texts[following][tail.end() :]
            if not goes_on:
                break
        if pages:
            texts[first] = texts[first][: head.start()]
            before = lines[first].text.removesuffix(head[0])
            splits.append(Split(pieces, pages, before, _with_hyphen(texts[at])))
    return "\n\n".join(map(_with_hyphen, texts)), splits


def _with_hyphen(text: str) -> str:
    return text.replace("\ufffe", "-").replace("\x02", "-")


def _continuation(lines: list[_Line], number: int, in_margin: set[int]) -> int | None:
    """The next line in the same type, past any footnotes, page numbers and running heads."""
    line = lines[number]
    for following in range(number + 1, len(lines)):
        other = lines[following]
        if other.page > line.page + 1:
            break
        if following not in in_margin and abs(other.size - line.size) <= _SAME_SIZE * line.size:
            return following
    return None


def _running_heads(lines: list[_Line]) -> set[int]:
    """Lines set off above or below a page's text, unless one may be the end of a split word."""
    pages: dict[int, list[int]] = {}
    for number, line in enumerate(lines):
        pages.setdefault(line.page, []).append(number)
    set_off = []
    for numbers in pages.values():
        heights = [lines[number].height for number in numbers]
        for edge in min(heights), max(heights):
            distances = {number: abs(lines[number].height - edge) for number in numbers}
            near = [n for n, far in distances.items() if far < _SET_OFF * lines[n].size]
            if len(near) < len(numbers) and all(distances[n] < lines[n].size / 2 for n in near):
                set_off += near
    wording = {number: re.sub(r"[\d\s]", "", lines[number].text) for number in set_off}
    repeats = Counter(wording.values())
    return {
        number
        for number, text in wording.items()
        if not _HEAD.search(text) and (repeats[text] > 1 or not lines[number].text[0].islower())
    }


def _lines(path: Path) -> Iterator[_Line]:
    import pypdfium2  # late: only a PDF needs it

    try:
        with reading(path), open(path, "rb") as file, closing(pypdfium2.PdfDocument(file)) as pdf:
            if len(pdf) > MAX_PAGES:
                raise InputError(f"longer than the limit of {MAX_PAGES:,} pages", path)
            for number, page in enumerate(pdf, 1):
                with closing(page), closing(page.get_textpage()) as layer:
                    for line in _LINE.finditer(layer.get_text_range()):
                        if text := unicodedata.normalize("NFC", line[0].strip()):
                            place = line.start() + _typical_place(line[0])
                            yield _Line(text, number, *_size_and_height(layer, place))
    except pypdfium2.PdfiumError as error:
        raise InputError(f"not a readable PDF file: {error}", path) from error


def _typical_place(line: str) -> int:
    """The end of its longest word, which is no drop capital and no footnote's mark."""
    words = list(_TAIL.finditer(line))
    longest = max(words, key=lambda word: len(word[0]), default=None)
    return longest.end() - 1 if longest else len(line) - len(line.lstrip())


def _size_and_height(layer: Any, place: int) -> tuple[float, float]:
    """Of the letter at this place of a page's text. Some programs scale a font of size 1."""
    from pypdfium2 import raw

    index = raw.FPDFText_GetCharIndexFromTextIndex(layer, place)
    matrix, across, up = raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetMatrix(layer, index, matrix)
    raw.FPDFText_GetCharOrigin(layer, index, across, up)
    return raw.FPDFText_GetFontSize(layer, index) * math.hypot(matrix.c, matrix.d), up.value
