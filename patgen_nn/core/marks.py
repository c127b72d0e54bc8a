"""Labels of gaps, and *marked words*: the unbroken spelling with a sign in each labelled gap.

as^szony   -  a break            |  a break at a seam
vas|u-tas  ^  a break that       ~  unknown, or either way is right
ba~u-xit      changes spelling
"""

import re
from collections.abc import Sequence

NONE, BREAK, CHANGE, UNKNOWN, SEAM = range(5)
SIGNS = ("", "-", "^", "~", "|")
MARKS = "".join(SIGNS)
_LABEL_OF = {sign: label for label, sign in enumerate(SIGNS)}
_UNMARK = str.maketrans("", "", MARKS)
_LONE_LETTER = re.compile(r"(?<![^|\n])(\w)[-~]|[-~](\w)(?![^|\n])")


def unmark(marked: str) -> str:
    return marked.translate(_UNMARK)


def parse(marked: str) -> tuple[str, list[int]]:
    """The word and its labels; label `i` is of the gap before letter `i`, the last of the end.

    >>> parse("al-ma")
    ('alma', [0, 0, 1, 0, 0])
    """
    labels = [NONE]
    for char in marked:
        if char in _LABEL_OF:
            labels[-1] = _LABEL_OF[char]
        else:
            labels.append(NONE)
    return unmark(marked), labels


def mark(word: str, labels: Sequence[int]) -> str:
    """The inverse of `parse`."""
    return "".join([SIGNS[label] + char for label, char in zip(labels, word, strict=False)])


def without_lone_letters(marked: str) -> str:
    """Drop the breaks that cut one letter off a word or a compound's part; takes lines too.

    >>> without_lone_letters("rá-di-ó|a-dó")
    'rá-dió|adó'
    """
    return _LONE_LETTER.sub(r"\1\2", marked)
