"""From a recombining teacher to patterns of a sane size, in rounds.

The first round learns anew. The second tries as many new words again, keeps what stands, and mends
its mistakes; the words that were right count against each mending that would spoil them.
"""

from dataclasses import replace
from functools import partial

import numpy as np

from patgen_nn.core.corpus import Corpus
from patgen_nn.core.errors import InputError
from patgen_nn.core.files import as_lines
from patgen_nn.core.marks import NONE
from patgen_nn.core.novel import Spellings
from patgen_nn.core.progress import Progress
from patgen_nn.distil.distilled import INDUCING, Distilled
from patgen_nn.distil.recombining_teacher import RecombiningTeacher
from patgen_nn.distil.teacher import KNOWN_WEIGHT, Lessons
from patgen_nn.induction.levels import Inducer
from patgen_nn.induction.profile import MAX_PATTERN_LENGTH, PROFILES, Profile
from patgen_nn.induction.sizing import Learner, SizeLimit
from patgen_nn.language.settings import Language
from patgen_nn.patterns.pattern_set import PatternSet

# A level is: shortest longest good bad threshold reuse rounds; see docs/patgen.md.
# Lower thresholds gave larger files and no fewer errors. The digits above 7 are left for mending.
_ANEW = Profile.parse(
    "1 10 1 1 4 2 7 / 1 10 1 1 4 2 6 / 2 12 1 1 4 2 5 / 2 12 1 1 4 2 4 / 2 15 1 1 4 2 3 / "
    "2 15 1 1 4 2 2 / 2 15 1 1 4 2 1",
    price=0.15,
)
_ADDING = _ANEW.stricter(1.5)  # it has more words
_LISTED_ONLY = Profile.parse(" / ".join([f"2 15 1 4 {KNOWN_WEIGHT} {KNOWN_WEIGHT // 2}"] * 8))
_FIRST_SHARE, _SECOND_SHARE = 0.85, 0.96  # of the room; the rest is for the held-out words
_STRICTER = 8  # times the thresholds, for a smaller set in the report
_TIMES_PATGEN = 3.97  # and a little is left for the listed words that are still wrong
_SMALLEST_DEFAULT = 30_000  # bytes that nobody would save
_WITHOUT_A_LIST = 1_000_000  # bytes


def default_limit(listed: Corpus, language: Language) -> SizeLimit:
    """Four times the bytes of patgen's patterns for these words, by its leanest profile."""
    if not len(listed):
        return SizeLimit(_WITHOUT_A_LIST, _bytes)
    inducer = Inducer(listed, language, MAX_PATTERN_LENGTH)
    least = min(_bytes(inducer.induce(Profile.parse(name))) for name in PROFILES)
    return SizeLimit(max(round(_TIMES_PATGEN * least), _SMALLEST_DEFAULT), _bytes)


def _bytes(patterns: PatternSet) -> int:
    return len(as_lines(patterns))


def distil_recombined(
    teacher: RecombiningTeacher, limit: SizeLimit, wrong_cost: int, progress: Progress
) -> Distilled:
    language = teacher.language
    bare = PatternSet.of((), language.spelling_changes, language.left_min, language.right_min)
    learner, lessons = Learner(bare, limit.measure), teacher.lessons()
    if (room := limit.size - learner.size) < 0:
        cause = f"no dictionary fits {limit.size:,} bytes; the smallest has {learner.size:,}"
        raise InputError(cause)
    progress(INDUCING, 0, 2)
    inducer = inducer_of(lessons.words, language, wrong_cost, bare)
    learner.learn(lambda _: inducer, _ANEW, False, int(_FIRST_SHARE * room))
    smaller = [inducer.induce(_ANEW.stricter(_STRICTER * learner.strictness)), learner.patterns]
    progress(INDUCING, 1, 2)
    lessons = lessons.plus(teacher.more(lessons.words))
    inducer = inducer_of(lessons.words, language, wrong_cost, learner.patterns)
    learner.learn(lambda _: inducer, _ADDING, True, int(_SECOND_SHARE * room))
    progress(INDUCING, 2, 2)
    return Distilled(learner.patterns, lessons, smaller)


def with_whole_list(
    made: Distilled, whole: Corpus, forms: Corpus, language: Language, limit: SizeLimit
) -> Distilled:
    """Mend the listed words and their `forms` that are wrong; most of those were held out."""
    sure = Corpus.join([whole, forms])
    others = made.lessons.words.select(~Spellings([sure]).holds(made.lessons.words))
    words = Corpus.join([replace(sure, weights=np.full_like(sure.weights, KNOWN_WEIGHT)), others])
    learner = Learner(made.patterns, limit.measure)
    learner.learn(
        partial(inducer_of, words, language, 1), _LISTED_ONLY, True, limit.size - learner.size
    )
    lessons = Lessons(words, made.lessons.counts | {"the list": len(whole)})
    return replace(made, patterns=learner.patterns, lessons=lessons)


def inducer_of(words: Corpus, language: Language, wrong_cost: int, given: PatternSet) -> Inducer:
    """A gap that must not break weighs `wrong_cost` times as much."""
    weights = np.where(words.labels == NONE, wrong_cost * words.weights, words.weights)
    return Inducer(replace(words, weights=weights), language, _ANEW.longest, given)
