"""From a teacher's labels to patterns, in rounds on the words where the two still disagree."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from patgen_nn.core.corpus import Corpus
from patgen_nn.core.progress import Progress
from patgen_nn.distil.report import Comparison
from patgen_nn.distil.syllabic_teacher import SyllabicTeacher
from patgen_nn.distil.teacher import Teacher
from patgen_nn.generate.joins import splices
from patgen_nn.induction.apply import apply_patterns, winning_digits
from patgen_nn.induction.levels import Inducer
from patgen_nn.induction.profile import Level, Profile
from patgen_nn.induction.sizing import SizeLimit, fit_size
from patgen_nn.induction.syllabic import BreakRemover, SyllabicInducer
from patgen_nn.labels.vocabulary import foreign_words
from patgen_nn.language.clusters import vowelless_breaks
from patgen_nn.language.settings import Language
from patgen_nn.patterns.pattern_set import PatternSet

# A level is: shortest longest good bad threshold reuse rounds. No later level can bring back a
# spelling change that level 8 or 9 has spoilt, so those two are the most careful.
_SYLLABIC = Profile.parse(
    "2 5 1 2 4 0 3 / 1 4 1 4 100 0 3 / 1 8 1 2 3 0 5 / 2 9 1 1 3 1 4 / 2 10 1 2 3 1 3 / "
    "2 12 1 2 3 1 2 / - / 2 12 1 10 3 1 2 / 2 12 1 30 3 1 2",
    price=0.3,
    wrong_cost=2,
)
_GENERAL = Profile.parse(
    "1 8 1 2 8 3 6 / 1 9 1 1 8 3 5 / 2 10 1 1 7 3 4 / 2 12 1 1 7 3 3 / 2 12 1 1 6 3 2 / "
    "2 15 1 1 6 3 2 / 2 15 1 2 6 3 1 / 2 15 1 4 6 3 1",
    price=0.5,
)
_INDUCING = "Inducing patterns"
_ROUNDS = 2
_STRICTER = (40, 6)
_GUARD = Level(8, 2, 12, 1, 1000, 1, 1, 4)
_GUARD_OVERLAPS = (1, 2)
_GUARD_ROOM = 0.05  # of the size limit


@dataclass(frozen=True)
class Distilled:
    patterns: PatternSet
    lessons: Corpus  # all that the patterns were made from
    smaller: Sequence[PatternSet] = ()  # from higher thresholds, to show what size buys
    scores: Sequence[Comparison] = ()
    notes: Sequence[str] = ()


def distil(
    teacher: Teacher,
    lessons: Corpus,
    limit: SizeLimit | None,
    progress: Progress,
    smaller: bool = True,
) -> Distilled:
    """Patterns within the limit and, unless `smaller` is off, a few smaller sets to compare."""
    language, factors = teacher.language, _STRICTER if smaller else ()
    if not isinstance(teacher, SyllabicTeacher):
        progress(_INDUCING, 0, 1)
        inducer = Inducer(lessons, language, _GENERAL.longest)
        patterns, *stricter = _induced(inducer, _GENERAL, limit, factors)
        progress(_INDUCING, 1, 1)
        return Distilled(patterns, lessons, stricter)

    def indexed() -> Inducer:
        return SyllabicInducer(lessons, language, _SYLLABIC.longest)

    for number in range(_ROUNDS):
        progress(_INDUCING, number, _ROUNDS + 1)
        mistakes = teacher.mistakes(indexed().induce(_SYLLABIC), np.random.default_rng([2, number]))
        lessons = Corpus.join([lessons, mistakes])
    progress(_INDUCING, _ROUNDS, _ROUNDS + 1)
    room = limit and limit._replace(size=int(limit.size * (1 - _GUARD_ROOM)))
    patterns, *stricter = _induced(indexed(), _SYLLABIC, room, factors)
    progress(_INDUCING, _ROUNDS + 1, _ROUNDS + 1)
    unwanted = _pieces_without_a_vowel(patterns, teacher, lessons, progress)
    remover, level = BreakRemover(patterns, lessons, unwanted, language, _GUARD.longest), _GUARD
    patterns = remover.mended(level)
    while limit and limit.measure(patterns) > limit.size:
        level = level.stricter(2)
        patterns = remover.mended(level)
    return Distilled(patterns, lessons, stricter)


def _induced(
    inducer: Inducer, profile: Profile, limit: SizeLimit | None, factors: Sequence[int]
) -> list[PatternSet]:
    stricter = (inducer.induce(profile.stricter(factor)) for factor in factors)
    return [fit_size(inducer, profile, limit), *stricter]


def _pieces_without_a_vowel(
    patterns: PatternSet, teacher: Teacher, lessons: Corpus, progress: Progress
) -> Corpus:
    """Foreign and generated words that get such a piece. No label is needed to know it wrong."""
    language, random, stage = teacher.language, np.random.default_rng(3), "Looking for bare pieces"
    foreign = (Corpus.from_marked(language.alphabet, words) for words in foreign_words(language))
    found = [_vowelless(patterns, words, language) for words in chain([lessons], foreign)]
    for done, overlap in enumerate(_GUARD_OVERLAPS):
        progress(stage, done, len(_GUARD_OVERLAPS))
        spliced = splices(teacher.spellings, teacher.draw_size, overlap, random)
        for made in (spliced, teacher.generate(teacher.draw_size, random)):
            found.append(_vowelless(patterns, made, language))
    progress(stage, len(_GUARD_OVERLAPS), len(_GUARD_OVERLAPS))
    return Corpus.join(found)


def _vowelless(patterns: PatternSet, words: Corpus, language: Language) -> Corpus:
    """The words that have such a piece, with a weight on each break that should go."""
    broken = apply_patterns(patterns, words)
    faulty = np.zeros(len(words.text), np.bool_)
    faulty[vowelless_breaks(broken, language, broken.labels)] = True
    broken = broken.select(broken.any_in_word(faulty))
    weights = np.zeros(len(broken.text), np.int32)
    weights[vowelless_breaks(broken, language, winning_digits(patterns, broken))] = 1
    return replace(broken, weights=weights)
