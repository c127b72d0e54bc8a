"""Running text: which parts of it are words."""

import re
import unicodedata
from collections.abc import Callable, Iterator

SOFT_HYPHEN = "\N{SOFT HYPHEN}"
PUNCTUATION = ".,;:!?\"'()[]«»„“”‘’…*\r"  # what commonly stands around a word
_WORD = re.compile(r"a++(?:[-‐‑–'’·\xad]a++)*+")
# Addresses, paths and identifiers, which a reader may copy.
_NOT_PROSE = re.compile(
    r"://|\w@\w|\w\.\w\w|[^\W_]_++[^\W_]|[\\=]|^\W{0,3}(?<!\w)[/@#$]\w|\w\(\)|[a-z]{3}[A-Z][a-z]"
    r"|\w\*++\w"  # emphasis inside a word, whose halves are no words: **A**lma
)
TEMPLATE_FIELD = r"\{[{%][^{}]*+\}\}?"
# Code in backticks, tags, character references and a template's fields.
_CODE = re.compile(rf"(`[^`\n]++`|</?[A-Za-z][^<>]*+>|&[\w.-]++;|{TEMPLATE_FIELD})")
_TOKEN = re.compile(r"\S+")


class _LettersAsA(dict[int, str]):
    """For `str.translate`. `re` has no class of letters and marks, and `regex` loads slowly."""

    def __missing__(self, code: int) -> str:
        self[code] = "a" if unicodedata.category(chr(code))[0] in "LM" else chr(code)
        return self[code]


_LETTERS_AS_A = _LettersAsA()


def find_words(text: str) -> Iterator[tuple[int, str]]:
    """The start and letters of each word in a short text.

    There is none in an address or an identifier, and a word with soft hyphens is left to them.

    >>> list(find_words("(MÁV-val) anna@example.org"))
    [(1, 'MÁV-val')]
    """
    for token in _TOKEN.finditer(text):
        if not _NOT_PROSE.search(token[0]):
            for found in _WORD.finditer(token[0].translate(_LETTERS_AS_A)):
                if "\xad" not in found[0]:
                    yield token.start() + found.start(), token[0][found.start() : found.end()]


def map_tokens(text: str, change: Callable[[str], str]) -> str:
    """Apply `change` between spaces and line feeds, outside backticks, tags and template fields."""
    parts = _CODE.split(text)
    for index in range(0, len(parts), 2):
        lines = parts[index].split("\n")
        parts[index] = "\n".join([" ".join(map(change, line.split(" "))) for line in lines])
    return "".join(parts)
