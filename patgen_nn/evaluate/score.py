"""Scores an engine's breaks against a gold list."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from patgen_nn.core.break_table import PLAIN, BreakTable, Flags
from patgen_nn.core.breaks import hyphenated
from patgen_nn.core.corpus import Corpus
from patgen_nn.core.marks import BREAK, CHANGE, MARKS, SEAM, UNKNOWN
from patgen_nn.evaluate.engines import Engine, break_table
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
    lines, result = "\n".join(gold), Score()
    seams_only = "|" in lines and "-" not in lines
    corpus = Corpus.from_marked("".join({*lines} - {*MARKS, "\n"}), lines)
    found = break_table(engine, corpus.words())
    scored = found.count(corpus.labels == SEAM) > 0 if seams_only else np.ones(len(gold), np.bool_)
    wrong, missed = _count_seams(result, language, corpus, found)
    if not seams_only:
        wrong, missed = _count_breaks(result, language, corpus, found)
    has_wrong = found.count(wrong) > 0
    faulty = has_wrong | (found.count(missed) > 0)
    result.words, result.wrong_words = int(scored.sum()), int(faulty.sum())
    for kind, counts, is_faulty in zip(kinds, scored.tolist(), faulty.tolist(), strict=False):
        if kind and counts:
            result.wrong_by_kind[kind] += is_faulty
    numbers = np.flatnonzero(faulty)
    for n, spots in zip(numbers.tolist(), found.breaks(numbers), strict=True):
        result.misses.append(Miss(hyphenated(found.words[n], spots), gold[n], bool(has_wrong[n])))
    return result


def _count_breaks(
    result: Score, language: Language, gold: Corpus, found: BreakTable
) -> tuple[Flags, Flags]:
    """Returns the gaps with a wrong break, and those that lack the right one."""
    allowed, labels = BreakTable(found.words), gold.labels
    allowed.codes[(labels == BREAK) | (labels == SEAM)] = PLAIN
    for gap in np.flatnonzero(labels == CHANGE).tolist():
        if change := language.change_at(found.lines, gap):
            allowed.codes[gap] = allowed.code_of(change.at(0))
    differs = found.differs(allowed.keep_inside(language.left_min, language.right_min))
    # In a compound, a break that cuts off one letter is optional: fel|a-dat, rá-di-ó|a-dó.
    edges = (labels == SEAM) | (gold.text == 0) | np.roll(gold.text == 0, 1)
    in_compound = gold.spread(found.count(labels == SEAM) > 0)
    optional = (labels == BREAK) & in_compound & (np.roll(edges, 1) | np.roll(edges, -1))
    wrong = differs & (found.codes > 0) & (labels != UNKNOWN)
    missed = differs & (allowed.codes > 0) & ~optional
    result.wrong_breaks, result.missed_breaks = int(wrong.sum()), int(missed.sum())
    result.right_breaks = int(np.count_nonzero(found.codes)) - result.wrong_breaks
    return wrong, missed


def _count_seams(
    result: Score, language: Language, gold: Corpus, found: BreakTable
) -> tuple[Flags, Flags]:
    """Between the vowels on a seam's two sides there must be one plain break, at the seam."""
    is_vowel = np.array([False, *(letter in language.vowels for letter in gold.alphabet)])[
        gold.text
    ]
    stops, breaks = np.flatnonzero(is_vowel | (gold.text == 0)), np.flatnonzero(found.codes)
    inside = gold.inside_margins(language.left_min, language.right_min)
    seams = np.flatnonzero(inside & (gold.labels == SEAM))
    before, after = (stops[np.searchsorted(stops, seams) - back] for back in (1, 0))
    counted = is_vowel[before] & is_vowel[after]
    near = np.searchsorted(breaks, after, "right") - np.searchsorted(breaks, before, "right")
    wrong, missed = np.zeros((2, len(gold.text)), np.bool_)
    wrong[seams] = counted & (near > (found.codes[seams] == PLAIN))
    missed[seams] = counted & (near == 0)
    result.seams = int(counted.sum())
    result.wrong_seams, result.missed_seams = int(wrong.sum()), int(missed.sum())
    return wrong, missed
