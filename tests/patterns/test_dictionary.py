"""Our matcher against libhyphen's own suite, and against libhyphen on Pyphen's dictionaries."""

import random
import re
from zlib import crc32

import pyphen
import pytest

from patgen_nn.core.breaks import pieces
from patgen_nn.core.errors import InputError
from patgen_nn.evaluate.engines import Libhyphen
from patgen_nn.patterns.dic_file import declared_encoding, read_dic

CASES = """alt alt2 alt3 alt4 alt5 alt6 base basealt basealt2 compound compound2 compound3 compound4
compound5 compound6 conv hyphen lhmin lig num rhmin settings settings2 settings3 settings4
unicode"""
DISTINCT = {crc32(path.read_bytes()): path for path in pyphen.LANGUAGES.values()}


@pytest.mark.parametrize("name", CASES.split())
def test_libhyphens_suite(name, shared_data, tmp_path):
    case = shared_data / "libhyphen-suite" / name
    path = case.with_suffix(".pat")
    if name == "conv":
        # It names no encoding. We refuse that; libhyphen drops line 1 and reads bytes.
        with pytest.raises(InputError, match="starts with its encoding"):
            read_dic(path)
        lines = b"ISO8859-1\n" + path.read_bytes().partition(b"\n")[2]
        (path := tmp_path / "conv.dic").write_bytes(lines)
    dictionary, encoding = read_dic(path), declared_encoding(path)
    words = case.with_suffix(".word").read_bytes().lower().decode(encoding).splitlines()
    words = [word.rstrip(".") for word in words]
    found = ["=".join(pieces(word, dictionary.breaks(word))) for word in words]
    assert found == case.with_suffix(".hyph").read_text(encoding).splitlines()


@pytest.mark.parametrize("path", DISTINCT.values(), ids=lambda path: path.stem)
def test_agrees_with_libhyphen_on_pyphens_dictionaries(path, tmp_path, require):
    require("libhyphen")
    ours = read_dic(path)
    # libhyphen 2.8.8 reads the end of a long comment as a pattern.
    (bare := tmp_path / path.name).write_bytes(re.sub(rb"\n%.*", b"", path.read_bytes()))
    theirs = Libhyphen(bare, *ours.margins, declared_encoding(path))
    lines = {**(ours.compounds.lines if ours.compounds else {}), **ours.patterns.lines}
    # A replacement without "=" is a typing error, on which libhyphen garbles the word.
    mistyped = [letters for letters, line in lines.items() if "/" in line and "=" not in line]
    parts = [letters.replace(".", "") for letters in lines]
    rng = random.Random(0)
    words = ["".join(rng.choices(parts, k=rng.randint(1, 4))) for _ in range(1500)]
    words = [w for w in words if len(w) >= sum(ours.margins) and not any(m in w for m in mistyped)]
    assert len(words) > 200
    for word in words:
        expected, found = theirs.breaks(word), ours.breaks(word)
        if found != expected and ours.compounds and (seams := ours.compounds.breaks(word)):
            # 2.8.8 drops the break before a piece's last letter; the suite's compound5 shows it.
            dropped = {len(word) - 1, *(seam.at - 1 for seam in seams)}
            found = [spot for spot in found if spot in expected or spot.at not in dropped]
        assert found == expected, word
