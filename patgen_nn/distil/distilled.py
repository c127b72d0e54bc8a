"""What every way of making patterns is given, and what it returns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from patgen_nn.core.corpus import Corpus
from patgen_nn.distil.report import Comparison
from patgen_nn.distil.teacher import Lessons
from patgen_nn.induction.sizing import SizeLimit
from patgen_nn.patterns.pattern_set import PatternSet
from patgen_nn.patterns.two_levels import TwoLevels

INDUCING = "Inducing patterns"


class Limit(NamedTuple):
    """How large each .dic file may be, and which errors to make if it must make some."""

    size: int | None  # bytes
    measure: Callable[[Any], int]  # the bytes of the file of a PatternSet, or of TwoLevels
    wrong_cost: int = 1  # a wrong break is as bad as so many missed ones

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
    listed: Corpus | None = None  # the words of the hyphenated list, if there is one
    doubted: Sequence[str] = ()  # those of them that have lost a break
