"""Chooses patterns level by level, exactly as patgen does, on a sorted index."""

from copy import copy
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.corpus import Bytes, Corpus
from patgen_nn.core.language import Language
from patgen_nn.core.marks import UNKNOWN
from patgen_nn.core.patterns import TRIGGER, PatternSet
from patgen_nn.core.profile import Level, Profile
from patgen_nn.core.progress import Progress, silent
from patgen_nn.core.threads import in_parallel, shares
from patgen_nn.core.trie import Ints
from patgen_nn.induction import kernels
from patgen_nn.induction.index import build_index
from patgen_nn.induction.prune import CHOICE, prune


def organ_pipe(length: int) -> list[int]:
    """patgen's order of digit positions: from the middle outwards.

    >>> organ_pipe(1), organ_pipe(2), organ_pipe(3), organ_pipe(4)
    ([0, 1], [1, 0, 2], [1, 2, 0, 3], [2, 1, 3, 0, 4])
    """
    return sorted(range(length + 1), key=lambda dot: abs(2 * dot - length))


class Trial(NamedTuple):
    digits: Bytes  # the winning one in each gap
    characters: int  # of the written patterns, line ends included


class Inducer:
    """Indexes a labelled corpus once, then induces patterns with any number of profiles."""

    def __init__(self, corpus: Corpus, language: Language, longest: int) -> None:
        self._text, self._language = corpus.text, language
        self._symbols = "." + corpus.alphabet
        self._labels = corpus.without_seams().labels
        counted = corpus.inside_margins(language.left_min, language.right_min)
        self._weights = corpus.weights * (counted & (self._labels != UNKNOWN))
        self._trigger = TRIGGER if language.spelling_changes else -1
        self._first_digits = corpus.change_gaps(language) * np.uint8(TRIGGER)
        self._index = build_index(corpus.text, longest)

    def ignoring(self, gaps: NDArray[np.bool_]) -> Self:
        """An inducer on the same index, to which these gaps count for nothing."""
        other = copy(self)
        other._weights = self._weights * ~gaps
        return other

    def induce(self, profile: Profile, progress: Progress = silent) -> PatternSet:
        return self._patterns(self._choose(profile, progress))

    def trial(self, profile: Profile) -> Trial:
        """What `induce` would lead to, without the cost of spelling its patterns out."""
        choices = self._choose(profile, silent)
        digits = self._first_digits.copy()
        kernels.raise_digits(choices, self._index.order, digits)
        lines = np.unique(choices["low"].astype(np.int64) << 8 | choices["length"])
        return Trial(digits, int((lines & 255).sum()) + len(lines) + len(choices))

    def _choose(self, profile: Profile, progress: Progress) -> NDArray[np.void]:
        if self._language.spelling_changes:
            profile = profile.around_triggers()
        self._digits = self._first_digits.copy()
        self._owned = np.zeros(len(self._text), np.uint16)
        self._votes = np.empty(len(self._text), np.int32)
        found = [np.empty(0, CHOICE)]
        for done, level in enumerate(profile.levels, 1):
            self._cast_votes(level.digit)
            for turn in level.in_rounds():
                if turn.reuse:
                    found += self._passes(turn._replace(threshold=turn.reuse), only_owned=True)
                found += self._passes(turn, only_owned=False)
            progress("Inducing patterns", done, len(profile.levels))
        del self._digits, self._owned, self._votes
        choices = np.concatenate(found)
        if profile.price:
            gaps = (self._labels, self._weights, self._first_digits)
            choices = prune(choices, self._index.order, *gaps, self._trigger, profile)
        return choices

    def _cast_votes(self, digit: int) -> None:
        def share(start: int, stop: int) -> None:
            gaps = (array[start:stop] for array in (self._labels, self._weights, self._digits))
            labels, weights, digits = gaps
            votes = self._votes[start:stop]
            kernels.cast_votes(labels, weights, digits, digit, self._trigger, votes)

        in_parallel(share, shares(len(self._text)))

    def _passes(self, level: Level, only_owned: bool) -> list[NDArray[np.void]]:
        # Only the errors that are left can count as good, so candidates come from them alone.
        errors = np.flatnonzero(self._votes > 0).astype(np.int32)
        waiting = {dot: self._ranks(errors - dot) for dot in range(level.shortest + 1)}
        found = []
        for length in range(level.shortest, level.longest + 1):
            if length not in waiting:
                waiting[length] = self._ranks(self._index.order[waiting[length - 1]] - 1)
            for dot in organ_pipe(length):
                waiting[dot], choices = self._pass(waiting[dot], length, dot, level, only_owned)
                found.append(choices)
        return found

    def _ranks(self, starts: Ints) -> Ints:
        ranks = self._index.rank[starts[starts >= 0]]
        ranks.sort()
        return ranks

    def _pass(
        self, ranks: Ints, length: int, dot: int, level: Level, only_owned: bool
    ) -> tuple[Ints, NDArray[np.void]]:
        order, _, reach, shared = self._index
        state = (order, reach, shared, self._owned, self._votes, self._digits)
        rule = (length, dot, level.digit, level.good, level.bad, level.threshold, only_owned)
        bounds = [kernels.next_group(shared, ranks, at, length) for at in shares(len(ranks))]
        results = in_parallel(lambda a, b: kernels.judge(*state, ranks[a:b], *rule), bounds)
        waiting, rows = (np.concatenate(parts) for parts in zip(*results, strict=True))
        choices = np.empty(len(rows), CHOICE)
        choices["low"], choices["high"], choices["gain"] = rows.T
        choices["length"], choices["dot"], choices["digit"] = length, dot, level.digit
        return waiting, choices

    def _patterns(self, choices: NDArray[np.void]) -> PatternSet:
        language = self._language
        patterns = []
        text = self._text.data
        starts = self._index.order[choices["low"]].tolist()
        symbols = dict(enumerate(self._symbols))
        for start, (length, dot, digit) in zip(
            starts, choices[["length", "dot", "digit"]].tolist(), strict=True
        ):
            letters = str(text[start : start + length], "latin-1").translate(symbols)
            patterns.append((letters, bytes(dot) + bytes([digit]) + bytes(length - dot)))
        return PatternSet.merged(
            patterns, language.spelling_changes, language.left_min, language.right_min
        )


def induce(
    corpus: Corpus, language: Language, profile: Profile, progress: Progress = silent
) -> PatternSet:
    """Patterns for a labelled corpus. `UNKNOWN` gaps and those in the margins count for nothing."""
    if language.spelling_changes:
        profile = profile.around_triggers()
    return Inducer(corpus, language, profile.longest).induce(profile, progress)
