"""Patterns in two levels from words with marked seams, for a language with no syllable rule.

The first level learns every seam. The second learns the pieces as the first really cuts them, so it
also gives the break at a seam that the first has missed.
"""

from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.break_table import Flags
from patgen_nn.core.corpus import Corpus
from patgen_nn.core.marks import BREAK, CHANGE, NONE, SEAM, UNKNOWN
from patgen_nn.core.novel import novel
from patgen_nn.core.progress import Progress, silent
from patgen_nn.export.release import release_dic
from patgen_nn.induction.levels import Inducer
from patgen_nn.induction.profile import Profile
from patgen_nn.induction.seams_first import SeamMatcher, cut_at
from patgen_nn.induction.search import search_profile
from patgen_nn.induction.sizing import SizeLimit, fit_size
from patgen_nn.language.settings import Language
from patgen_nn.patterns.pattern_set import PatternSet
from patgen_nn.patterns.two_levels import TwoLevels

STAGE = "Inducing two levels"
_PIECES_SHARE = 0.3  # of a size limit; they also get what the seams leave
_FALSE_SEAM_COST = 3  # in missed seams: the second level gives most of those a break anyway
_FEWEST_SEAMS = 0.005  # for a word
_SEARCHED_WORDS = 100_000


def has_seams(words: Corpus) -> bool:
    """A few stray signs in a long list are no seams to learn from."""
    return bool((words.labels == SEAM).sum() > _FEWEST_SEAMS * len(words))


def two_level_patterns(
    words: Corpus,
    language: Language,
    limit: int | None = None,
    progress: Progress = silent,
    *,
    profile: Profile | None = None,
    wrong_cost: int = 1,
    seed: int = 0,
) -> TwoLevels:
    """Patterns for weighted words with `SEAM` labels, whose file has at most `limit` bytes.

    Without a `profile`, one is searched for each level, on a sample of the words. The language's
    margins hold beside each seam too, so ``zo-mer|a-vond`` loses the break after its a.
    """
    language = _with_safe_margins(language)
    no_pieces = PatternSet.of((), language.spelling_changes, language.left_min, language.right_min)

    def size(seams: PatternSet, pieces: PatternSet = no_pieces) -> int:
        return len(release_dic(TwoLevels(seams, pieces), language))

    progress(STAGE, 0, 2)
    within = None
    if limit:
        within = SizeLimit(limit - int(_PIECES_SHARE * max(limit - size(PatternSet()), 0)), size)
    seams = seam_patterns(words, language, within, profile, wrong_cost, seed)
    progress(STAGE, 1, 2)
    cuts = SeamMatcher(TwoLevels(seams, no_pieces), words.alphabet).cuts(words)
    whole, parts = _whole_words_and_pieces(words.without_seams(), cuts)
    if not limit:  # whole compounds teach it the seams that the first level misses in new words
        whole = words.without_seams()
    within = SizeLimit(limit, partial(size, seams)) if limit else None
    lessons = Corpus.join([whole, novel(parts, [whole])])
    pieces = _learn(lessons, language, within, profile, wrong_cost, seed)
    progress(STAGE, 2, 2)
    return TwoLevels(seams, pieces)


def seam_patterns(
    words: Corpus,
    language: Language,
    limit: SizeLimit | None = None,
    profile: Profile | None = None,
    wrong_cost: int = 1,
    seed: int = 0,
) -> PatternSet:
    """The first level alone."""
    # libhyphen cuts inside the margins too, and our files never before the last letter.
    anywhere = replace(language, changes={}, left_min=1, right_min=2)
    lessons, cost = _seam_lessons(words, language), _FALSE_SEAM_COST * wrong_cost
    return replace(_learn(lessons, anywhere, limit, profile, cost, seed), right_min=1)


def _learn(
    lessons: Corpus,
    language: Language,
    limit: SizeLimit | None,
    profile: Profile | None,
    wrong_cost: int,
    seed: int,
) -> PatternSet:
    if profile is None:
        sample = np.random.default_rng(seed).permutation(len(lessons)) < _SEARCHED_WORDS
        profile = search_profile(lessons.select(sample), language, wrong_cost, seed)
    longest = (profile.around_triggers() if language.spelling_changes else profile).longest
    return fit_size(Inducer(lessons, language, longest), profile, limit)


def within_compound_margins(words: Corpus, language: Language) -> Corpus:
    """The words without the breaks that stand too near a seam for a file of two levels."""
    seams, language = np.flatnonzero(words.labels == SEAM), _with_safe_margins(language)
    parts = cut_at(words, seams).inside_margins(language.left_min, language.right_min)
    inside = np.delete(parts, seams + np.arange(len(seams))) | (words.labels == SEAM)
    return replace(words, labels=np.where(inside, words.labels, np.uint8(UNKNOWN)))


def _with_safe_margins(language: Language) -> Language:
    """libhyphen 2.8.8 loses the break before a piece's last letter, and 2.8.9 does not."""
    return replace(language, right_min=max(language.right_min, 2))


def _seam_lessons(words: Corpus, language: Language) -> Corpus:
    """The words with their seams as their only breaks, and their pieces with none.

    libhyphen gives each piece to the first level again, which must then leave it whole. A piece
    yields to a word of its spelling.
    """
    wanted = (words.labels == SEAM) & words.inside_margins(1, 2) & ~_in_changes(words, language)
    labels = np.where(words.labels == UNKNOWN, np.uint8(UNKNOWN), np.uint8(NONE))
    labels[wanted] = BREAK
    lessons = replace(words, labels=labels)
    parts = _whole_words_and_pieces(lessons, np.flatnonzero(wanted))[1]
    return Corpus.join([lessons, novel(parts, [lessons])])


def _in_changes(words: Corpus, language: Language) -> Flags:
    """The gaps among the letters that tell a spelling change. A cut there would hide the change."""
    inside = np.zeros(len(words.text), np.bool_)
    few, places = _words_with(words, words.labels == CHANGE)
    for change in language.spelling_changes:
        gaps = places[few.change_gaps([change]) & (few.labels == CHANGE)]
        for offset in range(1 - len(change.left), len(change.right)):
            inside[gaps + offset] = True
    return inside


def _whole_words_and_pieces(words: Corpus, cuts: NDArray[np.intp]) -> tuple[Corpus, Corpus]:
    """The words that have no cut, and the pieces of the others."""
    is_cut = np.zeros(len(words.text), np.bool_)
    is_cut[cuts] = True
    compounds, places = _words_with(words, is_cut)
    whole = words.select(~words.any_in_word(is_cut))
    return whole, cut_at(compounds, np.flatnonzero(is_cut[places]))


def _words_with(words: Corpus, gaps: Flags) -> tuple[Corpus, NDArray[np.intp]]:
    """Those that have one of these gaps, and where each of their own gaps was."""
    chosen = words.any_in_word(gaps)
    return words.select(chosen), np.flatnonzero(words.positions(chosen))
