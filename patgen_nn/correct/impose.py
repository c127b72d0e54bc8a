"""The user's corrections, and making patterns obey them."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from patgen_nn.core.files import read_text
from patgen_nn.core.marks import UNKNOWN, parse, unmark
from patgen_nn.correct.corrections_file import MAX_BYTES, MAX_LETTERS, in_force, parse_corrections
from patgen_nn.correct.family import Families
from patgen_nn.correct.line_patch import LinePatch
from patgen_nn.correct.set_patch import SetPatch, TwoLevelPatch, Wanted
from patgen_nn.language.folders import corrections_file
from patgen_nn.language.settings import Language
from patgen_nn.lists.known_words import known_words
from patgen_nn.patterns.pattern_set import PatternSet
from patgen_nn.patterns.two_levels import TwoLevels

Patterns = TypeVar("Patterns", PatternSet, TwoLevels)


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
) -> Patterns:
    """Patterns in which each marked word, and its inflected forms, break as corrected.

    Of two corrections for one word the later wins. `words` are the language's real words, which
    tell forms from look-alikes; by default those of its bundled sources.
    """
    if not corrections:
        return patterns
    kind: Any = TwoLevelPatch if isinstance(patterns, TwoLevels) else SetPatch
    patch = kind(patterns, language.alphabet)
    impose_all(patch, language, corrections, known_words(language) if words is None else words)
    result: Patterns = patch.result()
    return result


def impose_all(
    patch: SetPatch | TwoLevelPatch | LinePatch,
    language: Language,
    corrections: Sequence[str],
    words: Iterable[str],
) -> None:
    """Patch each word's forms, shorter words first; then the words themselves, so that they win."""
    families = Families(language, words)
    wanted = {unmark(marked): wanted_breaks(marked, language) for marked in corrections}
    stems = {stem for word in wanted for stem in families.stems(word)}
    for word in sorted(wanted, key=lambda word: (len(word), word)):
        own = families.stems(word)
        for form, last_gap, reach in families.forms(word):
            # If okos and okosotthon are both corrected, okosotthonok follows only the longer one.
            longer = (form[:stop] for stop in range(len(word) + 1, len(form) + 1))
            nearer = any(stem in stems and stem not in own for stem in longer)
            if nearer or (form != word and form in wanted):
                continue
            if len(form[:reach].encode()) <= MAX_BYTES and reach <= MAX_LETTERS:
                last = min(last_gap, len(form) - language.right_min)
                shared = {gap: spot for gap, spot in wanted[word].items() if gap <= last}
                patch.impose(form, shared, reach)
    for word, breaks in wanted.items():
        patch.impose(word, breaks, len(word) + 2)


def wanted_breaks(marked: str, language: Language) -> Wanted:
    """What a marked word says of each gap inside the margins."""
    word, labels = parse(marked)
    breaks = {spot.at: spot for spot in language.breaks(marked)}
    gaps = range(language.left_min, len(word) - language.right_min + 1)
    return {gap: breaks.get(gap) for gap in gaps if labels[gap] != UNKNOWN}
