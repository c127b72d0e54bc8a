"""Patterns for TeX and the web, whether they were induced or read from a file."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property

from patgen_nn.core.breaks import Break
from patgen_nn.core.errors import InputError
from patgen_nn.core.letters import is_letter
from patgen_nn.patterns.apostrophes import with_apostrophe
from patgen_nn.patterns.closure import reduced
from patgen_nn.patterns.dic_line import parsed
from patgen_nn.patterns.dictionary import Dictionary
from patgen_nn.patterns.pattern_set import PatternSet, merge, parse_pattern

MAX_PATTERNS = 500_000
_APOSTROPHES = "'’"


@dataclass(frozen=True)
class ExportablePatterns:
    """One level of Liang's patterns, with the spelling changes listed beside them.

    ``s7sz/sz=,1,1`` becomes the pattern ``s7sz`` and a respelling; each engine takes what it can.
    """

    patterns: PatternSet
    respellings: dict[str, Break] = field(default_factory=dict)  # by pattern; `at` is its gap
    exceptions: tuple[str, ...] = ()  # as TeX writes them: ta-ble

    @classmethod
    def of(cls, patterns: PatternSet) -> "ExportablePatterns":
        respellings = {c.left + c.right: c.at(len(c.left)) for c in patterns.changes}
        return cls(replace(patterns, changes=()), respellings)

    @classmethod
    def of_dictionary(cls, dictionary: Dictionary) -> "ExportablePatterns":
        """Two levels become one set, as in Pyphen, less the patterns that cut at punctuation."""
        upper = dictionary.compounds.lines if dictionary.compounds else {}
        lines = [line for letters, line in upper.items() if letters.strip(".").isalpha()]
        if len(lines) + len(dictionary.patterns.lines) > MAX_PATTERNS:
            raise InputError(f"more than the limit of {MAX_PATTERNS:,} patterns to convert")
        lines += dictionary.patterns.lines.values()
        if dictionary.is_ours and "'" in dictionary.letters:  # pdfTeX knows only this form
            lines = [line for line in lines if line == with_apostrophe(line, "'")]
        digits: dict[str, bytes] = {}
        respellings: dict[str, Break] = {}
        for pattern in map(parsed, lines):
            merge(digits, pattern.letters, pattern.digits)
            for spot in map(pattern.break_at, pattern.odd_gaps if pattern.replacement else ()):
                if spot.respells:
                    respellings[pattern.letters] = spot
        return cls(PatternSet(digits, (), *dictionary.margins), respellings)

    def of_letters(self) -> tuple["ExportablePatterns", list[str]]:
        """Without the patterns that TeX refuses, such as ``1-1``; and those of them that break."""
        odd = "".join(c for c in set("".join(self.patterns.digits)) if not _is_tex_letter(c))
        unfit = re.compile(rf"[{re.escape(odd.replace('.', ''))}\0]|.\..|^\.*$")
        digits = {k: values for k, values in self.patterns.digits.items() if not unfit.search(k)}
        # An apostrophe alone cuts or guards a word, unless other patterns take it for a letter.
        alone = [k for k in digits if not k.strip(f".{_APOSTROPHES}")]
        in_words = sum("'" in k or "’" in k for k in digits) > len(alone)
        for letters in alone:
            if not in_words or all(digit % 2 for digit in digits[letters]):
                del digits[letters]
        lost = [
            letters
            for letters, values in self.patterns.digits.items()
            if letters not in digits and any(digit % 2 for digit in values)
        ]
        respellings = {k: spot for k, spot in self.respellings.items() if k in digits}
        return ExportablePatterns(
            replace(self.patterns, digits=digits), respellings, self.exceptions
        ), lost

    @cached_property
    def plain(self) -> PatternSet:
        """The same plain breaks, and no break at all where the spelling would change.

        >>> list(ExportablePatterns(PatternSet.of(["s7sz"]), {"ssz": Break(1, pre="z")}).plain)
        ['s8sz']
        """
        digits = dict(self.patterns.digits)
        for letters, spot in self.respellings.items():
            values = bytearray(digits[letters])
            values[spot.at] = min(values[spot.at] + values[spot.at] % 2, 8)
            digits[letters] = bytes(values)
        return reduced(replace(self.patterns, digits=digits))

    @cached_property
    def written(self) -> list[str]:
        """The patterns of `plain` as text."""
        return list(self.plain)


def add_exceptions(patterns: PatternSet, exceptions: tuple[str, ...]) -> PatternSet:
    """Make each exception a whole-word pattern, for engines that know only patterns.

    >>> list(add_exceptions(PatternSet(), ("ta-ble",)))
    ['.t8a9b8l8e.']
    """
    parts = ("9".join("8".join(part) for part in word.split("-") if part) for word in exceptions)
    words = dict(parse_pattern(f".{text}.") for text in parts if text)
    return replace(patterns, digits=patterns.digits | words)


def _is_tex_letter(char: str) -> bool:
    return char in _APOSTROPHES or (is_letter(char) and char == char.lower())
