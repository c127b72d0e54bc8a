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


class SizeLimit(NamedTuple):
    size: int
    measure: Callable[[PatternSet], int]


def fit_size(inducer: Inducer, profile: Profile, within: SizeLimit | None) -> PatternSet:
    """The profile's patterns if they are within the limit, else stricter ones."""
    return inducer.induce(profile) if within is None else fitted(inducer, profile, within).patterns


class Fitted(NamedTuple):
    patterns: PatternSet
    strictness: float  # the factor on the profile's thresholds
    size: int


def fitted(
    inducer: Inducer,
    profile: Profile,
    within: SizeLimit,
    factor: float = 1,
    close_enough: float = _CLOSE_ENOUGH,
) -> Fitted:
    """Raise the thresholds from `factor` on, until the patterns fit and nearly fill the limit."""
    limit, measure = within
    aim = math.log(limit * (1 + close_enough) / 2)
    too_large: tuple[float, float] | None = None  # log factor and log size, nearest to the limit
    fitting: tuple[float, float] | None = None
    best: Fitted | None = None
    tries = 0
    while best is None or (tries < _MOST_TRIES and best.size < close_enough * limit):
        patterns = inducer.induce(profile.stricter(factor))
        size, tries = measure(patterns), tries + 1
        point = math.log(factor), math.log(size)
        if size <= limit:
            fitting = point
            if best is None or size > best.size:
                best = Fitted(patterns, factor, size)
        elif factor >= _STRICTEST:
            raise InputError(f"no dictionary fits {limit:,} bytes; the smallest has {size:,}")
        else:
            too_large = point
        if too_large is None:
            return Fitted(patterns, factor, size)
        (start, high), slope = too_large, _USUAL_SLOPE / 1.5 ** (tries - 1)
        if fitting:
            slope = (fitting[1] - high) / (fitting[0] - start)
        factor = math.exp(min(start + (aim - high) / slope, math.log(2 * _STRICTEST)))
    return best
