"""Chooses patterns level by level, exactly as patgen does, on a sorted index."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from typing import NamedTuple, Self, cast

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.corpus import Bytes, Corpus
from patgen_nn.core.marks import UNKNOWN
from patgen_nn.core.progress import Progress, silent
from patgen_nn.core.trie import Ints
from patgen_nn.induction import kernels
from patgen_nn.induction.apply import winning_digits
from patgen_nn.induction.index import build_index
from patgen_nn.induction.passes import NO_CHOICES, Passes, spell
from patgen_nn.induction.profile import Profile
from patgen_nn.induction.prune import prune
from patgen_nn.language.settings import Language
from patgen_nn.patterns.pattern_set import TRIGGER, PatternSet, merge


class Outcome(NamedTuple):
    digits: Bytes  # the winning one in each gap
    characters: int  # of the written patterns, line ends included


class Inducer:
    """Indexes a labelled corpus once, then induces patterns with any number of profiles."""

    def __init__(
        self, corpus: Corpus, language: Language, longest: int, given: PatternSet | None = None
    ) -> None:
        """`given` patterns stand before any is learnt, and stay; by default just the triggers."""
        self._text, self._language = corpus.text, language
        self._alphabet = corpus.alphabet
        self._labels = corpus.without_seams().labels
        counted = corpus.inside_margins(language.left_min, language.right_min)
        # Narrow votes keep four times as many in the processor's cache.
        narrow = np.int8 if corpus.weights.max() <= np.iinfo(np.int8).max else np.int32
        self._weights: kernels.Votes = corpus.weights.astype(narrow)
        self._weights *= counted & (self._labels != UNKNOWN)
        self._trigger = TRIGGER if language.spelling_changes else -1
        if given is None:
            margins = language.left_min, language.right_min
            self._given = PatternSet.of((), language.spelling_changes, *margins)
            self._first_digits = corpus.change_gaps(language.spelling_changes) * np.uint8(TRIGGER)
        else:
            self._given, self._first_digits = given, winning_digits(given, corpus)
        self._index = build_index(corpus.text, longest)

    def ignoring(self, gaps: NDArray[np.bool_]) -> Self:
        """An inducer on the same index, to which these gaps count for nothing."""
        other = copy(self)
        other._weights = self._weights * ~gaps
        return other

    def induce(self, profile: Profile, progress: Progress = silent) -> PatternSet:
        return self._patterns(self._choose(profile, progress))

    def trial(self, profile: Profile) -> Outcome:
        """What `induce` would lead to, without the cost of spelling its patterns out."""
        choices = self._choose(profile, silent)
        digits = self._first_digits.copy()
        kernels.raise_digits(choices, self._index.order, digits)
        lines = np.unique(choices["low"].astype(np.int64) << 8 | choices["length"])
        return Outcome(digits, int((lines & 255).sum()) + len(lines) + len(choices))

    def _choose(self, profile: Profile, progress: Progress) -> NDArray[np.void]:
        choices = np.concatenate([NO_CHOICES, *self._passes(profile, progress)])
        if profile.price:
            gaps = (self._labels, cast(Ints, self._weights), self._first_digits)
            choices = prune(choices, self._index.order, *gaps, self._trigger, profile)
        return choices

    def _passes(self, profile: Profile, progress: Progress) -> Iterator[NDArray[np.void]]:
        if self._language.spelling_changes:
            profile = profile.around_triggers()
        gaps = (self._labels, self._weights, self._first_digits.copy())
        passes = Passes(self._index, *gaps, self._trigger)
        for done, level in enumerate(profile.levels, 1):
            passes.open(level.digit)
            yield from (one.choices for one in passes.run(level) if len(one.choices))
            progress("Inducing patterns", done, len(profile.levels))

    def _patterns(self, choices: NDArray[np.void]) -> PatternSet:
        digits = spell(choices, self._index, self._text, self._alphabet)
        for pattern in self._given.digits.items():
            merge(digits, *pattern)
        return replace(self._given, digits=digits)


def induce(
    corpus: Corpus, language: Language, profile: Profile, progress: Progress = silent
) -> PatternSet:
    """Patterns for a labelled corpus. `UNKNOWN` gaps and those in the margins count for nothing."""
    if language.spelling_changes:
        profile = profile.around_triggers()
    return Inducer(corpus, language, profile.longest).induce(profile, progress)
