"""A dictionary's breaks in words as people write them, less those that a typesetter would skip."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from patgen_nn.core.breaks import Break
from patgen_nn.core.letters import vowels_among, with_dotless_i, written_breaks
from patgen_nn.hyphenate.prose import find_words
from patgen_nn.language.settings import MAX_WORD_LENGTH
from patgen_nn.patterns.apostrophes import HYPHENS
from patgen_nn.patterns.dictionary import SEPARATORS, Dictionary

if TYPE_CHECKING:
    from patgen_nn.core.break_table import BreakTable
    from patgen_nn.patterns.compiled import CompiledDictionary

_ELISION = re.compile(r"['’](\w+)$")


class Limits(NamedTuple):
    """Which words stay whole. Each part of a word with a written hyphen counts by itself."""

    min_length: int = 0
    skip_capitalised: bool = False
    skip_acronyms: bool = False

    def allow(self, part: str) -> bool:
        if len(part) < self.min_length:
            return False
        if part.islower():
            return True
        if self.skip_capitalised and part[:1].isupper():
            return False
        return part.istitle() or not (
            (self.skip_acronyms and part[:2].isupper())
            # A capital after a small letter marks a seam that patterns cannot see: OpenAI.
            or any(part[at - 1].islower() and part[at].isupper() for at in range(1, len(part)))
        )


class WordBreaker:
    def __init__(self, dictionary: Dictionary, limits: Limits) -> None:
        self.dictionary, self.limits = dictionary, limits
        # The layout engine breaks at these signs itself. An apostrophe may be a letter: в'я.
        is_letter = "'" not in dictionary.no_hyphen and "'" in dictionary.patterns.text
        self._part = re.compile(f"[^{HYPHENS if is_letter else SEPARATORS}‐‑]+")
        # Where ı is a common letter, I is its capital.
        text = dictionary.patterns.text
        self._dotless = "ı" in text and text.count("ı") * 10 > text.count("i")

    def breaks(self, token: str) -> list[Break]:
        """For a word with any punctuation around it."""
        if token.isalpha():
            return self.word_breaks(token)
        return [
            spot._replace(at=start + spot.at)
            for start, letters in find_words(token)
            for spot in self.word_breaks(letters)
        ]

    def word_breaks(self, word: str) -> list[Break]:
        found = self.all_breaks(word)
        if word.isalpha():
            return found if self.limits.allow(word) else []
        gaps: set[int] = set()
        for part in self._part.finditer(word):
            if self.limits.allow(part[0]):
                # The engines take "haven" in haven't for a word, so its last break is not safe.
                elision = _ELISION.match(word, part.end())
                unsafe = 2 if elision and not vowels_among(elision[1].lower()) else 0
                gaps.update(range(part.start() + 1, part.end() - unsafe))
        return [spot for spot in found if spot.at in gaps]

    def all_breaks(self, word: str) -> list[Break]:
        """Whatever the limits."""
        if len(word) > MAX_WORD_LENGTH:
            return []
        found = with_dotless_i(word) if self._dotless else word
        return written_breaks(found, self.dictionary.breaks)

    @cached_property
    def _compiled(self) -> "CompiledDictionary":
        from patgen_nn.patterns.compiled import CompiledDictionary  # late: loads Numba

        return CompiledDictionary(self.dictionary)

    def table(self, words: Sequence[str]) -> "BreakTable":
        """`breaks` for many words, by the compiled matcher."""
        table = self._compiled.table(words, self.breaks)
        if self.limits == Limits() and table.lines.islower():
            return table
        allow = self.limits.allow
        special = [
            number
            for number, word in enumerate(words)
            if not allow(word) or (self._dotless and "I" in word)
        ]
        for number in special:
            table.codes[table.starts[number] : table.starts[number + 1]] = 0
        return table.put((number, self.breaks(words[number])) for number in special)
