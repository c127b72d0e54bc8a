"""Patterns lined up under a word, as in The TeXbook's appendix H."""

import unicodedata
from collections.abc import Mapping


def lined_up(text: str, start: int, stop: int, digits: Mapping[int, str]) -> str:
    """Signs `start` to `stop` of ``.text.`` in their columns, with marks in the gaps between.

    >>> lined_up("alma", 0, 6, {}), lined_up("alma", 2, 4, {2: "1"})
    (' . a l m a . ', '     l1m     ')
    """
    cells = []
    for index, sign in enumerate(f".{text}."):
        # A mark that has no width of its own is set on a space; a wide sign takes two columns.
        shown = f" {sign}" if unicodedata.category(sign) in ("Mn", "Me") else sign
        blank = "  " if unicodedata.east_asian_width(sign) in "WF" else " "
        cells += [digits.get(index - 1, " "), shown if start <= index < stop else blank]
    return "".join([*cells, digits.get(len(text) + 1, " ")])
