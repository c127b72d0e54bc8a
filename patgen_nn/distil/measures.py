"""Measures a build for its report."""

from collections.abc import Sequence

import numpy as np

from patgen_nn.core.breaks import pieces
from patgen_nn.core.corpus import Corpus
from patgen_nn.core.marks import CHANGE, NONE, unmark
from patgen_nn.distil.distilled import Distilled
from patgen_nn.distil.frequent_words import FREQUENT_WORDS
from patgen_nn.distil.report import OURS, Comparison, Doubt, Faults, SizePoint
from patgen_nn.distil.second_opinion import UNSURE, stock_of
from patgen_nn.distil.teacher import Teacher
from patgen_nn.evaluate.agreement import wrong_gaps, wrong_words
from patgen_nn.evaluate.score import score
from patgen_nn.export.release import release_dic
from patgen_nn.induction.apply import apply_patterns
from patgen_nn.induction.seams_first import SeamMatcher
from patgen_nn.language.settings import Language
from patgen_nn.patterns.pattern_set import PatternSet

_EXAMPLES = 12
_DOUBTS = 300


def count_wrong(patterns: PatternSet, reference: Corpus, language: Language) -> int:
    return int(wrong_words(reference, apply_patterns(patterns, reference), language).sum())


def beside_stock(made: Distilled, unseen: Corpus, language: Language) -> Comparison:
    wrong = {OURS: count_wrong(made.patterns, unseen, language)}
    if made.two_levels:
        found = SeamMatcher(made.two_levels, language.alphabet).broken(unseen)
        wrong[f"{OURS} for LibreOffice"] = int(wrong_words(unseen, found, language).sum())
    if stock := stock_of(language):
        wrong["stock"] = score(stock, language, unseen.marked()).wrong_words
    test = "generated words that were in no word list"
    return Comparison(test, "the tagger: agreement, not accuracy", len(unseen), wrong)


def size_points(sets: Sequence[PatternSet], unseen: Corpus, language: Language) -> list[SizePoint]:
    return sorted(
        SizePoint(
            len(release_dic(patterns, language)),
            1 - count_wrong(patterns, unseen, language) / max(len(unseen), 1),
        )
        for patterns in sets
    )


def _shown(words: Corpus, language: Language) -> list[str]:
    return ["-".join(pieces(unmark(marked), language.breaks(marked))) for marked in words.marked()]


def faults(patterns: PatternSet, reference: Corpus, language: Language) -> list[Faults]:
    """Each wrong word counts once, under the worst kind of fault that it has."""
    found = apply_patterns(patterns, reference)
    wrong, result = wrong_gaps(reference, found, language), []
    counted = np.zeros(len(reference), np.bool_)
    for kind, gaps in (
        (
            "wrong spelling at a break",
            (found.labels == CHANGE) | (reference.labels == CHANGE) & (found.labels != NONE),
        ),
        ("wrong break", found.labels != NONE),
        ("missed break", found.labels == NONE),
    ):
        chosen = reference.any_in_word(wrong & gaps) & ~counted
        counted |= chosen
        sides = (
            _shown(side.select(chosen).slice(0, _EXAMPLES), language) for side in (found, reference)
        )
        result.append(Faults(kind, int(chosen.sum()), list(zip(*sides, strict=True))))
    return result


def doubts(made: Distilled, teacher: Teacher) -> list[Doubt]:
    """The most frequent words of which the tagger is unsure, or that stock breaks otherwise.

    A hyphenated list has settled its own words, but for those that have lost a break.
    """
    language, patterns = teacher.language, made.patterns
    settled = set(made.listed.words() if made.listed else ()) - set(made.doubted)
    frequent = [w for w in teacher.vocabulary.most_frequent(FREQUENT_WORDS) if w not in settled]
    tagged = teacher.tag(
        Corpus.from_marked(language.alphabet, frequent), "Choosing words to review"
    )
    counted = tagged.inside_margins(language.left_min, language.right_min)
    unsure = tagged.any_in_word(counted & (tagged.weights <= UNSURE)).tolist()
    stock = stock_of(language)
    shown = (_shown(words, language) for words in (apply_patterns(patterns, tagged), tagged))
    found = []
    for word, is_unsure, ours, taggers in zip(frequent, unsure, *shown, strict=True):
        others = {"tagger": taggers}
        if stock:
            others["stock"] = "-".join(pieces(word, stock.breaks(word)))
        if is_unsure or {ours} != set(others.values()):
            reason = "the tagger is unsure" if is_unsure else "the sources disagree"
            found.append(Doubt(ours, reason, others))
        if len(found) == _DOUBTS:
            break
    return found
