"""TeX pattern files: reading them, and changing a few patterns without touching the layout."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from patgen_nn.core.errors import InputError
from patgen_nn.core.files import PACKED, read_text, with_lines
from patgen_nn.core.letters import fold
from patgen_nn.language.settings import MAX_WORD_LENGTH
from patgen_nn.patterns.exportable import MAX_PATTERNS, add_exceptions
from patgen_nn.patterns.pattern_set import PatternSet, format_pattern, parse_pattern

MAX_TEX_BYTES = 1 << 23
_COMMENT = re.compile(r"%.*")
_ENTRY = re.compile(r"\S+")
_NOT_EDITABLE = re.compile(r"^[^%\n]*?(\^\^|\\input)", re.MULTILINE)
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


class TexEntry(NamedTuple):
    """A pattern or an exception, and where it is written."""

    command: str  # "patterns" or "hyphenation"
    text: str  # in lower case, and with ^^e9 as its letter
    path: Path
    line: int
    span: tuple[int, int]  # in that file's text


@dataclass(frozen=True)
class TexPatterns:
    patterns: PatternSet
    exceptions: tuple[str, ...]  # as written: ta-ble
    notes: tuple[str, ...]  # the comments that open the file
    written: list[tuple[TexEntry, str, bytes]]  # each pattern with its letters and digits
    header: str = ""  # the same comments as they stand, since their indentation may be YAML's

    def combined(self) -> PatternSet:
        """The patterns, with each exception as a whole-word pattern of 8s and 9s."""
        return add_exceptions(self.patterns, self.exceptions)


def read_tex(path: Path, encoding: str = "utf-8") -> TexPatterns:
    """Read ``\\patterns`` and ``\\hyphenation``, or bare patterns as ``patgen`` writes them.

    ``NAME.hyp.txt`` is read with ``NAME.pat.txt``, and so is a ``hyph*.tex`` of the same folder
    that ``\\input`` names. The margins come from hyph-utf8's header or from ``\\lefthyphenmin``
    and ``\\righthyphenmin``, and are 2 without either.
    """
    whole = read_text(path, encoding, MAX_TEX_BYTES)
    header, text = _OPENING.findall(whole)[0].strip(), _COMMENT.sub("", whole)
    sources = [path.with_name(f"{name}.tex") for name in dict.fromkeys(_INPUT.findall(text))]
    entries = [one for source in (*sources, path) for one in _entries(source, encoding, "patterns")]
    beside = path.with_name(path.name.removesuffix(".pat.txt") + ".hyp.txt")
    if path.name.endswith(".pat.txt") and beside.exists():
        entries += _entries(beside, encoding, "hyphenation")
    exceptions = tuple(one.text for one in entries if one.command == "hyphenation")
    written = [(one, *parse_pattern(one.text)) for one in entries if one.command == "patterns"]
    margins = (_margin(header, text, side) for side in ("left", "right"))
    patterns = PatternSet.of((one[1:] for one in written if any(one[2])), (), *margins)
    if not patterns and not any("-" in word for word in exceptions):
        raise InputError("holds no patterns", path)
    notes = tuple(line.lstrip("% ").rstrip() for line in header.splitlines())
    return TexPatterns(patterns, exceptions, notes, written, header)


def with_patterns(path: Path, digits: Mapping[str, bytes]) -> bytes:
    """The file, edited to hold exactly these patterns. New ones follow the last old one."""
    if path.suffix in PACKED:
        raise InputError("a packed file cannot be edited; unpack it first", path)
    text = read_text(path)
    if found := _NOT_EDITABLE.search(text):
        cause = f"a file with {found[1]} cannot be edited; use hyph-utf8's UTF-8 file"
        raise InputError(cause, path)
    unplaced, parts, copied, end = dict(digits), [], 0, 0
    for entry, letters, old in read_tex(path).written:
        (start, end), new = entry.span, unplaced.pop(letters, b"")
        if new != old and any(old + new):
            parts += [text[copied:start], format_pattern(letters, new) if new else ""]
            copied = end
    added = (f"\n{format_pattern(*item)}" for item in sorted(unplaced.items()))
    return "".join([*parts, text[copied:end], *added, text[end:]]).encode()


def _entries(path: Path, encoding: str, bare: str) -> Iterator[TexEntry]:
    """Those of one file. If it has no command, all of it is taken for the command `bare`."""
    text = read_text(path, encoding, MAX_TEX_BYTES)
    if len(text.split(maxsplit=MAX_PATTERNS)) > MAX_PATTERNS:
        raise InputError(f"more than the limit of {MAX_PATTERNS:,} patterns", path)
    text = _COMMENT.sub(lambda comment: " " * len(comment[0]), text)  # positions stay true
    blocks = [(block[1], *block.span(2), block[3]) for block in _BLOCK.finditer(text)]
    for command, start, stop, closed in blocks or [(bare, 0, len(text), "}")]:
        if not closed:
            cause = f"the brace after \\{command} is never closed"
            raise InputError(cause, path, text.count("\n", 0, start) + 1)
        for line, found in with_lines(_ENTRY.finditer(text, start, stop)):
            entry = fold(_CARETS.sub(lambda code: chr(int(code[1] or code[2], 16)), found[0]))
            if not _FORMS[command].fullmatch(entry):
                macros = "; macros are not expanded, so use hyph-utf8's UTF-8 file" * (
                    "\\" in entry
                )
                raise InputError(f"{entry[:40]!r} is not a {_NOUNS[command]}{macros}", path, line)
            yield TexEntry(command, entry, path, line, found.span())


def _margin(header: str, text: str, side: str) -> int:
    found = re.search(_HEADER_MARGIN.format(side), header)
    found = found or re.search(_SET_MARGIN.format(side), text)
    return int(found[1]) if found else 2
