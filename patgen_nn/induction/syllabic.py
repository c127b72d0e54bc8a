"""Induction for languages that put one break between two vowels.

Liang's levels add and remove breaks separately, so in a new word a seam's break often comes
without the removal of the usual one: oko-s-ott-hon. Here a pattern above level 1 *moves* a break.
Its letters must span the usual break, and it carries an even digit on the cluster's other gaps.

    o k o s o t t h o n
         1s o              the usual break
         4s3o t t          moved
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.clusters import digraph_pairs, is_one_of
from patgen_nn.core.corpus import Bytes, Corpus
from patgen_nn.core.kernel import kernel
from patgen_nn.core.language import Language
from patgen_nn.core.marks import NONE
from patgen_nn.core.patterns import PatternSet, merge
from patgen_nn.core.profile import Level, Profile
from patgen_nn.core.progress import Progress
from patgen_nn.core.trie import Ints
from patgen_nn.induction import kernels
from patgen_nn.induction.apply import winning_digits
from patgen_nn.induction.levels import Inducer
from patgen_nn.induction.passes import NO_CHOICES, Pass, Passes
from patgen_nn.induction.prune import RIVAL

_HIGHEST_EVEN = 8


def _moves(level: Level) -> bool:
    return level.digit > 1 and level.digit % 2 == 1


class _SpanningPasses(Passes):
    """A candidate that is too short to move a break waits for a longer pass."""

    spans: Bytes  # of each gap: the letters needed before it (high four bits) and after it

    def _pass(self, ranks: Ints, length: int, dot: int, level: Level) -> tuple[Ints, Pass]:
        if not _moves(level):
            return super()._pass(ranks, length, dot, level)
        gaps = self._index.order[ranks] + dot
        spans = self.spans[gaps]
        spanning = (spans >> 4 <= dot) & (spans & 15 <= length - dot)
        waiting, done = super()._pass(ranks[spanning], length, dot, level)
        short = ~spanning & (self.votes[gaps] > 0) & (self._index.reach[ranks] >= length)
        return np.sort(np.concatenate([waiting, ranks[short]]), kind="stable"), done


class SyllabicInducer(Inducer):
    def _passes(self, profile: Profile, progress: Progress) -> Iterator[NDArray[np.void]]:
        gaps = (self._labels, self._weights, self._first_digits.copy())
        passes = _SpanningPasses(self._index, *gaps, self._trigger)
        is_vowel = is_one_of(self._language, self._language.vowels)
        passes.spans = _spans(self._text, is_vowel, digraph_pairs(self._language))
        for done, level in enumerate(profile.levels, 1):
            passes.open(level.digit)
            choices = np.concatenate([NO_CHOICES, *(one.choices for one in passes.run(level))])
            yield choices
            if _moves(level):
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
                codes = self._text.take(self._index.order[rivals["low"]] + passed, mode="clip")
                inside = (passed >= 0) & (passed < rivals["length"])
                rivals = rivals[inside & (codes > 0) & ~is_vowel[codes]]
                rivals["dot"] = rivals["dot"].astype(np.int32) + step
                found.append(rivals.copy())
        return np.concatenate(found)


@kernel
def _spans(text: Bytes, is_vowel: NDArray[np.bool_], joined: NDArray[np.bool_]) -> Bytes:
    spans, start = np.zeros(len(text), np.uint8), 0
    may_continue = joined.sum(axis=0) > 0
    for stop in range(1, len(text)):
        if is_vowel[text[stop]] or not text[stop]:
            usual = max(stop - 1, start + 1)
            while usual > start + 1 and joined[text[usual - 1], text[usual]]:
                usual -= 1
            for gap in range(start + 1, stop + 1):
                # Only the letter before shows that a vowel follows no consonant, or an s no z.
                unsure = gap == stop or (gap == stop - 1 and may_continue[text[gap]])
                spans[gap] = min(max(gap - usual, unsure), 15) << 4 | min(stop - gap + 1, 15)
            start = stop
    return spans


def without_breaks(
    patterns: PatternSet, kept: Corpus, unwanted: Corpus, language: Language, level: Level
) -> PatternSet:
    """Add patterns of one even `level` that remove breaks from `unwanted` where its gaps have a
    weight. The breaks that `kept` marks and the patterns give count against them."""
    spoilable = replace(kept, weights=kept.weights * (kept.labels != NONE))
    both = Corpus.join([spoilable, replace(unwanted, labels=np.zeros_like(unwanted.labels))])
    return _Mender(both, language, level.longest).mend(patterns, level)


class _Mender(Inducer):
    def mend(self, patterns: PatternSet, level: Level) -> PatternSet:
        words = Corpus(self._alphabet, self._text, self._labels, np.empty(0, np.int32))
        digits = winning_digits(patterns, words)
        passes = Passes(self._index, self._labels, self._weights, digits, self._trigger)
        passes.open(level.digit)
        added = self._patterns(
            np.concatenate([NO_CHOICES, *(p.choices for p in passes.run(level))])
        )
        table = dict(patterns.digits)
        for pattern in added.digits.items():
            merge(table, *pattern)
        return replace(patterns, digits=table)
