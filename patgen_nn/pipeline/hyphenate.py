"""Using a dictionary on words, running text and HTML. Nothing here loads what built it."""

from functools import lru_cache
from pathlib import Path

from patgen_nn.core.breaks import Break, pieces
from patgen_nn.core.dictionary import SEPARATORS
from patgen_nn.core.language import MAX_WORD_LENGTH
from patgen_nn.core.written import written_breaks
from patgen_nn.formats.dic import read_dic
from patgen_nn.pipeline.languages import released_dictionary

SOFT_HYPHEN = "\N{SOFT HYPHEN}"
_CACHED_TOKENS = 1 << 17


class Hyphenator:
    """Hyphenates with a bundled language's dictionary, or with any ``.dic`` file.

    `left` and `right` widen the file's margins. A word of more than 200 letters is left whole.
    """

    def __init__(
        self, lang: str = "hu", dic: Path | str | None = None, left: int = 0, right: int = 0
    ) -> None:
        path = released_dictionary(lang) if dic is None else Path(dic)
        self.dictionary = read_dic(path, left, right)
        self._softened = lru_cache(_CACHED_TOKENS)(self._soften)

    def breaks(self, word: str) -> list[Break]:
        """Where a word may break, in any case and with any punctuation around it."""
        if word.isalpha():
            return self._letter_breaks(word)
        from patgen_nn.formats.prose import find_words  # late: a bare word needs no regex module

        return [
            spot._replace(at=start + spot.at)
            for start, letters in find_words(word)
            for spot in self._letter_breaks(letters)
            if letters[spot.at - 1] not in SEPARATORS and letters[spot.at] not in SEPARATORS
        ]

    def pieces(self, word: str) -> list[str]:
        """The word cut at every break and spelt as broken: ``['asz', 'szony']``."""
        return pieces(word, self.breaks(word))

    def word(self, word: str, hyphen: str = "-") -> str:
        """The word with every break shown: ``asz-szony``."""
        return hyphen.join(self.pieces(word))

    def text(self, text: str) -> str:
        """Insert soft hyphens, except where the spelling would change and in URLs and code."""
        from patgen_nn.formats.prose import map_tokens

        return map_tokens(text, self._softened)

    def _letter_breaks(self, word: str) -> list[Break]:
        return written_breaks(word, self.dictionary.breaks) if len(word) <= MAX_WORD_LENGTH else []

    def _soften(self, token: str) -> str:
        return SOFT_HYPHEN.join(pieces(token, [s for s in self.breaks(token) if not s.respells]))
