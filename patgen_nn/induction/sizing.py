"""Finds the most lenient thresholds whose patterns fit a size."""

import math
from collections.abc import Callable
from typing import NamedTuple

from patgen_nn.core.errors import InputError
from patgen_nn.induction.levels import Inducer
from patgen_nn.induction.profile import Profile
from patgen_nn.patterns.pattern_set import PatternSet

_CLOSE_ENOUGH = 0.97  # of the limit
_MOST_TRIES = 7
_STRICTEST = 1e7
_USUAL_SLOPE = -0.5  # of log size against log strictness
_AIM = 0.85  # of a round's room
_RESPONSE, _LEAST_EXCESS = 0.8, 0.3  # keep the thresholds from swinging far in one step


class SizeLimit(NamedTuple):
    size: int
    measure: Callable[[PatternSet], int]


def fit_size(inducer: Inducer, profile: Profile, within: SizeLimit | None) -> PatternSet:
    """The profile's patterns if they are within the limit, else stricter ones."""
    if within is None:
        return inducer.induce(profile)
    limit, measure = within
    factor, aim = 1.0, math.log(limit * (1 + _CLOSE_ENOUGH) / 2)
    too_large: tuple[float, float] | None = None  # log factor and log size, nearest to the limit
    fitting: tuple[float, float] | None = None
    best, best_size, tries = None, 0, 0
    while best is None or (tries < _MOST_TRIES and best_size < _CLOSE_ENOUGH * limit):
        patterns = inducer.induce(profile.stricter(factor))
        size, tries = measure(patterns), tries + 1
        point = math.log(factor), math.log(size)
        if size <= limit:
            fitting = point
            if size > best_size:
                best, best_size = patterns, size
        elif factor >= _STRICTEST:
            raise InputError(f"no dictionary fits {limit:,} bytes; the smallest has {size:,}")
        else:
            too_large = point
        if too_large is None:
            return patterns
        (start, high), slope = too_large, _USUAL_SLOPE / 1.5 ** (tries - 1)
        if fitting:
            slope = (fitting[1] - high) / (fitting[0] - start)
        factor = math.exp(min(start + (aim - high) / slope, math.log(2 * _STRICTEST)))
    return best


class Learner:
    """Makes one set of patterns round after round, and remembers how strict it had to be.

    `fit_size` tries until the room is full. This takes the first fit, and leaves the rest to later.
    """

    def __init__(self, start: PatternSet, measure: Callable[[PatternSet], int]) -> None:
        self.patterns = self._start = start
        self.size = self._least = measure(start)
        self._measure, self.strictness = measure, 1.0

    def learn(
        self, inducer: Callable[[PatternSet], Inducer], profile: Profile, keeps: bool, room: int
    ) -> None:
        """`room` is the bytes that all learnt patterns may take, the kept ones included."""
        given, before = (self.patterns, self.size) if keeps else (self._start, self._least)
        allowed, learning = max(self._least + room - before, 0), inducer(given)
        while True:
            self.patterns = learning.induce(profile.stricter(self.strictness))
            self.size = self._measure(self.patterns)
            # What a round adds goes roughly with the inverse of its thresholds. The first result
            # that fits is kept, since the next round can use the room that it leaves.
            excess = (self.size - before) / (allowed + 1)
            factor = (max(excess, _LEAST_EXCESS) / _AIM) ** _RESPONSE
            self.strictness = max(self.strictness * factor, 1)
            if self.size - before <= allowed or self.patterns == given:
                return
