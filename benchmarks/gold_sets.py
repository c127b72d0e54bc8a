"""The Hungarian gold sets, each with its own measure. See docs/results.md."""

from itertools import pairwise
from typing import NamedTuple

from patgen_nn.core.marks import CHANGE, SEAM, UNKNOWN, parse, unmark
from patgen_nn.evaluate.score import score
from patgen_nn.language.settings_file import named_language

HUNGARIAN = named_language("hu")


class Count(NamedTuple):
    of: int  # seams, or words of the novels
    wrong: int
    missed: int

    def __str__(self):
        return f"{self.wrong:,} / {self.missed:,}"


def compounds(data, name):
    """The rows that mark a seam, with their capitals."""
    rows = (data / name / "seams.txt").read_text().split()
    return [row for row in rows if SEAM in parse(row)[1]]


def count_seams(engine, rows):
    result = score(engine, HUNGARIAN, [row.lower() for row in rows])
    return Count(result.seams, result.wrong_seams, result.missed_seams)


def novel_words(data):
    """Each marked word, with how often the novels have it."""
    rows = (line.split("\t") for line in (data / "hu-novels/words.tsv").read_text().splitlines())
    return {marked.lower(): int(count) for marked, count, *_ in rows if count.isdigit()}


def judge(engine, marked):
    """Whether a word of the novels has a wrong break, and whether it only lacks one.

    Between two vowels, only the marked break is right. Where none is marked, nothing is scored.
    """
    word, labels = parse(marked)
    found = {(spot.at, spot.respells) for spot in engine.breaks(word)}
    vowels = [at for at, letter in enumerate(word) if letter in HUNGARIAN.vowels]
    wrong = missed = False
    for before, after in pairwise(vowels):
        marks = {gap: labels[gap] for gap in range(before + 1, after + 1) if labels[gap]}
        near = {(gap, respells) for gap, respells in found if before < gap <= after}
        if marks:
            wrong |= not near <= {(gap, mark == CHANGE) for gap, mark in marks.items()}
            missed |= not near and set(marks.values()) != {UNKNOWN}
    return wrong, missed and not wrong


def count_novels(engine, words):
    verdicts = [judge(engine, marked) for marked in words]
    return Count(len(verdicts), *(sum(verdict[n] for verdict in verdicts) for n in range(2)))


def unlisted(rows, listed):
    return [row for row in rows if unmark(row).lower() not in listed]
