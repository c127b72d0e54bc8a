"""TeX pattern files, in hyph-utf8's conventions."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from patgen_nn import __version__
from patgen_nn.core.errors import InputError
from patgen_nn.core.language import MAX_WORD_LENGTH, Language
from patgen_nn.core.patterns import TRIGGER, PatternSet, merge, parse_pattern
from patgen_nn.core.written import fold
from patgen_nn.formats.files import read_text

MAX_PATTERNS = 1_000_000
_COMMENT = re.compile(r"%.*")
_BLOCK = re.compile(r"\\(patterns|hyphenation)\s*\{([^}]*)(\}?)")
_CARETS = re.compile(r"\^\^\^\^([0-9a-c][0-9a-f]{3})|\^\^([89a-f][0-9a-f])")
_LETTER = r"[^\s0-9.\\{}/#$&^~\x00-\x1f]"
_PATTERN = re.compile(
    rf"(?:[0-9]?\.)?(?:[0-9]?{_LETTER}){{1,{MAX_WORD_LENGTH}}}[0-9]?(?:\.[0-9]?)?"
)
_EXCEPTION = re.compile(rf"{_LETTER}{{1,{2 * MAX_WORD_LENGTH}}}")
_HEADER_MARGINS = r"typesetting:\s*\n(?:%\s*\w+:\s*\d+\s*\n)?%\s*{0}:\s*([1-9])\b"
_SET_MARGIN = r"^[^%\n]*\\{0}hyphenmin\s*=?\s*([1-9])\b"


@dataclass(frozen=True)
class TexPatterns:
    patterns: PatternSet
    exceptions: tuple[str, ...]  # as written: ta-ble

    def combined(self) -> PatternSet:
        """The patterns, with each exception as a whole-word pattern of 8s and 9s."""
        digits = dict(self.patterns.digits)
        for exception in self.exceptions:
            text = "9".join("8".join(part) for part in exception.strip("-").split("-") if part)
            letters, values = parse_pattern(f".{text}.")
            digits[letters] = values
        return replace(self.patterns, digits=digits)


def read_tex(path: Path, encoding: str = "utf-8") -> TexPatterns:
    """Read ``\\patterns`` and ``\\hyphenation``, or bare patterns as ``patgen`` writes them.

    ``NAME.hyp.txt`` is read together with ``NAME.pat.txt``. The margins come from hyph-utf8's
    header or from ``\\lefthyphenmin`` and ``\\righthyphenmin``, and are 2 without either.
    """
    whole = read_text(path, encoding)
    text = _COMMENT.sub("", whole)
    digits: dict[str, bytes] = {}
    exceptions: list[str] = []
    for kind, line, body in _blocks(text, path):
        if kind == "hyphenation":
            exceptions += _entries(body, _EXCEPTION, "word", path, line)
            continue
        for pattern in _entries(body, _PATTERN, "pattern", path, line):
            merge(digits, *parse_pattern(pattern))
    beside = path.with_name(path.name.removesuffix(".pat.txt") + ".hyp.txt")
    if path.name.endswith(".pat.txt") and beside.exists():
        body = _COMMENT.sub("", read_text(beside, encoding))
        exceptions += _entries(body, _EXCEPTION, "word", beside, 1)
    if not any(map(any, digits.values())) and not exceptions:
        raise InputError("holds no patterns", path)
    margins = (_margin(whole, side) for side in ("left", "right"))
    return TexPatterns(PatternSet(digits, (), *margins), tuple(exceptions))


def _blocks(text: str, path: Path) -> Iterator[tuple[str, int, str]]:
    """Each block's kind, first line and content."""
    line, position = 1, 0
    for block in _BLOCK.finditer(text):
        line += text.count("\n", position, block.start(2))
        position = block.start(2)
        if not block[3]:
            raise InputError(f"the brace after \\{block[1]} is never closed", path, line)
        yield block[1], line, block[2]
    if not position:
        yield "patterns", 1, text


def _entries(body: str, form: re.Pattern[str], kind: str, path: Path, first: int) -> Iterator[str]:
    body = fold(_CARETS.sub(lambda code: chr(int(code[1] or code[2], 16)), body))
    for count, entry in enumerate(re.finditer(r"\S+", body)):
        if count < MAX_PATTERNS and form.fullmatch(entry[0]):
            yield entry[0]
            continue
        cause = f"{entry[0][:40]!r} is not a {kind}"
        if count == MAX_PATTERNS:
            cause = f"more than the limit of {MAX_PATTERNS:,} {kind}s"
        elif "\\" in entry[0]:
            cause += "; macros are not expanded, so use hyph-utf8's UTF-8 file"
        raise InputError(cause, path, first + body.count("\n", 0, entry.start()))


def _margin(text: str, side: str) -> int:
    found = re.search(_HEADER_MARGINS.format(side), text) or re.search(
        _SET_MARGIN.format(side), text, re.MULTILINE
    )
    return int(found[1]) if found else 2


def without_changes(patterns: PatternSet) -> PatternSet:
    """The same plain breaks, and no break at all where the spelling would change."""
    if not patterns.changes:
        return patterns
    cancel = bytes.maketrans(bytes([TRIGGER]), bytes([TRIGGER + 1]))
    digits = {letters: values.translate(cancel) for letters, values in patterns.digits.items()}
    return PatternSet(digits, (), patterns.left_min, patterns.right_min)


def render_tex(patterns: PatternSet, language: Language, notes: Sequence[str] = ()) -> bytes:
    """``hyph-xx.tex``: a YAML header in comments, then the patterns without spelling changes."""

    def quoted(text: str) -> str:
        return json.dumps(text, ensure_ascii=False)

    header = [
        f"title: {quoted(f'Hyphenation patterns for {language.name}')}",
        "language:",
        f"    name: {quoted(language.name)}",
        f"    tag: {quoted(language.code)}",
        f"version: {quoted(__version__)}",
        *(["licence:", f"    name: {quoted(language.licence)}"] if language.licence else []),
        "hyphenmins:",
        "    typesetting:",
        f"        left: {patterns.left_min}",
        f"        right: {patterns.right_min}",
        *(["notes:"] if notes else []),
        *(f"    - {quoted(note)}" for note in notes),
    ]
    lines = [*(f"% {line}" for line in header), r"\patterns{", *without_changes(patterns), "}", ""]
    return "\n".join(lines).encode()
