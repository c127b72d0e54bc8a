"""Patterns for a hyphenated list: through the tagger, or plainly if that does better."""

from dataclasses import replace
from functools import partial

import numpy as np

from patgen_nn.core.corpus import Corpus
from patgen_nn.core.progress import Progress
from patgen_nn.correct.impose import corrected
from patgen_nn.distil.distilled import Distilled, Limit
from patgen_nn.distil.frequent_words import FrequentWords
from patgen_nn.distil.plain_induction import plain_patterns
from patgen_nn.distil.recombined_rounds import default_limit, distil_recombined, with_whole_list
from patgen_nn.distil.recombining_teacher import RecombiningTeacher
from patgen_nn.distil.report import Comparison
from patgen_nn.distil.teacher import Teacher
from patgen_nn.distil.two_levels import has_seams, two_level_patterns
from patgen_nn.evaluate.agreement import wrong_words
from patgen_nn.evaluate.engine_check import check_dictionary
from patgen_nn.export.release import release_dic
from patgen_nn.induction.apply import apply_patterns
from patgen_nn.induction.profile import Profile
from patgen_nn.language.settings import Language
from patgen_nn.patterns.pattern_set import PatternSet
from patgen_nn.tagger.list_examples import HELD_OUT, Listed
from patgen_nn.tagger.stored import TaggerData

THROUGH_TAGGER, PLAIN, TAGGER_ALONE = "patterns through the tagger", "plain induction", "the tagger"
_NAMED = 10  # of the listed words that lose a break


class ListSource:
    def __init__(self, listed: Listed) -> None:
        self.listed, self.language, self.vocabulary = listed, listed.language, listed.vocabulary

    def distil(
        self, data: TaggerData, limit: Limit, progress: Progress
    ) -> tuple[Teacher, Distilled]:
        """Try both ways on the training words; the better on held-out words gets the whole list."""
        language, training, held_out = self.language, self.listed.training, self.listed.held_out
        teacher = RecombiningTeacher(
            language, data, self.vocabulary, progress, {}, training, held_out
        )
        within = limit.of_one_level or default_limit(training, language)
        made = distil_recombined(teacher, within, limit.wrong_cost, progress)
        tried = made.patterns

        def plainly(words: Corpus, profile: Profile | None = None) -> tuple[PatternSet, Profile]:
            given = words.without_seams(), language, profile, limit.wrong_cost, within
            return plain_patterns(*given, progress=progress)

        plain, profile = plainly(training)
        # So the counts below are those of the real engines.
        check_dictionary(release_dic(tried, language), tried, held_out.words())
        scores = self._scores(
            {
                THROUGH_TAGGER: apply_patterns(tried, held_out),
                PLAIN: apply_patterns(plain, held_out),
                TAGGER_ALONE: teacher.tag(held_out, "Labelling held-out words"),
            }
        )
        kept = min((PLAIN, THROUGH_TAGGER), key=scores[0].wrong_words.__getitem__)
        tag = partial(teacher.tag, stage="Labelling frequent words")
        frequent = FrequentWords(Corpus.join([training, held_out]), self.vocabulary, tag)
        whole = frequent.listed
        made = with_whole_list(made, whole, frequent.forms(tried), language, within)
        if kept == PLAIN:
            made = replace(made, patterns=plainly(whole, profile)[0], smaller=[])
        patterns = made.patterns
        if not limit.size:
            patterns = _reproducing(patterns, whole, language)
        two_levels = None
        if has_seams(whole):
            # It gets as many bytes as the one level has for patterns, and as many again for seams.
            bare = len(release_dic(patterns, language))
            room = limit.size - limit.measure(patterns) + bare if limit.size else 2 * bare
            words = whole if kept == PLAIN else made.lessons.words
            two_levels = two_level_patterns(
                words, language, room, progress, wrong_cost=limit.wrong_cost
            )
        notes = [*self.listed.notes, f"Kept: {kept}"]
        if doubted := frequent.doubted:
            cause = "Listed words that lose a break against two other sources"
            notes.append(f"{cause}: {len(doubted):,}, such as {', '.join(doubted[:_NAMED])}")
        return teacher, replace(
            made,
            patterns=patterns,
            two_levels=two_levels,
            scores=[*scores, *frequent.beside_stock(patterns)],
            notes=notes,
            listed=whole,
            doubted=frequent.doubted,
        )

    def _scores(self, found: dict[str, Corpus]) -> list[Comparison]:
        held_out, real = self.listed.held_out, self.vocabulary.weights
        wrong = {name: wrong_words(held_out, one, self.language) for name, one in found.items()}
        is_new = np.array([word not in real for word in held_out.words()], np.bool_)
        kinds = {HELD_OUT: np.ones_like(is_new)}
        kinds |= {} if is_new.all() else {"of those that no word list holds": is_new}
        return [
            Comparison(
                kind,
                "the list, before they were added",
                int(chosen.sum()),
                {name: int(one[chosen].sum()) for name, one in wrong.items()},
            )
            for kind, chosen in kinds.items()
        ]


def _reproducing(patterns: PatternSet, words: Corpus, language: Language) -> PatternSet:
    """Mend the few listed words that are still wrong, and any that the mending upsets."""
    mended: list[str] = []
    while (wrong := wrong_words(words, apply_patterns(patterns, words), language)).any():
        new = sorted(set(words.select(wrong).without_seams().marked()) - set(mended))
        if not new:
            break
        mended += new
        patterns = corrected(patterns, language, mended, words=())
    return patterns
