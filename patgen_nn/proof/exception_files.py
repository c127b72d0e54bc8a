"""A book's words with our breaks, in the forms in which programs take exceptions."""

import codecs
import re
from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from patgen_nn.core.breaks import Break, hyphenated
from patgen_nn.core.files import as_lines
from patgen_nn.core.letters import written_breaks
from patgen_nn.language.edition import Edition
from patgen_nn.language.settings import Language

Entries = Mapping[str, list[Break]]  # by folded word
Spellings = Mapping[str, Collection[str]]  # how the book writes each
_TEX_LETTERS = 63  # TeX hyphenates no longer word
# The letters that are one character in LaTeX's T1 encoding. Any other is an error in \hyphenation.
_T1 = frozenset("abcdefghijklmnopqrstuvwxyzßàáâãäåæçèéêëìíîïðñòóôõöøùúûüýþÿ")
_T1 |= frozenset("ăąćčďđęěğıĺľłńňŋőœŕřśşšţťůűźżž")
_TEX = r"""% Hyphenation exceptions, written by patgen-nn.
% \input this file in the preamble, after babel and \usepackage[T1]{fontenc}.
\begingroup
\ifcsname l@NAME\endcsname \language=\csname l@NAME\endcsname \fi
\ifdefined\Umathchar \else \fontencoding{T1}\selectfont \fi"""


def _tex(entries: Entries, spellings: Spellings, language: Language) -> bytes:
    words = [hyphenated(word, breaks) for word, breaks in entries.items()]
    in_t1 = [word for word in words if _T1.issuperset(word.replace("-", ""))]
    lines = [_TEX.replace("NAME", re.sub("[^a-z]", "", language.name.lower()))]
    lines += [r"\hyphenation{", *in_t1, "}"]
    if others := sorted(set(words) - set(in_t1)):
        lines += [r"\ifdefined\Umathchar % pdfTeX lacks these words' letters", r"\hyphenation{"]
        lines += [*others, r"}\fi"]
    return as_lines([*lines, r"\endgroup"])


def _libreoffice(entries: Entries, spellings: Spellings, language: Language) -> bytes:
    """``kó=dos=árok`` has breaks, ``as[z]szony`` adds a letter, and ``strand=`` has no break."""

    def entry(word: str, breaks: list[Break]) -> str:
        text, start = "", 0
        for spot in breaks:
            sign = f"[{spot.cut_before or ''}{spot.pre}]" if spot.respells else "="
            text, start = text + word[start : spot.at] + sign, spot.at
        return text + word[start:] + "=" * (not breaks)

    head = ["OOoUserDict1", f"lang: {Edition.of(language).locale}", "type: positive", "---"]
    return as_lines([*head, *(entry(*pair) for pair in _as_written(entries, spellings))])


def _indesign(entries: Entries, spellings: Spellings, language: Language) -> bytes:
    """``kó~dos~árok`` has breaks, and ``~strand`` has none."""
    pairs = _as_written(entries, spellings)
    lines = ("~" * (not breaks) + hyphenated(word, breaks, "~") for word, breaks in pairs)
    # With no byte order mark, a text file may be read in the system's 8-bit encoding.
    return codecs.BOM_UTF8 + as_lines(lines).replace(b"\n", b"\r\n")


def _as_written(entries: Entries, spellings: Spellings) -> list[tuple[str, list[Break]]]:
    """These programs tell capitals from small letters."""
    return [
        (written, written_breaks(written, entries.__getitem__))
        for word in entries
        for written in sorted(spellings[word], reverse=True)
    ]


class Target(NamedTuple):
    render: Callable[[Entries, Spellings, Language], bytes]
    can_make: Callable[[Break], bool]
    most: int | None  # words
    longest: int | None  # letters


def _is_plain(spot: Break) -> bool:
    return not spot.respells


TARGETS = {
    # pdfTeX has room for 8,191 exceptions, of which a format with every language takes 1,141.
    "tex": Target(_tex, _is_plain, 6000, _TEX_LETTERS),
    # Only the letters before the hyphen can change. A word takes up to three of 30,000 entries.
    "libreoffice": Target(_libreoffice, lambda s: not (s.post or s.cut_after), 10_000, None),
    "indesign": Target(_indesign, _is_plain, None, None),
}
