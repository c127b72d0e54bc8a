"""Patterns from a teacher's first lessons, for a language with no syllable rule."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from patgen_nn.core.progress import Progress
from patgen_nn.distil.report import Comparison
from patgen_nn.distil.teacher import Lessons
from patgen_nn.induction.levels import Inducer
from patgen_nn.induction.profile import Profile
from patgen_nn.induction.sizing import SizeLimit, fit_size
from patgen_nn.language.settings import Language
from patgen_nn.patterns.pattern_set import PatternSet
from patgen_nn.patterns.two_levels import TwoLevels

# A level is: shortest longest good bad threshold reuse rounds; see docs/patgen.md.
_PROFILE = Profile.parse(
    "1 8 1 2 8 3 6 / 1 9 1 1 8 3 5 / 2 10 1 1 7 3 4 / 2 12 1 1 7 3 3 / 2 12 1 1 6 3 2 / "
    "2 15 1 1 6 3 2 / 2 15 1 2 6 3 1 / 2 15 1 4 6 3 1",
    price=0.5,
)
_STRICTER = (40, 6)  # times the thresholds, for the smaller sets in the report
INDUCING = "Inducing patterns"


class Limit(NamedTuple):
    """How large each .dic file may be."""

    size: int | None  # bytes
    measure: Callable[[Any], int]  # the bytes of the file of a PatternSet, or of TwoLevels

    @property
    def of_one_level(self) -> SizeLimit | None:
        return SizeLimit(self.size, self.measure) if self.size else None


@dataclass(frozen=True)
class Distilled:
    patterns: PatternSet
    lessons: Lessons  # all that the patterns were made from
    smaller: Sequence[PatternSet] = ()  # to show in the report what size buys
    two_levels: TwoLevels | None = None  # for LibreOffice, where the language has seams
    scores: Sequence[Comparison] = ()
    notes: Sequence[str] = ()


def distil_at_once(
    lessons: Lessons,
    language: Language,
    limit: Limit,
    progress: Progress,
    smaller: bool = True,
) -> Distilled:
    """Patterns within the limit and, unless `smaller` is off, a few smaller sets to compare."""
    progress(INDUCING, 0, 1)
    inducer = Inducer(lessons.words, language, _PROFILE.longest)
    patterns = fit_size(inducer, _PROFILE, limit.of_one_level)
    stricter = [inducer.induce(_PROFILE.stricter(factor)) for factor in _STRICTER * smaller]
    progress(INDUCING, 1, 1)
    return Distilled(patterns, lessons, stricter)
