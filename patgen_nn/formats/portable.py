"""The form that every exporter takes, whether the patterns were induced or read from a file."""

import locale
import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from patgen_nn import __version__
from patgen_nn.core.breaks import Break
from patgen_nn.core.dictionary import Dictionary, parse_line
from patgen_nn.core.errors import InputError
from patgen_nn.core.language import Language
from patgen_nn.core.patterns import PatternSet, merge, parse_pattern
from patgen_nn.formats.closure import reduced
from patgen_nn.formats.rows import is_letter

MAX_PATTERNS = 500_000
_TAG = re.compile(r"[A-Za-z0-9]+(?:[-_][A-Za-z0-9]+)*")  # safe in a file name and in TeX
_FILE_NAME = re.compile(r"hyph[-_]([a-z]{2,3})((?:[-_][a-z0-9]+)*)\.", re.IGNORECASE)
_APOSTROPHES = "'’"


@dataclass(frozen=True)
class Edition:
    """What the exported files are called, and what their headers say."""

    code: str  # as in TeX's file names: hu, de-1996
    locale: str  # as LibreOffice names it: hu-HU
    name: str
    licence: str = ""
    notes: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for tag in (self.code, self.locale):
            if not _TAG.fullmatch(tag):
                raise InputError(f"{tag!r} is not a language tag such as hu or hu-HU")

    @classmethod
    def of(cls, language: Language) -> "Edition":
        notes = (
            f"{language.name} hyphenation patterns, written by patgen-nn {__version__}",
            *([f"Licence: {language.licence}"] if language.licence else []),
            *(f"Credit: {credit}" for credit in language.credits),
        )
        region = language.locale or usual_locale(language.code)
        return cls(language.code, region, language.name, language.licence, notes)


def usual_locale(tag: str) -> str:
    """LibreOffice offers a dictionary only under a language with its country.

    >>> usual_locale("is"), usual_locale("de_AT"), usual_locale("en-gb"), usual_locale("de-1996")
    ('is-IS', 'de-AT', 'en-GB', 'de-DE')
    """
    language, *rest = re.split("[-_]", tag)
    if country := next((part for part in rest if len(part) == 2 and part.isalpha()), ""):
        return f"{language.lower()}-{country.upper()}"
    known = re.match(rf"{re.escape(language.lower())}_([A-Z]{{2}})\b", locale.normalize(language))
    return language.lower() + (f"-{known[1]}" if known else "")


def tags_in_name(path: Path) -> tuple[str, str] | None:
    """The code and locale that a conventional file name gives.

    >>> tags_in_name(Path("hyph_de_AT.dic")), tags_in_name(Path("hyph-de-1996.pat.txt"))
    (('de', 'de-AT'), ('de-1996', 'de-DE'))
    """
    found = _FILE_NAME.match(path.name)
    if found is None:
        return None
    tag = found[1] + found[2]
    return (found[1] if found[2].startswith("_") else tag).lower(), usual_locale(tag)


@dataclass(frozen=True)
class Portable:
    """Liang's patterns, in which the digit of a spelling change still counts as a plain break."""

    patterns: PatternSet
    respellings: dict[str, Break] = field(default_factory=dict)  # by pattern; `at` is its gap
    exceptions: tuple[str, ...] = ()  # as TeX writes them: ta-ble

    @classmethod
    def of(cls, patterns: PatternSet) -> "Portable":
        respellings = {c.left + c.right: c.at(len(c.left)) for c in patterns.changes}
        return cls(replace(patterns, changes=()), respellings)

    @classmethod
    def of_dictionary(cls, dictionary: Dictionary) -> "Portable":
        """Two levels become one set, as in Pyphen, less the patterns that cut at punctuation."""
        upper = dictionary.compounds.lines if dictionary.compounds else {}
        lines = [line for letters, line in upper.items() if letters.strip(".").isalpha()]
        if len(lines) + len(dictionary.patterns.lines) > MAX_PATTERNS:
            raise InputError(f"more than the limit of {MAX_PATTERNS:,} patterns to convert")
        digits: dict[str, bytes] = {}
        respellings = {}
        for line in (*lines, *dictionary.patterns.lines.values()):
            letters, values, replacement = parse_line(line)
            merge(digits, letters, values)
            if replacement:
                span = range(replacement.start, replacement.start + replacement.length + 1)
                for gap, digit in enumerate(values):
                    if digit % 2 and gap in span and replacement.at(letters, gap).respells:
                        respellings[letters] = replacement.at(letters, gap)
        return cls(PatternSet(digits, (), *dictionary.margins), respellings)

    def of_letters(self) -> tuple["Portable", list[str]]:
        """What TeX can load, and the letters of the patterns with a break that it cannot."""
        odd = "".join(c for c in set("".join(self.patterns.digits)) if not _is_tex_letter(c))
        unfit = re.compile(rf"[{re.escape(odd.replace('.', ''))}\0]|.\..|^[.{_APOSTROPHES}]*$")
        digits = {k: values for k, values in self.patterns.digits.items() if not unfit.search(k)}
        lost = [
            letters
            for letters, values in self.patterns.digits.items()
            if letters not in digits and any(digit % 2 for digit in values)
        ]
        respellings = {k: spot for k, spot in self.respellings.items() if k in digits}
        return Portable(replace(self.patterns, digits=digits), respellings, self.exceptions), lost

    @cached_property
    def plain(self) -> PatternSet:
        """The same plain breaks, and no break at all where the spelling would change.

        >>> list(Portable(PatternSet.of(["s7sz"]), {"ssz": Break(1, pre="z")}).plain)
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
