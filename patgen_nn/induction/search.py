"""Finds the profile that does best on words it has not seen."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from patgen_nn.core.corpus import Corpus
from patgen_nn.core.marks import UNKNOWN
from patgen_nn.core.progress import Progress, silent
from patgen_nn.induction.apply import labels_of
from patgen_nn.induction.levels import Inducer
from patgen_nn.induction.profile import Level, Profile
from patgen_nn.induction.sizing import SizeLimit
from patgen_nn.language.settings import Language

LONGEST = 12  # of a searched profile's patterns
_LEVELS = 6  # more gain nothing, and a spelling change needs the digits above
_GOOD = 10  # the weight of a fixed gap, so that the other weights can move in tenths
_VALIDATION_SHARE = 0.15
_FEWEST_WORDS = 300  # with fewer, a validation split says nothing
_MOST_WORDS = 400_000  # a sample of this size ranks the profiles as the whole list does


class _Shape(NamedTuple):
    """A family of profiles. Two last levels mend the errors that are left, one by one, so
    the patterns reproduce the list whatever the search picks."""

    adding: float = 1  # the bad weight of odd levels, in good weights
    removing: float = 1  # of even levels
    first: float = 2  # the threshold of the first level, in gaps
    reuse: float = 0.3  # of a level's threshold
    price: float = 0.02

    def profile(self, unit: int, wrong_cost: int) -> Profile:
        """`unit` is the weight of the lightest gap."""
        levels = []
        for digit in range(1, _LEVELS + 1):
            threshold = _GOOD * unit * self.first ** max(0, 1 - (digit - 1) / (_LEVELS - 2))
            bad = _GOOD * (self.adding if digit % 2 else self.removing)
            numbers = round(bad), round(threshold), round(threshold * self.reuse)
            levels.append(Level(digit, 1, LONGEST, _GOOD, *numbers, rounds=5))
        for digit in (_LEVELS + 1, _LEVELS + 2):
            levels.append(Level(digit, 1, LONGEST, _GOOD, 100 * _GOOD, _GOOD * unit))
        return Profile(tuple(levels), self.price * unit, wrong_cost)


# The values of each setting, in order. The search walks along one while that helps.
_STEPS: dict[str, tuple[float, ...]] = {
    "adding": (1, 1.5, 3, 6, 12, 30, 100),
    "removing": (1, 1.5, 3, 6),
    "first": (1, 2, 5, 12),
    "reuse": (0, 0.1, 0.3, 0.6),
    "price": (0.02, 0.05),
}


class _Outcome(NamedTuple):
    cost: float  # of the errors on the validation words
    characters: int


def search_profile(
    corpus: Corpus,
    language: Language,
    wrong_cost: int = 1,
    seed: int = 0,
    progress: Progress = silent,
    limit: SizeLimit | None = None,
    inducer: Inducer | None = None,
) -> Profile:
    """The profile with the cheapest errors on a random part of `corpus` that it did not learn.

    A wrong break costs `wrong_cost` missed ones. With a `limit`, profiles are compared at about
    that size; `fit_size` then meets it. An `inducer` of this corpus saves indexing it again.
    """
    unit = int(corpus.weights.min(where=corpus.weights > 0, initial=np.iinfo(np.int32).max))
    if len(corpus) < _FEWEST_WORDS:
        return _Shape(adding=wrong_cost).profile(unit, wrong_cost)
    random = np.random.default_rng(seed)
    if len(corpus) > _MOST_WORDS and limit is None:
        corpus, inducer = corpus.select(random.permutation(len(corpus)) < _MOST_WORDS), None
    held_out = corpus.spread(random.random(len(corpus)) < _VALIDATION_SHARE)
    learner = (inducer or Inducer(corpus, language, LONGEST)).ignoring(held_out)
    counted = corpus.inside_margins(language.left_min, language.right_min)
    gaps = np.flatnonzero(held_out & counted & (corpus.labels != UNKNOWN))
    wanted, weights = corpus.without_seams().labels[gaps], corpus.weights[gaps].astype(np.int64)

    @cache
    def outcome(shape: _Shape, strictness: float) -> _Outcome:
        profile = shape.profile(unit, wrong_cost).stricter(strictness)
        trial = learner.trial(profile)
        found = labels_of(trial.digits[gaps], bool(language.spelling_changes))
        costs = (found != wanted) * np.where(found, wrong_cost, 1)
        return _Outcome(float(costs @ weights), trial.characters)

    best = _Shape(adding=max(step for step in _STEPS["adding"] if step <= wrong_cost))
    strictness, exchange = 1.0, 0.0
    if limit:
        progress("Searching for a profile", 0, len(_STEPS))
        size = limit.measure(learner.induce(best.profile(unit, wrong_cost)))
        room = outcome(best, 1).characters * limit.size / size
        strictness, exchange = _exchange_rate(lambda factor: outcome(best, factor), room)

    def total(shape: _Shape) -> float:
        cost, characters = outcome(shape, strictness)
        return cost + exchange * characters

    for done, name in enumerate(_STEPS, 1):
        best = _walk(best, name, total)
        progress("Searching for a profile", done, len(_STEPS))
    profile = best.profile(unit, wrong_cost)
    if strictness == 2:
        # Half of all patterns mend a single gap, so the next threshold would leave much of the
        # room unused. Start below this one, and a stricter profile prunes them by their length.
        return replace(profile.stricter(0.35), price=0.06 * unit)
    return profile


def _exchange_rate(outcome: Callable[[float], _Outcome], room: float) -> tuple[float, float]:
    """A strictness that fits in `room` characters, and what one more character is worth there."""
    if outcome(1).characters <= room:
        return 1, 0
    factor = 2.0
    while outcome(factor).characters > room:
        factor *= 2
    loose, strict = outcome(factor / 2), outcome(factor)
    return factor, max(strict.cost - loose.cost, 0) / (loose.characters - strict.characters)


def _walk(shape: _Shape, name: str, total: Callable[[_Shape], float]) -> _Shape:
    steps = _STEPS[name]
    start = steps.index(getattr(shape, name))
    for way in (steps[start + 1 :], steps[:start][::-1]):
        best = shape
        for step in way:
            other = shape._replace(**{name: step})
            if total(other) >= total(best):
                break
            best = other
        if best != shape:
            return best
    return shape
