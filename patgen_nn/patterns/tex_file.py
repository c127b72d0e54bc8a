"""Reading TeX pattern files."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from patgen_nn.core.errors import InputError
from patgen_nn.core.files import read_text
from patgen_nn.core.letters import fold
from patgen_nn.language.settings import MAX_WORD_LENGTH
from patgen_nn.patterns.exportable import MAX_PATTERNS, add_exceptions
from patgen_nn.patterns.pattern_set import PatternSet, merge, parse_pattern

MAX_TEX_BYTES = 1 << 23
COMMENT = re.compile(r"%.*")
_OPENING = re.compile(r"(?:\s*+%.*+)*+")
_BLOCK = re.compile(r"\\(patterns|hyphenation)\s*+\{([^}]*)(\}?)")
_INPUT = re.compile(r"\\input[ {]++(hyph[\w-]*)(?:\.tex)?(?![\w./-])")
_CARETS = re.compile(r"\^\^\^\^(?!d[89a-f])([0-9a-f]{4})|\^\^([89a-f][0-9a-f])")
_LETTER = r"[^\s\d.\\{}/#$&^~\x00-\x1f]"
_FORMS = {
    "patterns": re.compile(
        rf"(?:[0-9]?\.)?(?:[0-9]?{_LETTER}){{1,{MAX_WORD_LENGTH}}}[0-9]?(?:\.[0-9]?)?"
    ),
    "hyphenation": re.compile(rf"{_LETTER}{{1,{2 * MAX_WORD_LENGTH}}}"),
}
_NOUNS = {"patterns": "pattern", "hyphenation": "hyphenated word"}
_HEADER_MARGIN = r"typesetting:[ \t]*\n(?:%.*\n)??%[ \t]*{0}:[ \t]*([1-9])\b"
_SET_MARGIN = r"\\{0}hyphenmin[ =]*+([1-9])\b"


@dataclass(frozen=True)
class TexPatterns:
    patterns: PatternSet
    exceptions: tuple[str, ...]  # as written: ta-ble
    notes: tuple[str, ...]  # the comments that open the file

    def combined(self) -> PatternSet:
        """The patterns, with each exception as a whole-word pattern of 8s and 9s."""
        return add_exceptions(self.patterns, self.exceptions)


class _Block(NamedTuple):
    command: str
    body: str
    path: Path
    line: int


def read_tex(path: Path, encoding: str = "utf-8") -> TexPatterns:
    """Read ``\\patterns`` and ``\\hyphenation``, or bare patterns as ``patgen`` writes them.

    ``NAME.hyp.txt`` is read with ``NAME.pat.txt``, and so is a ``hyph*.tex`` of the same folder
    that ``\\input`` names. The margins come from hyph-utf8's header or from ``\\lefthyphenmin``
    and ``\\righthyphenmin``, and are 2 without either.
    """
    whole = _text(path, encoding)
    header, text = _OPENING.findall(whole)[0].strip(), COMMENT.sub("", whole)
    digits: dict[str, bytes] = {}
    exceptions: list[str] = []
    for block in _all_blocks(text, path, encoding):
        if block.command == "hyphenation":
            exceptions += _entries(block)
            continue
        for letters, values in map(parse_pattern, _entries(block)):
            if any(values):
                merge(digits, letters, values)
    if not digits and not any("-" in word for word in exceptions):
        raise InputError("holds no patterns", path)
    left, right = (_margin(header, text, side) for side in ("left", "right"))
    notes = tuple(line.lstrip("% ").rstrip() for line in header.splitlines())
    return TexPatterns(PatternSet(digits, (), left, right), tuple(exceptions), notes)


def _text(path: Path, encoding: str) -> str:
    text = read_text(path, encoding, MAX_TEX_BYTES)
    if len(text.split(maxsplit=MAX_PATTERNS)) > MAX_PATTERNS:
        raise InputError(f"more than the limit of {MAX_PATTERNS:,} patterns", path)
    return text


def _all_blocks(text: str, path: Path, encoding: str) -> Iterator[_Block]:
    for name in dict.fromkeys(_INPUT.findall(text)):
        source = path.with_name(f"{name}.tex")
        yield from _blocks(COMMENT.sub("", _text(source, encoding)), source)
    yield from _blocks(text, path)
    beside = path.with_name(path.name.removesuffix(".pat.txt") + ".hyp.txt")
    if path.name.endswith(".pat.txt") and beside.exists():
        yield _Block("hyphenation", COMMENT.sub("", _text(beside, encoding)), beside, 1)


def _blocks(text: str, path: Path) -> Iterator[_Block]:
    line, position = 1, 0
    for found in _BLOCK.finditer(text):
        line += text.count("\n", position, found.start(2))
        position = found.start(2)
        if not found[3]:
            raise InputError(f"the brace after \\{found[1]} is never closed", path, line)
        yield _Block(found[1], found[2], path, line)
    if not position:
        yield _Block("patterns", text, path, 1)


def _entries(block: _Block) -> Iterator[str]:
    body = fold(_CARETS.sub(lambda code: chr(int(code[1] or code[2], 16)), block.body))
    for entry in re.finditer(r"\S+", body):
        if not _FORMS[block.command].fullmatch(entry[0]):
            cause = f"{entry[0][:40]!r} is not a {_NOUNS[block.command]}"
            if "\\" in entry[0]:
                cause += "; macros are not expanded, so use hyph-utf8's UTF-8 file"
            raise InputError(cause, block.path, block.line + body.count("\n", 0, entry.start()))
        yield entry[0]


def _margin(header: str, text: str, side: str) -> int:
    found = re.search(_HEADER_MARGIN.format(side), header)
    found = found or re.search(_SET_MARGIN.format(side), text)
    return int(found[1]) if found else 2
