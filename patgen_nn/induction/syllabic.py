"""Induction for languages that put one break between two vowels.

The rule is given, and only the words that depart from it are learnt. Liang's levels add and remove
breaks separately, so in a new word a seam's break would often come without the removal of the usual
one: oko-s-ott-hon. Here an odd pattern *moves* a break. Its letters must reach the gap where the
break is now, and it carries an even digit, its *rival*, on the other gaps between the two vowels.

    o k o s o t t h o n
         1s o              the rule
         2s3o t            moved, for ott, otthon and more
         3s4o t a          moved back, for an ending

Each odd digit serves twice, with the rival below it and then above it. So four moves can overrule
each other within the digits 2 to 6, and 8 and 9 stay free for spelling changes and corrections.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.corpus import Bytes
from patgen_nn.core.kernel import kernel
from patgen_nn.core.marks import BREAK
from patgen_nn.core.progress import Progress
from patgen_nn.core.trie import Ints
from patgen_nn.induction import kernels
from patgen_nn.induction.levels import Inducer
from patgen_nn.induction.narrow import narrowed
from patgen_nn.induction.passes import NO_CHOICES, Pass, Passes
from patgen_nn.induction.profile import Level, Profile
from patgen_nn.induction.prune import RIVAL
from patgen_nn.language.clusters import digraph_pairs, is_one_of
from patgen_nn.language.settings import Language, Syllables
from patgen_nn.patterns.pattern_set import TRIGGER

_SURE_TAIL = 3  # letters after a move's gap
_TRIGGER_SPAN = 1 << 4 | 2  # s|sz: these letters keep an 8 or a 9 off every other kind of gap


class _SpanningPasses(Passes):
    """A candidate that is too short for its gap's span waits for a longer pass."""

    spans: Bytes | None  # of each gap: the letters needed before it (high four bits) and after it

    def _pass(self, ranks: Ints, length: int, dot: int, level: Level) -> tuple[Ints, Pass]:
        if self.spans is None:
            return super()._pass(ranks, length, dot, level)
        order, _, reach, _ = self._index
        spanning, short = _by_span(ranks, order, reach, self.spans, self.votes, length, dot)
        waiting, done = super()._pass(spanning, length, dot, level)
        return np.sort(np.concatenate([waiting, short]), kind="stable"), done


@kernel
def _by_span(
    ranks: Ints,
    order: Ints,
    reach: Bytes,
    spans: Bytes,
    votes: kernels.Votes,
    length: int,
    dot: int,
) -> tuple[Ints, Ints]:
    """The candidates that cover their gap's span, and those that a longer one may yet cover."""
    spanning, short, covered, waiting = np.empty_like(ranks), np.empty_like(ranks), 0, 0
    for rank in ranks:
        gap = order[rank] + dot
        covers = (spans[gap] >> 4 <= dot) & (spans[gap] & 15 <= length - dot)
        spanning[covered], short[waiting] = rank, rank
        covered += covers
        waiting += ~covers & (votes[gap] > 0) & (reach[rank] >= length)
    return spanning[:covered], short[:waiting]


class SyllabicInducer(Inducer):
    """Runs a profile's levels in their order, in which a digit may stand more than once."""

    def _passes(self, profile: Profile, progress: Progress) -> Iterator[NDArray[np.void]]:
        is_vowel = _vowel_positions(self._text, self._language)
        joined, used = digraph_pairs(self._language), set[int]()
        gaps = (self._labels, self._weights, self._first_digits.copy())
        passes = _SpanningPasses(self._index, *gaps, self._trigger)
        for done, level in enumerate(profile.levels, 1):
            passes.open(level.digit)
            moves, passes.spans = level.digit % 2 and level.digit < TRIGGER, None
            rival = level.digit + (1 if level.digit in used else -1)
            if moves:
                state = passes.digits, self._weights, rival, passes.votes
                passes.spans = _spans(self._text, is_vowel, joined, *state)
            elif level.digit > TRIGGER:
                passes.votes *= (passes.votes < 0) | (self._first_digits == TRIGGER)
                passes.spans = np.full(len(self._text), _TRIGGER_SPAN, np.uint8)
            choices = np.concatenate([NO_CHOICES, *(one.choices for one in passes.run(level))])
            if moves and rival < level.digit:
                choices = narrowed(choices, self._index, self._text, self._labels == BREAK, profile)
            yield choices
            if moves:
                rivals = self._rivals(choices, rival, is_vowel)
                kernels.raise_digits(rivals, self._index.order, passes.digits)
                yield rivals
            used.add(level.digit)
            progress("Inducing patterns", done, len(profile.levels))

    def _rivals(
        self, moves: NDArray[np.void], digit: int, is_vowel: NDArray[np.bool_]
    ) -> NDArray[np.void]:
        """`digit` on each other gap that a move's letters show to lie between its two vowels."""
        first = self._index.order[moves["low"]]
        # A move to right before a vowel is a seam, and that vowel is then never a piece: fel|adat.
        # Short moves go without, since later ones undo them too often and would not restore that.
        is_long = moves["length"] - moves["dot"] >= _SURE_TAIL
        lone = moves[is_vowel[first + moves["dot"]] & is_long]
        lone["dot"] += 1
        lone["digit"], lone["gain"] = digit, RIVAL
        found = [lone]
        for step in (-1, 1):
            rivals = moves.copy()
            rivals["digit"] = digit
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
    text: Bytes,
    is_vowel: NDArray[np.bool_],
    joined: NDArray[np.bool_],
    digits: Bytes,
    weights: kernels.Votes,
    rival: int,
    votes: kernels.Votes,
) -> Bytes:
    """A move to a gap must reach back to the break that it replaces, and on to the next vowel.

    Where that break has a digit above `rival`, the move would not remove it, and loses its vote.
    """
    spans, start = np.zeros(len(text), np.uint8), 0
    may_continue = joined.sum(axis=0) > 0
    for stop in range(1, len(text)):
        if is_vowel[stop] or not text[stop]:
            behind = 0  # letters since the first break after the last vowel
            held = False
            for gap in range(start + 1, stop + 1):
                held |= digits[gap] & 1 > 0 and rival < digits[gap] < TRIGGER and weights[gap] > 0
            for gap in range(start + 1, stop + 1):
                if held and votes[gap] > 0:
                    votes[gap] = 0
                # Only the letter before shows that a vowel follows no consonant, or an s no z.
                unsure = gap == stop or (gap == stop - 1 and may_continue[text[gap]])
                spans[gap] = min(max(behind, unsure), 15) << 4 | min(stop - gap + 1, 15)
                behind += behind > 0 or (digits[gap] & 1 > 0 and weights[gap] > 0)
            start = stop
    return spans
