"""Seeded random pattern sets: every engine, given our file, must break as the reference does."""

import random
from collections.abc import Callable
from pathlib import Path

import pytest

from patgen_nn.core.breaks import SpellingChange
from patgen_nn.core.errors import InputError
from patgen_nn.core.patterns import PatternSet
from patgen_nn.formats.dic import render_dic
from patgen_nn.pipeline.verify import describe, installed_engines
from patgen_nn.verify.engines import differences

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


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("name", CHANGES)
def test_engines_agree_with_the_reference(
    name: str, seed: int, tmp_path: Path, require: Callable[..., None]
) -> None:
    require("libhyphen")
    rng = random.Random(seed)
    letters, rules = CHANGES[name]
    changes = changes_of(rules)
    chunks = [*letters, *(change.left + change.right for change in changes)]

    def pattern() -> str:
        text = "".join(rng.choices(chunks, k=rng.randint(1, 4)))[rng.randint(0, 1) :] or letters
        text = "." * (rng.random() < 0.2) + text + "." * (rng.random() < 0.2)
        digits = [""] * (len(text) + 1)
        for gap in rng.choices(range(len(digits)), k=rng.randint(1, 2)):
            digits[gap] = rng.choice("1112233456" + ("89" if changes else "789"))
        return "".join(map("".join, zip(digits, [*text, ""], strict=True)))

    margins = [(2, 2), (2, 2), (1, 1), (3, 2), (2, 3)][seed % 5]
    patterns = PatternSet.of([pattern() for _ in range(rng.randint(10, 200))], changes, *margins)
    path = tmp_path / "hyph.dic"
    path.write_bytes(render_dic(patterns, alphabet=letters + STRANGER))
    words = ["".join(rng.choices([*chunks, STRANGER], k=rng.randint(2, 8))) for _ in range(600)]
    words = [word for word in words if len(word) >= sum(margins)]
    engines = {"reference": patterns, **installed_engines(path)}
    assert [describe(found) for found in differences(engines, words)][:3] == []


@pytest.mark.parametrize("rules", [["d-dz dz-dz", "d-dzs dzs-dzs"], ["s-sz sz-sz", "ss-z s-z"]])
def test_changes_that_no_file_can_tell_apart_are_refused(rules: list[str]) -> None:
    with pytest.raises(InputError, match="overlap"):
        render_dic(PatternSet.of([], changes_of(rules)))
