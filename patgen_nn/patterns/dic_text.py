"""A ``.dic`` file line by line, to point at a line or to edit a few and keep the others' bytes."""

import codecs
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import filterfalse, pairwise
from os.path import commonprefix
from pathlib import Path

from patgen_nn.core.errors import InputError
from patgen_nn.core.files import read_limited
from patgen_nn.patterns.dic_file import KEYWORD, MAX_LINE_BYTES, PATTERN_DIGIT, declared_encoding
from patgen_nn.patterns.dic_line import letters_of
from patgen_nn.patterns.dictionary import DicLevel

MAX_EDITED_BYTES = 5 << 20
MAX_STATES = 1_000_000
_KEEP_BYTES = "surrogateescape"


@dataclass(frozen=True)
class DicText:
    lines: list[str]  # the header first; a byte that is not of the encoding is a lone surrogate
    encoding: str
    newline: str

    @classmethod
    def of(cls, data: bytes, encoding: str) -> "DicText":
        rows = data.removeprefix(codecs.BOM_UTF8).splitlines() or [b""]
        lines = b"\n".join(rows).decode(encoding, _KEEP_BYTES).split("\n")
        return cls(lines, encoding, "\r\n" if b"\r\n" in data else "\n")

    @classmethod
    def read(cls, path: Path, limit: int = MAX_EDITED_BYTES) -> "DicText":
        return cls.of(read_limited(path, limit), declared_encoding(path))

    def refuse_if_huge(self) -> None:
        """To lint or patch a file takes memory for each beginning of each pattern."""
        lines = "\n".join(line[:MAX_LINE_BYTES] for _, _, line in self.patterns())
        texts = sorted(set(letters_of(lines).split("\n")))
        shared = sum(len(commonprefix(pair)) for pair in pairwise(texts))
        if sum(map(len, texts)) - shared > MAX_STATES:
            raise InputError(f"its patterns begin in more than the limit of {MAX_STATES:,} ways")

    def size(self, line: str) -> int:
        """The bytes that count towards libhyphen's limit."""
        return len(line.encode(self.encoding, _KEEP_BYTES)) + len(self.newline) - 1

    def patterns(self) -> Iterator[tuple[int, int, str]]:
        """The number, level (from 0) and text of each line that is no comment or keyword."""
        level = 0
        for number, line in enumerate(self.lines[1:], 2):
            text = line.lstrip()
            if text.startswith("NEXTLEVEL"):
                level = 1
            elif _is_pattern(text):
                yield number, level, line

    def blanked(self) -> DicLevel:
        """Lines that a later one without digits replaces in libhyphen, but not in Pyphen."""
        lines = [line for _, _, line in self.patterns()]
        blank = {letters_of(line) for line in filterfalse(PATTERN_DIGIT.search, lines)}
        found = filter(PATTERN_DIGIT.search, lines if blank else ())
        return DicLevel("\n".join(line for line in found if letters_of(line) in blank))

    def edited(self, lines: Mapping[int, Sequence[str]]) -> "DicText":
        """Each numbered line gives way to any number of others."""
        rows = (lines.get(number, [line]) for number, line in enumerate(self.lines, 1))
        return DicText([line for row in rows for line in row], self.encoding, self.newline)

    def with_patterns(self, levels: Sequence[Mapping[str, str]]) -> "DicText":
        """Set lines by level and letters: old letters keep their place, new ones end the level."""
        lines = list(self.lines)
        keys = letters_of("\n".join(map(str.strip, lines))).split("\n")  # all at once, for speed
        middle = keys.index("NEXTLEVEL") if len(levels) > 1 else len(lines)
        spans = range(1, middle), range(middle + 1, len(lines))
        for level, span in reversed([*zip(levels, spans, strict=False)]):
            old = [at for at in span if keys[at] in level]
            for at in old:
                lines[at] = level[keys[at]]
            ends = (at for at in reversed(span) if _is_pattern(lines[at]))
            end = next(ends, span.start - 1) + 1
            lines[end:end] = [level[key] for key in sorted(level.keys() - {keys[at] for at in old})]
        for line in (line for level in levels for line in level.values()):
            try:
                if self.size(line) > MAX_LINE_BYTES:
                    raise InputError(f"{line!r} would pass libhyphen's {MAX_LINE_BYTES} bytes")
            except UnicodeError as error:
                raise InputError(f"{self.encoding} has no letters for {line!r}") from error
        return DicText(lines, self.encoding, self.newline)

    def excerpt(self, words: Iterable[str]) -> "DicText":
        """Without the patterns that cannot even begin to match in these words or their pieces."""
        starts = {word[at : at + 2] for word in words for at in range(len(word))}
        starts |= {way for x in set("".join(starts)) for way in (x, f".{x}", f"{x}.")} | {"."}
        keys = letters_of("\n".join(self.lines)).split("\n")
        pairs = zip(keys, self.lines, strict=True)
        kept = [line for key, line in pairs if key[:2] in starts or not key[:2].islower()]
        return DicText(kept, self.encoding, self.newline)

    def encoded(self) -> bytes:
        return self.newline.join([*self.lines, ""]).encode(self.encoding, _KEEP_BYTES)


def _is_pattern(line: str) -> bool:
    text = line.lstrip()
    return bool(text) and text[0] not in "%#" and not KEYWORD.match(text)
