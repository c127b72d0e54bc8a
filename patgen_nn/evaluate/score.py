"""Scores an engine's breaks against a gold list."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from patgen_nn.core.breaks import Break, pieces
from patgen_nn.core.marks import SEAM, UNKNOWN, parse, without_lone_letters
from patgen_nn.evaluate.engines import Engine
from patgen_nn.language.settings import Language


class Miss(NamedTuple):
    found: str  # as the engine breaks the word
    gold: str  # a marked word
    wrong: bool  # it has a wrong break, and does not just lack one


@dataclass
class Score:
    """Counts. A list that marks nothing but seams gives only those of seams."""

    words: int = 0
    wrong_words: int = 0
    right_breaks: int = 0
    wrong_breaks: int = 0
    missed_breaks: int = 0
    seams: int = 0
    wrong_seams: int = 0
    missed_seams: int = 0
    wrong_by_kind: Counter[str] = field(default_factory=Counter)
    misses: list[Miss] = field(default_factory=list)


def score(
    engine: Engine, language: Language, gold: Sequence[str], kinds: Iterable[str] = ()
) -> Score:
    """`gold` holds marked words, and `kinds` a name for each word's kind, if the list has any."""
    result, kind_of = Score(), dict(zip(gold, kinds, strict=False))
    seams_only = any("|" in marked for marked in gold) and not any("-" in marked for marked in gold)
    for marked in gold:
        if seams_only and "|" not in marked:
            continue
        word, labels = parse(marked)
        found = engine.breaks(word)
        wrong, missed = _count_seams(result, language, word, labels, found)
        if not seams_only:
            wrong, missed = _count_breaks(result, language, marked, labels, found)
        result.words += 1
        result.wrong_words += bool(wrong or missed)
        if kind := kind_of.get(marked):
            result.wrong_by_kind[kind] += bool(wrong or missed)
        if wrong or missed:
            result.misses.append(Miss("-".join(pieces(word, found)), marked, wrong > 0))
    return result


def _count_breaks(
    result: Score, language: Language, marked: str, labels: list[int], found: list[Break]
) -> tuple[int, int]:
    allowed = set(language.breaks(marked))
    # A break that leaves one letter beside a seam is optional.
    required = set(language.breaks(without_lone_letters(marked) if "|" in marked else marked))
    wrong = sum(spot not in allowed and labels[spot.at] != UNKNOWN for spot in found)
    missed = len(required.difference(found))
    result.right_breaks += len(found) - wrong
    result.wrong_breaks += wrong
    result.missed_breaks += missed
    return wrong, missed


def _count_seams(
    result: Score, language: Language, word: str, labels: list[int], found: list[Break]
) -> tuple[int, int]:
    """Between the vowels on a seam's two sides there must be one plain break, at the seam."""
    vowels = [at for at, letter in enumerate(word) if letter in language.vowels]
    wrong = missed = 0
    for seam in range(language.left_min, len(word) - language.right_min + 1):
        if labels[seam] == SEAM and vowels and vowels[0] < seam <= vowels[-1]:
            after = next(at for at in vowels if at >= seam)
            before = next(at for at in reversed(vowels) if at < seam)
            near = [spot for spot in found if before < spot.at <= after]
            result.seams += 1
            missed += not near
            wrong += bool(near) and near != [Break(seam)]
    result.wrong_seams += wrong
    result.missed_seams += missed
    return wrong, missed
