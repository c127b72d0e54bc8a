"""Seeded random pattern sets: every engine, given our file, must break as the reference does."""

import random
from collections.abc import Callable
from pathlib import Path

import pytest

from patgen_nn.core.breaks import SpellingChange
from patgen_nn.core.errors import InputError
from patgen_nn.evaluate.engine_check import broken, broken_in_luatex
from patgen_nn.evaluate.engines import Libhyphen, PyphenEngine
from patgen_nn.export.luatex import addon_data, shipped
from patgen_nn.patterns.dic_file import read_dic, render_dic
from patgen_nn.patterns.exportable import ExportablePatterns
from patgen_nn.patterns.pattern_set import PatternSet

CHANGES = {
    "none": ("abcé", []),
    "hungarian": ("aászdny", ["s-sza sz-sza", "s-szá sz-szá", "n-nya ny-nya", "d-dza dz-dza",
                              "d-dzsa dzs-dzsa"]),
    "no vowel": ("aőszny", ["s-sz sz-sz", "n-ny ny-ny"]),
    "swedish": ("tilå", ["til-lå till-lå"]),
    "german": ("zucker", ["c-k k-k"]),
    "catalan": ("pal·", ["l-·l l-l"]),
    "dutch": ("omatjeéë", ["a-atje a-tje", "e-ë e-e", "ee-tje é-tje"]),
    "gain after": ("aøbf", ["ø-f ø-ff"]),
}  # fmt: skip
STRANGER = "ł"  # in the alphabet and in words, but in no pattern


def changes_of(rules: list[str]) -> tuple[SpellingChange, ...]:
    return tuple(SpellingChange(*rule.replace(" ", "-").split("-")) for rule in rules)


def random_case(name: str, seed: int) -> tuple[PatternSet, bytes, list[str]]:
    """A pattern set, its .dic file, and words that are dense with its spelling changes."""
    rng = random.Random(seed)
    letters, rules = CHANGES[name]
    changes = changes_of(rules)
    chunks = [*letters, *(change.left + change.right for change in changes)]

    def pattern() -> str:
        text = "".join(rng.choices(chunks, k=rng.randint(1, 4)))[rng.randint(0, 1) :] or letters
        text = "." * (rng.random() < 0.2) + text + "." * (rng.random() < 0.2)
        digits = [""] * (len(text) + 1)
        # A short pattern with an 8 or a 9 would outrank nearly every trigger.
        high = ("89" if changes else "789") * (len(text) > 3 or seed % 4 == 3)
        for gap in rng.choices(range(len(digits)), k=rng.randint(1, 2)):
            digits[gap] = rng.choice("1112233456" + high)
        return "".join(map("".join, zip(digits, [*text, ""], strict=True)))

    margins = [(2, 2), (2, 2), (1, 1), (3, 2), (2, 3)][seed % 5]
    patterns = PatternSet.of([pattern() for _ in range(rng.randint(10, 200))], changes, *margins)
    words = ["".join(rng.choices([*chunks, STRANGER], k=rng.randint(2, 8))) for _ in range(600)]
    words = [word for word in words if len(word) >= sum(margins)]
    return patterns, render_dic(patterns, alphabet=letters + STRANGER), words


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("name", CHANGES)
def test_engines_agree_with_the_reference(
    name: str, seed: int, tmp_path: Path, require: Callable[..., None]
) -> None:
    require("libhyphen")
    patterns, dic, words = random_case(name, seed)
    path = tmp_path / "hyph.dic"
    path.write_bytes(dic)
    ours = read_dic(path)
    expected = [patterns.breaks(word) for word in words]
    for engine in (ours, PyphenEngine(path, *ours.margins), Libhyphen(path, *ours.margins)):
        assert [engine.breaks(word) for word in words] == expected, type(engine).__name__


@pytest.mark.parametrize("name", [name for name in CHANGES if name != "none"])
def test_the_random_cases_do_change_spelling(name: str) -> None:
    patterns, _, words = random_case(name, 0)
    assert sum(spot.respells for word in words for spot in patterns.breaks(word)) > 20


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", CHANGES)
def test_plain_export_keeps_exactly_the_plain_breaks(name: str, seed: int, tmp_path: Path) -> None:
    patterns, dic, words = random_case(name, seed)
    (tmp_path / "hyph.dic").write_bytes(dic)
    read_back = ExportablePatterns.of_dictionary(read_dic(tmp_path / "hyph.dic"))
    expected = [[spot for spot in patterns.breaks(word) if not spot.respells] for word in words]
    for rules in (ExportablePatterns.of(patterns), read_back):
        assert [rules.plain.breaks(word) for word in words] == expected


@pytest.mark.parametrize("name", ["hungarian", "no vowel", "swedish", "german", "gain after"])
def test_luatex_agrees_with_the_reference(name: str, require: Callable[..., None]) -> None:
    require("luatex")
    patterns, _, words = random_case(name, 0)
    data = addon_data(ExportablePatterns.of(patterns))
    addon = {"patgen-nn.lua": shipped("addon.lua"), "patterns.dat": data}
    assert broken_in_luatex(addon, (2, 2), words) == broken(patterns, words)


@pytest.mark.parametrize("rules", [["d-dz dz-dz", "d-dzs dzs-dzs"], ["s-sz sz-sz", "ss-z s-z"]])
def test_changes_that_no_file_can_tell_apart_are_refused(rules: list[str]) -> None:
    with pytest.raises(InputError, match="overlap"):
        render_dic(PatternSet.of([], changes_of(rules)))
