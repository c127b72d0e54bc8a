"""patgen's translate file, which says how its other files spell letters and hyphens.

Those files are bytes, in any encoding or in TeX's macros. They are read into *tokens*: ASCII for
digits, line ends and the three hyphens ``.-*``, and `FIRST_LETTER` onwards for the letters, in
the order of the translate file.
"""

import codecs
import string
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.corpus import Bytes
from patgen_nn.core.errors import InputError
from patgen_nn.core.files import read_text
from patgen_nn.core.kernel import kernel

Tokens = NDArray[np.uint16]
FIRST_LETTER = 0x100
HYPHENS = b".-*"  # wrong, missed and found
MAX_MARGIN = 14
_MAX_LETTERS = 10_000
_MAX_LETTER_BYTES = 32
_SPACE, _LINE_END = b" \n"


@dataclass(frozen=True)
class Translation:
    letters: tuple[tuple[bytes, ...], ...]  # each one's spellings, the lower case first
    margins: tuple[int, int] | None = None  # None if the file leaves them to the dialogue
    hyphens: bytes = HYPHENS

    def read(self, path: Path, signs: dict[int, int]) -> Tokens:
        """A file's tokens, with the `signs` that it may hold. A space ends a line's content."""
        data = _lines(path)
        if any(b" " in spelling for letter in self.letters for spelling in letter):
            data = data.replace(b"\n", b" \n")  # a line's end is as good as the space in "\ss "
        tokens, stop = _scan(np.frombuffer(data, np.uint8), self._automaton(signs))
        if stop < len(data):
            content = data[data.rfind(b"\n", 0, stop) + 1 : data.index(b"\n", stop)]
            shown = content[:60].decode(errors="backslashreplace")
            cause = f"Bad character in {shown!r}; every letter needs a line in the translate file"
            raise InputError(cause, path, data.count(b"\n", 0, stop) + 1)
        return tokens

    def spell(self, tokens: Tokens, signs: dict[int, int]) -> bytes:
        """The inverse of `read`, in lower case. Tokens that are 0 are left out."""
        spellings = [bytes([token]) for token in range(FIRST_LETTER)]
        for byte, token in signs.items():
            spellings[token] = bytes([byte])
        table = np.array(spellings + [letter[0] for letter in self.letters])
        return table[tokens].tobytes().translate(None, b"\0")

    def _automaton(self, signs: dict[int, int]) -> NDArray[np.int32]:
        """By state and byte: a token, minus the next state, or 0 where the byte is wrong."""
        states = [{byte: byte for byte in b"0123456789 \n"} | signs]
        for token, letter in enumerate(self.letters, FIRST_LETTER):
            for spelling in letter:
                moves = states[0]
                for byte in spelling[:-1]:
                    if byte not in moves:
                        moves[byte] = -len(states)
                        states.append({})
                    moves = states[-moves[byte]]
                moves[spelling[-1]] = token
        table = np.zeros((len(states), 256), np.int32)
        for row, moves in zip(table, states, strict=True):
            row[list(moves)] = list(moves.values())
        return table


@kernel
def _scan(data: Bytes, automaton: NDArray[np.int32]) -> tuple[Tokens, int]:
    """The tokens, and where they stop: at the first wrong byte, or at the end."""
    tokens, count, state, skipping = np.empty(len(data), np.uint16), 0, 0, False
    for at, byte in enumerate(data):
        if skipping and byte != _LINE_END:
            continue
        move = automaton[state, byte]
        if move == 0:
            return tokens[:count], at
        skipping = move == _SPACE
        tokens[count], state = move, max(-move, 0)
        count += (move > 0) & (move != _SPACE)
    return tokens[:count], len(data)


def _lines(path: Path) -> bytes:
    """The file's own bytes, with one line feed after each line."""
    data = read_text(path, "latin-1").encode("latin-1").removeprefix(codecs.BOM_UTF8)
    return data if data.endswith(b"\n") or not data else data + b"\n"


def read_translate(path: Path) -> Translation:
    """An empty file stands for a to z, with margins of 2 and 3."""
    header, *lines = _lines(path).split(b"\n")
    if not lines:
        return Translation(
            tuple((c.encode(), c.upper().encode()) for c in string.ascii_lowercase), (2, 3)
        )
    header = header.ljust(7)
    hyphens = bytes(
        old if new == _SPACE else new for old, new in zip(HYPHENS, header[4:], strict=False)
    )
    if len(set(hyphens) - set(string.digits.encode())) < len(HYPHENS):
        cause = "Bad hyphenation data: columns 5 to 7 need three different signs, or spaces"
        raise InputError(cause, path, 1)
    margins = [int(m) if m.lstrip(b" ").isdigit() else 0 for m in (header[:2], header[2:4])]
    given = all(1 <= margin <= MAX_MARGIN for margin in margins)
    letters = _letters(lines, hyphens + b"0123456789. ", path)
    return Translation(letters, (margins[0], margins[1]) if given else None, hyphens)


def _letters(lines: list[bytes], signs: bytes, path: Path) -> tuple[tuple[bytes, ...], ...]:
    """A line's first byte is its delimiter, and two in a row end it: a comment starts so."""
    letters = []
    whole: set[bytes] = set()
    started: set[bytes] = set()
    for number, line in enumerate(lines, 2):
        fields = [*line.split(line[:1] or b" ")[1:], b""]
        spellings = fields[: fields.index(b"")]
        for spelling in spellings:
            starts = {spelling[:end] for end in range(1, min(len(spelling), _MAX_LETTER_BYTES) + 1)}
            if len(spelling) > _MAX_LETTER_BYTES or 0 in spelling:
                cause = f"is not text of at most {_MAX_LETTER_BYTES} bytes"
            elif spelling[0] in signs:
                cause = "starts with a digit, a space, a dot or a hyphen"
            elif spelling in started or starts & whole:
                cause = "repeats another letter, or one of them starts with the other"
            elif len(whole) >= _MAX_LETTERS:
                cause = f"is past the limit of {_MAX_LETTERS:,} spellings"
            else:
                whole.add(spelling)
                started |= starts
                continue
            shown = spelling[:_MAX_LETTER_BYTES].decode(errors="backslashreplace")
            raise InputError(f"Bad representation: {shown!r} {cause}", path, number)
        if spellings:
            letters.append(tuple(spellings))
    return tuple(letters)
