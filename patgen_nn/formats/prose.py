"""Running text: which parts of it are words."""

import re
from collections.abc import Callable, Iterator

import regex

_WORD = regex.compile(r"[\p{L}\p{M}]++(?:[-‐‑–'’·\xad][\p{L}\p{M}]++)*+")
# Addresses, paths and identifiers, which a reader may copy.
_NOT_PROSE = re.compile(
    r"://|\w@\w|\w\.\w\w|[^\W_]_++[^\W_]|[\\=]|^\W{0,3}(?<!\w)[/@#$]\w|\w\(\)|[a-z]{3}[A-Z][a-z]"
)
# Markdown's code, tags, character references and a template's fields.
_CODE = re.compile(
    r"(```.*?```|`[^`\n]++`|</?[A-Za-z][^<>]*+>|&[A-Za-z]++;|\{[{%][^{}]*+\}\}?)", re.DOTALL
)
_SPACE = re.compile(r"(\s+)")


def find_words(token: str) -> Iterator[tuple[int, str]]:
    """The start and letters of each word in a run of text without spaces.

    There is none in an address or an identifier, and a word with soft hyphens is left to them.

    >>> list(find_words("(MÁV-val)")), list(find_words("anna@example.org"))
    ([(1, 'MÁV-val')], [])
    """
    if not _NOT_PROSE.search(token):
        for found in _WORD.finditer(token):
            if "\xad" not in found[0]:
                yield found.start(), found[0]


def map_tokens(text: str, change: Callable[[str], str]) -> str:
    """Apply `change` to each run without spaces, outside backticks, tags and template fields."""
    parts = _CODE.split(text)
    for index in range(0, len(parts), 2):
        tokens = _SPACE.split(parts[index])
        tokens[::2] = map(change, tokens[::2])
        parts[index] = "".join(tokens)
    return "".join(parts)
