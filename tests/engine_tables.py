"""The web's tables, built the slow and obvious way from the exported files alone.

These follow the formats of the engines named in patgen_nn/export/limits.py, and share no code with
it. The .hyb file is checked in turn by running it in Chromium.
"""

import re
import struct


def gaps(pattern):
    """A pattern's letters, and the digit in each gap."""
    parts = re.split("[^0-9]", pattern)
    return re.sub("[0-9]", "", pattern), [int(part or 0) for part in parts]


def firefox_string_bytes(dic):
    strings = set()
    for line in dic.read_bytes().decode("latin-1").split("\n"):  # it counts bytes, not letters
        if line and not re.match("[%A-Z]", line):
            assert "/" not in line
            strings.add(bytes(gaps(line)[1]).lstrip(b"\0"))
    return sum(1 + len(string) for string in strings)


def typst_table_size(tex):
    table, text = b"", re.sub("%.*", "", tex.read_text())
    for pattern in re.search(r"\\patterns\{([^}]*)", text)[1].split():
        steps = re.findall(rb"([^0-9]*)([0-9])", pattern.encode())
        assert len(steps) < 16 and all(len(letters) <= 24 for letters, _ in steps)
        levels = bytes(10 * len(letters) + int(digit) for letters, digit in steps)
        table += levels * (levels not in table)
    return 4 + len(table)


def hyb_file(folder):
    """Minikin's file for the .pat.txt and .chr.txt files; the assertions are its limits."""
    pairs = next(folder.glob("*.chr.txt")).read_text().split()
    assert all(len(pair) == 2 for pair in pairs)
    codes = {letter: code for code, pair in enumerate(pairs, 1) for letter in pair}
    root, shapes, code_of = {}, {b"": 0}, codes | {".": 0}
    for letters, digits in map(gaps, next(folder.glob("*.pat.txt")).read_text().split()):
        node = root
        for letter in letters:
            node = node.setdefault(code_of[letter], {})
        node["shape"] = shapes.setdefault(bytes(digits).lstrip(b"\0"), len(shapes))

    numbers = {}  # of each distinct node, as its shape and its edges; children come first

    def number(node):
        shape = node.pop("shape", 0)
        edges = tuple(sorted((code, number(child)) for code, child in node.items()))
        return numbers.setdefault((shape, edges), len(numbers))

    first = number(root)
    # A node is a place in one array, and its edges lie at that place plus their letters' codes.
    # Bits of two integers mark the places and the slots that are taken.
    places, bases, slots = {}, 0, 0
    order = sorted(numbers.items(), key=lambda item: (item[1] != first, -len(item[0][1])))
    for (_, edges), node in order:
        barred = bases
        for code, _ in edges:
            barred |= slots >> code
        at = (~barred & barred + 1).bit_length() - 1
        places[node], bases = at, bases | 1 << at
        slots |= sum(1 << code for code, _ in edges) << at
    size = max(places.values()) + len(pairs) + 1
    link_shift = len(pairs).bit_length()
    shape_shift = link_shift + (size - 1).bit_length()
    assert shape_shift + (len(shapes) - 1).bit_length() <= 32
    trie = [0] * size
    for (shape, edges), node in numbers.items():
        trie[places[node]] |= shape << shape_shift
        for code, child in edges:
            trie[places[node] + code] |= places[child] << link_shift | code

    entries, digits = [], b""
    for shape in shapes:
        short = shape.rstrip(b"\0")
        assert len(short) < 64 and len(shape) - len(short) < 32
        entries.append(len(short) << 26 | len(shape) - len(short) << 20 | len(digits))
        digits += short
    masks = (1 << link_shift) - 1, link_shift, (1 << shape_shift) - (1 << link_shift), shape_shift
    alphabet = words(1, len(codes), *sorted(ord(char) << 11 | n for char, n in codes.items()))
    nodes = words(0, *masks, size, *trie)
    rest = words(0, len(entries), 16 + 4 * len(entries), len(digits), *entries) + digits
    starts = 24, 24 + len(alphabet), 24 + len(alphabet + nodes), 24 + len(alphabet + nodes + rest)
    return words(0x62AD7968, 0, *starts) + alphabet + nodes + rest


def words(*numbers):
    return struct.pack(f"<{len(numbers)}I", *numbers)


def assert_within_limits(folder):
    """Returns the .hyb file."""
    assert firefox_string_bytes(next(folder.glob("*.dic"))) < 1 << 16
    assert typst_table_size(next(folder.glob("*.tex"))) <= 4096
    patterns = next(folder.glob("*.pat.txt")).read_text()
    assert not re.search("^[^0-9\n]{16}", patterns, re.MULTILINE)  # Hyphenopoly's limit
    return hyb_file(folder)
