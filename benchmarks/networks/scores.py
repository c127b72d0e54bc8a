"""Scores of one labelling against another, and Markdown tables."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from patgen_nn.core.corpus import Corpus
from patgen_nn.evaluate.agreement import wrong_gaps
from patgen_nn.language.settings import Language


@dataclass(frozen=True)
class Agreement:
    """Counts inside the margins. The rates are percentages."""

    words: int
    wrong_words: int
    positions: int
    wrong_positions: int
    wanted_breaks: int
    found_breaks: int
    right_breaks: int

    @classmethod
    def of(cls, reference: Corpus, found: Corpus, language: Language) -> Self:
        counted = reference.inside_margins(language.left_min, language.right_min)
        wrong, breaks = wrong_gaps(reference, found, language), counted & (found.labels > 0)
        wanted = counted & (reference.labels > 0)
        flags = reference.any_in_word(wrong), counted, wrong, wanted, breaks, breaks & ~wrong
        return cls(len(reference), *(int(flag.sum()) for flag in flags))

    @property
    def words_right(self) -> float:
        return 100 - 100 * self.wrong_words / self.words

    @property
    def positions_right(self) -> float:
        return 100 - 100 * self.wrong_positions / self.positions

    @property
    def precision(self) -> float:
        return 100 * self.right_breaks / self.found_breaks

    @property
    def recall(self) -> float:
        return 100 * self.right_breaks / self.wanted_breaks

    @property
    def f1(self) -> float:
        return 200 * self.right_breaks / (self.found_breaks + self.wanted_breaks)


def _cell(value: object) -> str:
    return format(value, {float: ".2f", int: ","}.get(type(value), ""))


def print_table(header: Sequence[object], rows: Iterable[Sequence[object]]) -> None:
    lines = [header, ["---", *["---:"] * (len(header) - 1)], *rows]
    print(*(f"| {' | '.join(map(_cell, line))} |" for line in lines), "", sep="\n", flush=True)
