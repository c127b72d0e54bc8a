"""Induction for languages that put one break between two vowels.

Liang's levels add and remove breaks separately, so in a new word a seam's break often comes
without the removal of the usual one: oko-s-ott-hon. Here level 1 is the rule alone, and a pattern
above it *moves* a break. Its letters must span the usual break, and it carries an even digit on the
cluster's other gaps.

    o k o s o t t h o n
         1s o              the usual break
         4s3o t t          moved
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.corpus import Bytes, Corpus
from patgen_nn.core.kernel import kernel
from patgen_nn.core.marks import BREAK, NONE
from patgen_nn.core.progress import Progress
from patgen_nn.core.trie import Ints
from patgen_nn.induction import kernels
from patgen_nn.induction.apply import winning_digits
from patgen_nn.induction.levels import Inducer
from patgen_nn.induction.passes import NO_CHOICES, Pass, Passes
from patgen_nn.induction.profile import Level, Profile
from patgen_nn.induction.prune import RIVAL
from patgen_nn.language.clusters import digraph_pairs, is_one_of
from patgen_nn.language.settings import Language, Syllables
from patgen_nn.patterns.pattern_set import PatternSet, merge

_FIRST_MOVES, _HIGHEST_EVEN = 3, 8


class _SpanningPasses(Passes):
    """A candidate that is too short to move a break waits for a longer pass."""

    spans: Bytes  # of each gap: the letters needed before it (high four bits) and after it

    def _pass(self, ranks: Ints, length: int, dot: int, level: Level) -> tuple[Ints, Pass]:
        if level.digit % 2 == 0:
            return super()._pass(ranks, length, dot, level)
        gaps = self._index.order[ranks] + dot
        spans = self.spans[gaps]
        spanning = (spans >> 4 <= dot) & (spans & 15 <= length - dot)
        # A later move must also cancel an earlier one that took the break a letter to the left.
        spanning &= dot > 0 or level.digit <= _FIRST_MOVES
        waiting, done = super()._pass(ranks[spanning], length, dot, level)
        short = ~spanning & (self.votes[gaps] > 0) & (self._index.reach[ranks] >= length)
        return np.sort(np.concatenate([waiting, ranks[short]]), kind="stable"), done


class SyllabicInducer(Inducer):
    def _passes(self, profile: Profile, progress: Progress) -> Iterator[NDArray[np.void]]:
        is_vowel = _vowel_positions(self._text, self._language)
        spans, usual = _spans(self._text, is_vowel, digraph_pairs(self._language))
        digits = self._first_digits.copy()
        rule, passes = (
            _SpanningPasses(self._index, labels, self._weights, digits, self._trigger)
            for labels in (usual, self._labels)
        )
        rule.spans = passes.spans = spans
        for done, level in enumerate(profile.levels, 1):
            state = rule if level.digit == 1 else passes
            state.open(level.digit)
            choices = np.concatenate([NO_CHOICES, *(one.choices for one in state.run(level))])
            yield choices
            if level.digit > 1 and level.digit % 2:
                rivals = self._rivals(choices, is_vowel)
                kernels.raise_digits(rivals, self._index.order, passes.digits)
                yield rivals
            progress("Inducing patterns", done, len(profile.levels))

    def _rivals(self, moves: NDArray[np.void], is_vowel: NDArray[np.bool_]) -> NDArray[np.void]:
        """The next even digit, so that two moves of one level cancel each other."""
        found = [NO_CHOICES]
        for step in (-1, 1):
            rivals = moves.copy()
            rivals["digit"] = np.minimum(moves["digit"] + 1, _HIGHEST_EVEN)
            rivals["gain"] = RIVAL
            while len(rivals):
                passed = rivals["dot"].astype(np.int32) + min(step, 0)
                at = np.clip(self._index.order[rivals["low"]] + passed, 0, len(is_vowel) - 1)
                inside = (passed >= 0) & (passed < rivals["length"])
                rivals = rivals[inside & (self._text[at] > 0) & ~is_vowel[at]]
                rivals["dot"] = rivals["dot"].astype(np.int32) + step
                found.append(rivals.copy())
        return np.concatenate(found)


def _vowel_positions(text: Bytes, language: Language) -> NDArray[np.bool_]:
    """A semivowel counts after a consonant with which it makes no digraph: ba-by."""
    is_vowel = is_one_of(language, language.vowels)[text]
    semivowels = "".join((language.syllables or Syllables()).semivowels)
    spots = np.flatnonzero(is_one_of(language, semivowels)[text])
    before = text[spots - 1]
    is_vowel[spots] = (
        (before > 0) & ~is_vowel[spots - 1] & ~digraph_pairs(language)[before, text[spots]]
    )
    return is_vowel


@kernel
def _spans(
    text: Bytes, is_vowel: NDArray[np.bool_], joined: NDArray[np.bool_]
) -> tuple[Bytes, Bytes]:
    """Each gap's span, and the labels of the rule alone."""
    spans, labels, start = np.zeros(len(text), np.uint8), np.zeros(len(text), np.uint8), 0
    may_continue = joined.sum(axis=0) > 0
    for stop in range(1, len(text)):
        if is_vowel[stop] or not text[stop]:
            usual = max(stop - 1, start + 1)
            while usual > start + 1 and joined[text[usual - 1], text[usual]]:
                usual -= 1
            for gap in range(start + 1, stop + 1):
                # Only the letter before shows that a vowel follows no consonant, or an s no z.
                unsure = gap == stop or (gap == stop - 1 and may_continue[text[gap]])
                spans[gap] = min(max(gap - usual, unsure), 15) << 4 | min(stop - gap + 1, 15)
            labels[usual] = BREAK if text[start] and text[stop] else NONE
            start = stop
    return spans, labels


class BreakRemover(Inducer):
    """Adds even patterns that remove breaks from `unwanted` where its gaps have a weight.

    The breaks that `kept` marks and the patterns give count against them.
    """

    def __init__(
        self, patterns: PatternSet, kept: Corpus, unwanted: Corpus, language: Language, longest: int
    ) -> None:
        spoilable = replace(kept, weights=kept.weights * (kept.labels != NONE))
        both = Corpus.join([spoilable, replace(unwanted, labels=np.zeros_like(unwanted.labels))])
        super().__init__(both, language, longest)
        self._given, self._digits = patterns, winning_digits(patterns, both)

    def mended(self, level: Level) -> PatternSet:
        gaps = (self._labels, self._weights, self._digits.copy())
        passes = Passes(self._index, *gaps, self._trigger)
        passes.open(level.digit)
        choices = np.concatenate([NO_CHOICES, *(one.choices for one in passes.run(level))])
        table = dict(self._given.digits)
        for pattern in self._patterns(choices).digits.items():
            merge(table, *pattern)
        return replace(self._given, digits=table)
