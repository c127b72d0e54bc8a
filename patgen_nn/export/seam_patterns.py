"""Patterns that break at seams alone: for ragged text, for headings, or to part ligatures."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from patgen_nn.core.files import as_lines, read_text
from patgen_nn.language.folders import BUNDLED
from patgen_nn.patterns.dictionary import DicLevel, Dictionary
from patgen_nn.patterns.exportable import ExportablePatterns
from patgen_nn.patterns.pattern_set import PatternSet

ALL_SEAMS = "seams.pat.txt"  # in the folder of a language whose first level holds only some


def bundled_seams(code: str) -> PatternSet | None:
    path = BUNDLED / code / ALL_SEAMS
    return PatternSet.of(read_text(path).split()) if path.is_file() else None


def first_level(two_levels: Dictionary) -> list[str]:
    """As TeX takes patterns."""
    first = replace(two_levels, patterns=two_levels.compounds or DicLevel(), compounds=None)
    return ExportablePatterns.of_dictionary(first).of_letters()[0].written


def seams_tex(patterns: Iterable[str], notes: Sequence[str]) -> bytes:
    notes = (*notes, "These patterns break only at the seams of compounds.")
    return as_lines([*(f"% {note}" for note in notes), "\\patterns{", *patterns, "}"])
