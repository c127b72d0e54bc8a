"""What counts as a letter, and words as people write them: capitals, loose accents, ligatures."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache

from patgen_nn.core.breaks import Break

_VOWELS = "aeiouyæøœıəɛɔ" + "аеиоуыэюяєіәөүұ" + "αεηιουω"  # without their accents
_JOINERS = "\u200c\u200d"  # parts of a word's spelling in Persian and the Indic scripts
_CAPITAL_I = re.compile("I(?!\u0307)")  # with that dot above, it is İ
_SPELT_OUT = str.maketrans(
    {ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄﬅﬆĳ"}
    | {"Ĳ": "ij", "İ": "i", "‐": "-", "‑": "-"}
)


def fold(word: str) -> str:
    """The spelling that patterns match.

    >>> fold("Ko\\u030bﬁnom")
    'kőfinom'
    """
    return unicodedata.normalize("NFC", word).translate(_SPELT_OUT).lower()


def with_dotless_i(text: str) -> str:
    """Before `fold`, for a language in which I is the capital of ı. A letter stays one letter.

    >>> fold(with_dotless_i("IŞIK İzmir"))
    'ışık izmir'
    """
    return _CAPITAL_I.sub("ı", text)


def written_breaks(word: str, breaks_of: Callable[[str], list[Break]]) -> list[Break]:
    """Break the folded word, and give the breaks in the letters and the case of `word`."""
    if word.isalpha() and unicodedata.is_normalized("NFKC", word) and "İ" not in word:
        lower = word.lower()
        found = breaks_of(lower)
        if lower == word:
            return found
    else:
        found = _mapped_breaks(word, breaks_of)
    return [_in_case(word, spot) if spot.pre or spot.post else spot for spot in found]


def _mapped_breaks(word: str, breaks_of: Callable[[str], list[Break]]) -> list[Break]:
    starts = [i for i, char in enumerate(word) if not (i and unicodedata.combining(char))]
    folded, index = "", {}  # a gap inside a ligature or before an accent has no index
    for start, end in zip(starts, [*starts[1:], len(word)], strict=False):
        index[len(folded)] = start
        folded += fold(word[start:end])
    index[len(folded)] = len(word)
    found = []
    for spot in breaks_of(folded):
        gaps = spot.at - spot.cut_before, spot.at, spot.at + spot.cut_after
        if all(gap in index for gap in gaps):
            first, at, last = (index[gap] for gap in gaps)
            found.append(Break(at, at - first, spot.pre, spot.post, last - at))
    return found


def _in_case(word: str, spot: Break) -> Break:
    """Added letters are capitals between capitals: ASZ-SZONY, but Asz-szony."""
    if word[max(spot.at - 2, 0) : spot.at + 2].isupper():
        return spot._replace(pre=spot.pre.upper(), post=spot.post.upper())
    return spot


@cache
def is_letter(char: str) -> bool:
    return unicodedata.category(char)[0] in "LM" or char in _JOINERS


def lower_case(text: str) -> str:
    """Lower case that keeps one character for each letter, as the engines need."""
    return text.replace("İ", "i").lower()


def without_accents(word: str) -> str:
    """One letter for each: ``gyalogút`` gives ``gyalogut``."""
    return word if word.isascii() else "".join(map(_bare, word))


@cache
def _bare(letter: str) -> str:
    return unicodedata.normalize("NFD", letter)[0]


def vowels_among(letters: str) -> str:
    """A guess for a language without settings, in the Latin, Cyrillic and Greek scripts."""
    return "".join(x for x in letters if _bare(x) in _VOWELS and x not in "йў")
