"""The apostrophe as a letter, as in обо-в'я-зок, and the three ways in which people type it.

libhyphen cuts a word at ``'`` and ``’`` unless the file tells it otherwise, and keeps the margins
on both sides of the cut. A language that breaks nearer than that has the apostrophe in its
alphabet. Its file then has a first level of its own, which cuts at hyphens alone.
"""

from dataclasses import replace

from patgen_nn.core.breaks import SpellingChange
from patgen_nn.patterns.dictionary import SEPARATORS
from patgen_nn.patterns.pattern_set import PatternSet

LETTER_APOSTROPHE = "\N{MODIFIER LETTER APOSTROPHE}"  # no engine cuts a word at this one
APOSTROPHES = f"'’{LETTER_APOSTROPHE}"
HYPHENS = "-–"


def apostrophe_in(letters: str) -> str:
    """The plainest form among these letters; "" if they have none."""
    return next((form for form in APOSTROPHES if form in letters), "")


def separators_for(letters: str) -> str:
    """The signs at which our file for this alphabet cuts a word."""
    return HYPHENS if apostrophe_in(letters) else SEPARATORS


def with_apostrophe(text: str, form: str) -> str:
    """Every apostrophe in this one form."""
    for other in APOSTROPHES:
        text = text.replace(other, form)
    return text


def with_every_apostrophe(patterns: PatternSet) -> PatternSet:
    """Repeat each pattern for the forms of its apostrophe that have no pattern of their own.

    >>> list(with_every_apostrophe(PatternSet.of(["1v'", "2v’"])))
    ["1v'", '1vʼ', '2v’']
    """
    if not apostrophe_in("".join(patterns.digits)):
        return patterns
    digits = dict(patterns.digits)
    for letters in sorted(filter(apostrophe_in, patterns.digits)):
        for form in APOSTROPHES:
            digits.setdefault(with_apostrophe(letters, form), digits[letters])
    changes = (
        SpellingChange(*(with_apostrophe(part, form) for part in change))
        for change in patterns.changes
        for form in APOSTROPHES
    )
    return replace(patterns, digits=digits, changes=tuple(dict.fromkeys(changes)))
