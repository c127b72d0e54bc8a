"""Making patterns obey the user's corrections."""

from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from patgen_nn.core.files import read_text
from patgen_nn.core.letters import without_accents
from patgen_nn.core.marks import UNKNOWN, parse, unmark
from patgen_nn.correct.carving import Carver
from patgen_nn.correct.corrections_file import in_force, parse_corrections
from patgen_nn.correct.family import START, Families, by_start
from patgen_nn.correct.lemmas import lemmas_of
from patgen_nn.correct.placement import Placement
from patgen_nn.correct.set_patch import Patch, SetPatch, TwoLevelPatch, Wanted, faults
from patgen_nn.language.folders import corrections_file
from patgen_nn.language.settings import Language
from patgen_nn.patterns.pattern_set import PatternSet
from patgen_nn.patterns.two_levels import TwoLevels

Patterns = TypeVar("Patterns", PatternSet, TwoLevels)
_ROUNDS = 4


def recorded_corrections(language: Language) -> list[str]:
    """The marked words that `fix` has recorded for this language."""
    path = corrections_file(language.code)
    return read_corrections(path, language) if path.exists() else []


def read_corrections(path: Path, language: Language, encoding: str = "utf-8") -> list[str]:
    """The marked words of a corrections file, such as an edited ``review.txt``."""
    return in_force(parse_corrections(read_text(path, encoding), path, language))


def corrected(
    patterns: Patterns,
    language: Language,
    corrections: Sequence[str],
    words: Iterable[str] | None = None,
    lang: str | None = None,
) -> Patterns:
    """Patterns in which each marked word, and its inflected forms, break as corrected.

    Of two corrections for one word the later wins. Other known words keep their breaks: those of
    the language's sources, and `words`. `lang` names its folder, if it is not bundled.
    """
    if not corrections:
        return patterns
    kind: Any = TwoLevelPatch if isinstance(patterns, TwoLevels) else SetPatch
    lemmas = lemmas_of(language, lang, words or ())
    patch = kind(patterns, Carver(language.alphabet, lemmas.words))
    impose_all(patch, Families(language, lemmas), corrections)
    result: Patterns = patch.result()
    return result


def impose_all(
    patch: Patch, families: Families, corrections: Sequence[str], new: Collection[str] | None = None
) -> None:
    """`new` are the corrections that the patterns do not obey yet; by default all."""
    starts = sorted(by_start(map(unmark, corrections if new is None else new)))
    chosen = corrections if new is None else holding(corrections, starts)
    wanted = {unmark(marked): wanted_breaks(marked, families.language) for marked in chosen}
    words = by_start(sorted(wanted))
    families.lemmas.trust(map(unmark, corrections))
    for start in starts:
        goals, strangers = families.goals({word: wanted[word] for word in words[start]})
        Placement(patch, goals, strangers).settle()
    # One word's pattern can reach another: as a piece, with two levels, or where a spelling change
    # needs the line of the whole word. The shorter goes first, since it may begin the longer.
    ordered = sorted(wanted, key=lambda word: (len(word), word))
    for _ in range(_ROUNDS):
        settled = True
        for word in ordered:
            if faults(patch, word, wanted[word]):
                patch.impose(word, wanted[word], len(word) + 2)
                settled = False
        if settled:
            break


def holding(corrections: Iterable[str], starts: Collection[str]) -> list[str]:
    """The corrections of words in which one of `starts` occurs."""
    sought = set(starts)
    return [one for one in corrections if not sought.isdisjoint(starts_in(unmark(one)))]


def starts_in(word: str) -> set[str]:
    """The first letters of every word whose correction could reach this one, or a piece of it."""
    bare = without_accents(word)
    return {bare[at : at + START] for at in range(len(word))}


def wanted_breaks(marked: str, language: Language) -> Wanted:
    """What a marked word says of each gap inside the margins."""
    word, labels = parse(marked)
    breaks = {spot.at: spot for spot in language.breaks(marked)}
    gaps = range(language.left_min, len(word) - language.right_min + 1)
    return {gap: breaks.get(gap) for gap in gaps if labels[gap] != UNKNOWN}
