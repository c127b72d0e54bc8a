"""Patterns for a hyphenated list: through the tagger, or plainly if that does better."""

from dataclasses import replace

import numpy as np

from patgen_nn.core.corpus import Corpus
from patgen_nn.core.progress import Progress
from patgen_nn.correct.impose import corrected
from patgen_nn.distil.measures import count_wrong
from patgen_nn.distil.one_pass import Distilled, Limit, distil_at_once
from patgen_nn.distil.plain_induction import plain_patterns
from patgen_nn.distil.report import Comparison
from patgen_nn.distil.teacher import Lessons, RecombiningTeacher, Teacher
from patgen_nn.evaluate.agreement import wrong_words
from patgen_nn.evaluate.engine_check import check_dictionary
from patgen_nn.export.release import release_dic
from patgen_nn.induction.apply import apply_patterns
from patgen_nn.language.settings import Language
from patgen_nn.patterns.pattern_set import PatternSet
from patgen_nn.tagger.list_examples import HELD_OUT, Listed
from patgen_nn.tagger.stored import TaggerData

THROUGH_TAGGER, PLAIN = "patterns through the tagger", "plain induction"
_LIST_WEIGHT, _MOST_COUNT = 20, 6  # a sure gap of a generated word weighs 4


class ListSource:
    def __init__(self, listed: Listed) -> None:
        self.listed, self.language, self.vocabulary = listed, listed.language, listed.vocabulary

    def distil(
        self, data: TaggerData, limit: Limit, progress: Progress
    ) -> tuple[Teacher, Distilled]:
        listed = self.listed
        teacher = RecombiningTeacher(
            self.language,
            data,
            self.vocabulary,
            progress,
            {},
            [listed.training],
            [listed.training, listed.held_out],
        )
        return teacher, _distil(teacher, listed, limit, progress)


def _distil(teacher: Teacher, listed: Listed, limit: Limit, progress: Progress) -> Distilled:
    """Try both ways on the training words; the better on held-out words gets the whole list."""
    language, held_out = listed.language, listed.held_out
    whole = Corpus.join([listed.training, held_out])
    first = teacher.lessons()
    words = Corpus.join([_weighed(listed.training), first.words])
    lessons = Lessons(words, {"the list": len(whole), **first.counts})
    tried = distil_at_once(lessons, language, limit, progress)
    plain, profile = plain_patterns(
        listed.training, language, limit=limit.of_one_level, progress=progress
    )
    # So the count below is that of the real engines.
    check_dictionary(release_dic(tried.patterns, language), tried.patterns, held_out.words())
    tagged = teacher.tag(held_out, "Labelling held-out words")
    wrong = {
        THROUGH_TAGGER: count_wrong(tried.patterns, held_out, language),
        PLAIN: count_wrong(plain, held_out, language),
        "the tagger alone": int(wrong_words(held_out, tagged, language).sum()),
    }
    lessons = replace(lessons, words=Corpus.join([words, _weighed(held_out)]))
    if wrong[THROUGH_TAGGER] < wrong[PLAIN]:
        kept, final = (
            THROUGH_TAGGER,
            distil_at_once(lessons, language, limit, progress, smaller=False),
        )
        final = replace(final, smaller=tried.smaller)
    else:
        patterns = plain_patterns(
            whole, language, profile, limit=limit.of_one_level, progress=progress
        )[0]
        kept, final = PLAIN, Distilled(patterns, lessons)
    return replace(
        final,
        patterns=final.patterns if limit.size else _reproducing(final.patterns, whole, language),
        scores=[Comparison(HELD_OUT, "the list, before they were added", len(held_out), wrong)],
        notes=[*listed.notes, f"Kept: {kept}"],
    )


def _weighed(words: Corpus) -> Corpus:
    return replace(words, weights=np.minimum(words.weights, _MOST_COUNT) * _LIST_WEIGHT)


def _reproducing(patterns: PatternSet, words: Corpus, language: Language) -> PatternSet:
    """Mend the few listed words that are still wrong, and any that the mending upsets."""
    mended: list[str] = []
    while (wrong := wrong_words(words, apply_patterns(patterns, words), language)).any():
        new = sorted(set(words.select(wrong).marked()) - set(mended))
        if not new:
            break
        mended += new
        patterns = corrected(patterns, language, mended, words=())
    return patterns
