"""What a build found out about its own result; the content of ``report.json``."""

from dataclasses import dataclass, field
from typing import NamedTuple

OURS = "patgen-nn"  # among the systems of a comparison


@dataclass(frozen=True)
class Comparison:
    """One row of scores. Each system's figure is the number of words that it breaks wrongly."""

    test: str  # what the words are
    reference: str  # whose labels count as right; only a gold list makes the figure an accuracy
    words: int
    wrong_words: dict[str, int]  # by system: "patgen-nn", "stock", "plain induction", ...


class SizePoint(NamedTuple):
    size: int  # bytes of the .dic file
    agreement: float  # the share of unseen words that it breaks as the tagger does


class Epoch(NamedTuple):
    loss: float
    held_out: float  # the share of held-out words that are right


@dataclass(frozen=True)
class Faults:
    kind: str
    count: int
    examples: list[tuple[str, str]]  # as the file breaks the word, and as the reference does


@dataclass(frozen=True)
class Doubt:
    """A frequent word for a person to look at. All spellings are as broken: ``asz-szony``."""

    broken: str  # by the built dictionary
    reason: str
    others: dict[str, str]  # by source: "tagger", "stock"


@dataclass(frozen=True)
class BuildReport:
    language: str  # its name
    version: str  # of patgen-nn
    size: int  # bytes of the .dic file
    patterns: int
    labels: dict[str, int]  # the number of words that each source labelled
    scores: list[Comparison] = field(default_factory=list)
    sizes: list[SizePoint] = field(default_factory=list)  # the released file's is among them
    training: list[Epoch] = field(default_factory=list)
    faults: list[Faults] = field(default_factory=list)  # on unseen words
    review: list[Doubt] = field(default_factory=list)  # most frequent first
