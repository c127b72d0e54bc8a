"""How much the compact tables of browsers and Typst can hold, as their compilers count it.

Each stores the digits of a pattern apart from its letters, and only once for all the patterns that
share them: ``a1b2c`` and ``x1y2z`` have one *shape*. So variety fills a table sooner than number.
"""

import re
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from patgen_nn.patterns.pattern_set import PatternSet

Mask = NDArray[np.bool_]

FIREFOX_BYTES = 0xFFFF  # mapped_hyph, src/builder.rs: a shape's place has 16 bits
TYPST_DIGITS = 4092  # hypher, build.rs: a shape's place has 12 bits, and the table starts at 4
ANDROID_BITS = 32  # Minikin, tools/mk_hyb_file.py: one number holds a letter, a link and a shape
_TYPST_SHAPE, _TYPST_STEP = 15, 24  # digits in a pattern, and bytes from one to the next
_ANDROID_TAIL = 31  # gaps after a pattern's last digit
_HYPHENOPOLY_LEAD = 15  # tools/modules/sTrie.js: four bits count the gaps before the first digit
_NODES_A_HOLE = 12  # Minikin's tool left a slot empty for each 21 nodes at worst, in our trials
_LETTERS_AS_X = bytes(byte if byte in b"123456789\n" else ord("x") for byte in range(256))
_SETTING = re.compile(rb"^[%A-Z].*\n", re.MULTILINE)


def firefox_lines(dic: bytes) -> tuple[list[str], list[bytes]]:
    """The letters and the shape of each line of a plain ``.dic`` file.

    A shape has a sign for each byte of the letters, from the first digit on, and one for the end.

    >>> firefox_lines("UTF-8\\nab1cé\\n".encode())
    (['abcé'], [b'1xxx'])
    """
    body = _SETTING.sub(b"", dic)
    signs = body.translate(_LETTERS_AS_X).replace(b"\n", b"x\n")
    for digit in b"123456789":
        signs = signs.replace(bytes([digit]) + b"x", bytes([digit]))
    letters = body.translate(None, b"123456789").decode().split("\n")[:-1]
    return letters, [shape.lstrip(b"x") for shape in signs.split()]


def firefox_bytes(shapes: Iterable[bytes]) -> int:
    return sum(len(shape) + 1 for shape in set(shapes))


def typst_shapes(written: Sequence[str]) -> list[str]:
    """For each pattern, a character a digit: ten times the bytes since the last one, plus itself.

    >>> [list(map(ord, shape)) for shape in typst_shapes(["é1bc2d"])]
    [[21, 22]]
    """
    outlines = "\n".join(written).encode().translate(_LETTERS_AS_X).split()
    shapes = {
        outline: "".join(
            chr(10 * len(step) + int(digit)) for step, digit in re.findall(rb"(x*)(\d)", outline)
        )
        for outline in set(outlines)
    }
    return [shapes[outline] for outline in outlines]


def typst_holds(shape: str) -> bool:
    return len(shape) <= _TYPST_SHAPE and ord(max(shape, default="\0")) // 10 <= _TYPST_STEP


def typst_order(shape: str) -> tuple[int, str]:
    """Long shapes go first, since a later one that lies inside the table takes no room."""
    return -len(shape), shape


def typst_digits(shapes: Iterable[str]) -> int:
    """The size of the table, counted only until it is ten times too large."""
    table = ""
    for shape in sorted(set(shapes), key=typst_order):
        if len(table) <= 10 * TYPST_DIGITS and shape not in table:
            table += shape
    return len(table)


def android_shape(digits: bytes) -> bytes:
    return digits.lstrip(b"\0")


def android_holds(digits: bytes) -> bool:
    return len(digits) - len(digits.rstrip(b"\0")) <= _ANDROID_TAIL and len(digits) < 64


def hyphenopoly_holds(digits: bytes) -> bool:
    return len(digits) - len(digits.lstrip(b"\0")) <= _HYPHENOPOLY_LEAD


def numbered(shapes: Iterable[object]) -> NDArray[np.intp]:
    """A number for each item, the same for equal ones."""
    numbers: dict[object, int] = {}
    return np.array([numbers.setdefault(shape, len(numbers)) for shape in shapes], np.intp)


class AndroidTrie:
    """Minikin's trie of the patterns, in which branches that are alike are stored once."""

    def __init__(self, patterns: PatternSet) -> None:
        prefixes = {""}
        for text in patterns.digits:
            while text not in prefixes:
                prefixes.add(text)
                text = text[:-1]
        ordered = sorted(prefixes, key=len)
        node = {text: number for number, text in enumerate(ordered)}
        self.shapes = numbered(map(android_shape, patterns.digits.values()))
        self._ends = np.array([node[text] for text in patterns.digits], np.intp)
        self._parents = np.array([node[text[:-1]] for text in ordered], np.intp)
        self._letters = _mixed(np.array([ord(text[-1:] or "\0") for text in ordered], np.uint64))
        self._depths = np.cumsum(np.bincount(list(map(len, ordered))))

    def slots(self, kept: Mask) -> int:
        """An upper estimate of the trie's length, with only the `kept` patterns."""
        # Each branch gets a checksum of all that lies in it, from the leaves upwards.
        sums, children = np.zeros(len(self._parents), np.uint64), np.zeros_like(self._parents)
        sums[self._ends[kept]] = _mixed(self.shapes[kept].astype(np.uint64) + np.uint64(1 << 32))
        for start, stop in zip(self._depths[-2::-1], self._depths[:0:-1], strict=True):
            nodes = start + np.flatnonzero(sums[start:stop])
            np.add.at(
                sums, self._parents[nodes], _mixed(_mixed(sums[nodes]) ^ self._letters[nodes])
            )
            np.add.at(children, self._parents[nodes], 1)
        distinct = np.unique(sums, return_index=True)[1]
        return int(children[distinct].sum()) + len(distinct) // _NODES_A_HOLE + 256

    def bits(self, letters: int) -> int:
        """Of one entry, with all the patterns."""
        counts = letters, self.slots(np.ones(len(self.shapes), np.bool_)), len(set(self.shapes))
        return sum(count.bit_length() for count in counts)


def _mixed(numbers: NDArray[np.uint64]) -> NDArray[np.uint64]:
    numbers = (numbers ^ numbers >> np.uint64(31)) * np.uint64(0x9E3779B97F4A7C15)
    return numbers ^ numbers >> np.uint64(29)
