"""A TeX pattern file entry by entry, to point at one or to edit a few and keep the layout."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from patgen_nn.core.errors import InputError
from patgen_nn.core.files import PACKED, read_text
from patgen_nn.core.letters import fold
from patgen_nn.patterns.pattern_set import format_pattern, parse_pattern
from patgen_nn.patterns.tex_file import COMMENT

_BLOCK = re.compile(r"\\patterns\s*\{([^}]*)")
_NOT_EDITABLE = re.compile(r"^[^%\n]*?(\^\^|\\input)", re.MULTILINE)
_ENTRY = re.compile(r"\S+")


class TexEntry(NamedTuple):
    line: int
    start: int
    stop: int
    letters: str
    digits: bytes


def editable(path: Path) -> str:
    """The text of a file whose patterns all stand in it as plain letters."""
    if path.suffix in PACKED:
        raise InputError("a packed file cannot be edited; unpack it first", path)
    text = read_text(path)
    if found := _NOT_EDITABLE.search(text):
        raise InputError(
            f"a file with {found[1]} cannot be edited; use hyph-utf8's UTF-8 file", path
        )
    return text


def entries(text: str) -> Iterator[TexEntry]:
    """The patterns of a file that `read_tex` accepts."""
    bare = COMMENT.sub(lambda comment: " " * len(comment[0]), text)
    blocks = [block.span(1) for block in _BLOCK.finditer(bare)]
    line, counted = 1, 0
    for span in blocks or [(0, 0 if "\\hyphenation" in bare else len(bare))]:
        for entry in _ENTRY.finditer(bare, *span):
            line, counted = line + bare.count("\n", counted, entry.start()), entry.start()
            yield TexEntry(line, *entry.span(), *parse_pattern(fold(entry[0])))


def with_patterns(text: str, digits: Mapping[str, bytes]) -> str:
    """The file with exactly these patterns. New ones follow the last old one."""
    unplaced, parts, copied, end = dict(digits), [], 0, 0
    for _, start, end, letters, old in entries(text):
        new = unplaced.pop(letters, b"")
        if new != old and any(old + new):
            parts += [text[copied:start], format_pattern(letters, new) if new else ""]
            copied = end
    added = (f"\n{format_pattern(*item)}" for item in sorted(unplaced.items()))
    return "".join([*parts, text[copied:end], *added, text[end:]])
