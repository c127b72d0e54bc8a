"""The compiled matcher and libhyphen's bulk call, against their versions for one word."""

import random
from zlib import crc32

import numpy as np
import pyphen
import pytest

from patgen_nn.core.breaks import hyphenated
from patgen_nn.evaluate.engines import Libhyphen
from patgen_nn.language.folders import BUNDLED
from patgen_nn.patterns.compiled import CompiledDictionary, shown
from patgen_nn.patterns.dic_file import declared_encoding, read_dic

FILES = {crc32(path.read_bytes()): path for path in pyphen.LANGUAGES.values()}
FILES = [*FILES.values(), *sorted(BUNDLED.glob("*/*.dic"))]


def words_of(dictionary, count):
    """Strings of the lines' letters, a third of them from lines that change spelling."""
    lines = {key: line for level in dictionary.levels for key, line in level.lines.items()}
    parts = [key.replace(".", "") for key in lines]
    respelt = [key.replace(".", "") for key, line in lines.items() if "/" in line]
    rng = random.Random(0)
    parts += rng.choices(respelt, k=len(parts) // 2) if respelt else []
    return ["".join(rng.choices(parts, k=rng.randint(0, 4))).lower() for _ in range(count)]


def handed_back(dictionary, words):
    """Check every word, and return those that the kernels left to Python."""
    hard = []
    compiled = CompiledDictionary(dictionary)
    table = compiled.table(words, lambda word: hard.append(word) or dictionary.breaks(word))
    expected = list(map(dictionary.breaks, words))
    assert table.breaks(np.arange(len(words))) == expected
    assert shown(table, "-").split("\n")[:-1] == list(map(hyphenated, words, expected))
    return hard


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_real_dictionaries(path):
    dictionary = read_dic(path)
    words = words_of(dictionary, 600)
    hard = handed_back(dictionary, words)
    assert sum(map(str.isalpha, hard)) < len(words) / 2


@pytest.mark.parametrize("seed", range(40))
def test_random_files_of_one_and_two_levels(seed, write):
    rng = random.Random(seed)

    def line(digits):
        letters = "".join(rng.choices("abcő", k=rng.randint(1, 4)))
        signs = "." * (rng.random() < 0.2) + letters + "." * (rng.random() < 0.2)
        text = "".join(rng.choice([*digits, "", "", "", ""]) + sign for sign in [*signs, ""])
        span = f"{rng.randint(0, 3)},{rng.randint(1, 2)}"
        return text + rng.choice([f"/{rng.choice(['x=', 'a=b', '='])},{span}", " 1c", *[""] * 12])

    margins = [
        f"{kind}{side}HYPHENMIN {rng.randint(1, 3)}"
        for kind in ("", "COMPOUND")
        for side in ("LEFT", "RIGHT")
    ]
    first = [*(line("12") for _ in range(6)), "NOHYPHEN cc,-" * (seed % 8 == 1), "NEXTLEVEL"]
    lines = ["UTF-8", *margins, *first * (seed % 2), *(line("012349") for _ in range(40))]
    words = ["".join(rng.choices("abcő" * 20 + "-1.z", k=rng.randint(0, 12))) for _ in range(500)]
    hard = handed_back(read_dic(write("a.dic", "\n".join(lines))), [*words, "ab" * 101])
    assert len(hard) < len(words)


@pytest.mark.parametrize("name", ["hu_HU", "de_DE"])
def test_libhyphen_in_bulk(name, require):
    require("libhyphen")
    path = pyphen.LANGUAGES[name]
    engine, words = Libhyphen(path, 2, 2, declared_encoding(path)), words_of(read_dic(path), 2000)
    assert engine.table(words).breaks(np.arange(len(words))) == list(map(engine.breaks, words))
