"""Turns the rows of a hyphenated list, in any notation, into marked words."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from patgen_nn.core.breaks import Break
from patgen_nn.core.errors import InputError, Place
from patgen_nn.core.letters import is_letter
from patgen_nn.core.marks import MARKS, unmark
from patgen_nn.language.settings import MAX_ALPHABET, MAX_WORD_LENGTH, Language
from patgen_nn.lists.respelling import align, in_language, touches_the_break, without_braces
from patgen_nn.lists.rows import MISSPELT, TOO_LONG, Row, Skipped
from patgen_nn.lists.trennmuster import OWN_MARKS, with_our_marks
from patgen_nn.patterns.apostrophes import APOSTROPHES

MAX_WEIGHT = 100_000_000
TOO_MANY_LETTERS = f"more than the limit of {MAX_ALPHABET} different letters"
_OTHER_BREAKS = "=·‧•\xad"
_REAL_HYPHEN = "‐"
_RANKED_MARK = re.compile(r"[<>]|=[-=.]|-[=.]|=\w·|·\w=")  # Trennmuster's, as in ur<in-stinkt
_STRAY_SIGN = re.compile(f"^[{re.escape(MARKS)}]|[{re.escape(MARKS)}]([{re.escape(MARKS)}]|$)")


class Entry(NamedTuple):
    line: int
    marked: str
    weight: int
    kind: str
    respelt: list[Break]  # one for each ``^``, unless the language is known
    is_guess: bool = False  # its changes are just the differences between two columns


class _Unusable(Exception):
    """This line is skipped; the rest of the list is still good."""


def _break_sign(text: str) -> str:
    counts = {sign: text.count(sign) for sign in _OTHER_BREAKS}
    counts["·"] -= text.count("l·l")
    if any(mark in text for mark in ("<", ">", "==")):  # beside these, = is a seam
        counts["="] *= 20 * len(OWN_MARKS.findall(text)) < counts["="]
    sign = max(counts, key=counts.__getitem__)
    return sign if counts[sign] > text.count("-") * (10 if sign == "=" else 1) else "-"


class Notation:
    """What one list's signs mean: ``-`` is a break, unless most lines use one such as ``=``."""

    def __init__(
        self, text: str, language: Language | None, sign: str = "", apostrophe: str = ""
    ) -> None:
        """`sign` is the break, if the format says so; else the list's `text` tells.

        With an `apostrophe`, a word may hold any form of one, which is read as this.
        """
        self._language, self._paired = language, bool(sign)
        self._letters = set((language.alphabet if language else "·") + apostrophe)
        self._sign = sign = sign or _break_sign(text)
        hyphen_breaks = sign == "-"
        table = dict.fromkeys(_OTHER_BREAKS, "-")
        table |= {"=": "|", _REAL_HYPHEN: "-"} if hyphen_breaks else {"-": _REAL_HYPHEN}
        table |= dict.fromkeys(APOSTROPHES if apostrophe else "", apostrophe)
        self._table = str.maketrans(table)
        self._keeps_dot = "·" in self._letters and (language is not None or sign != "·")

    def with_hyphens(self, text: str) -> str:
        """A list that has no ``-`` with that for its sign, unless the sign may be a letter."""
        return text if self._keeps_dot and self._sign == "·" else text.replace(self._sign, "-")

    def entries(self, rows: Iterable[Row], path: Place, skipped: list[Skipped]) -> Iterator[Entry]:
        for row in rows:
            try:
                yield self._entry(row)
            except _Unusable as cause:
                skipped.append(Skipped(row.line, " ".join(row.cells), str(cause)))
            except InputError as error:
                raise InputError(error.cause, path, row.line) from error

    def _entry(self, row: Row) -> Entry:
        weight = 1 if row.number is None else row.number
        if weight > MAX_WEIGHT:
            raise InputError(f"the weight {weight:,} is above the limit of {MAX_WEIGHT:,}")
        if len(row.cells[0]) > 4 * MAX_WORD_LENGTH:
            raise _Unusable(TOO_LONG)
        first, *rest = row.cells
        (marked, respelt), is_guess = self._marked(first), False
        if rest and marked == unmark(marked):
            self._check(marked)
            if pair := self._pair(marked, rest[0]):
                (marked, respelt), is_guess, rest = pair, "{" not in rest[0], rest[1:]
        self._check(marked)
        kind, is_guess = "".join(rest[:1]), is_guess and bool(respelt)
        return Entry(row.line, self._resolved(marked, respelt), weight, kind, respelt, is_guess)

    def _marked(self, cell: str) -> tuple[str, list[Break]]:
        if self._sign == "-" and _RANKED_MARK.search(cell):
            cell = with_our_marks(cell)
        if self._keeps_dot and "l·l" in cell:
            cell = "l·l".join(part.translate(self._table) for part in cell.split("l·l"))
        else:
            cell = cell.translate(self._table)
        if "{" not in cell:
            return cell, []
        word, broken = without_braces(cell.replace(_REAL_HYPHEN, "-"), self._language)
        aligned = align(word, broken)
        if aligned is None:
            raise InputError(f"cannot read the change in {cell!r}; write it as zu{{ck/k-k}}er")
        return aligned

    def _pair(self, word: str, cell: str) -> tuple[str, list[Break]] | None:
        """A second column that spells the first with its breaks."""
        marked, respelt = self._marked(cell[: 4 * MAX_WORD_LENGTH])
        if unmark(marked) == word:
            return marked, respelt
        alike = marked[:1] == word[:1] and marked[-1:] == word[-1:]
        aligned = align(word, marked) if alike else None
        if aligned and not all(touches_the_break(word, spot) for spot in aligned[1]):
            aligned = None
        if aligned is None and (self._paired or (alike and marked != unmark(marked))):
            raise _Unusable(MISSPELT)
        return aligned

    def _check(self, marked: str) -> None:
        word = unmark(marked)
        if len(word) > MAX_WORD_LENGTH:
            raise _Unusable(TOO_LONG)
        if not self._letters.issuperset(word):
            for char in word:
                if char not in self._letters:
                    if not is_letter(char):
                        raise _Unusable(f"{char!r} is not a letter")
                    if self._language:
                        raise _Unusable(f"{char!r} is not in the {self._language.name} alphabet")
                    self._letters.add(char)
            if len(self._letters) > MAX_ALPHABET + 2:  # the dot and apostrophe may be unused
                raise InputError(TOO_MANY_LETTERS)
        if not word.strip(APOSTROPHES) or _STRAY_SIGN.search(marked):
            raise _Unusable("a break must stand between two letters")

    def _resolved(self, marked: str, respelt: list[Break]) -> str:
        if "^" not in marked:
            return marked
        if self._language is None:
            if marked.count("^") > len(respelt):
                raise InputError("^ needs the language's changes; give --lang, or write {ck/k-k}")
            return marked
        known = in_language(marked, respelt, self._language)
        if known is None:
            raise _Unusable(f"not one of the spelling changes of {self._language.name}")
        return known
