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
