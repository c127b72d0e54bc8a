"""Using a dictionary on words, running text and HTML. Nothing here loads what built it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path

from patgen_nn.core.breaks import Break, pieces
from patgen_nn.core.letters import written_breaks
from patgen_nn.hyphenate.prose import PUNCTUATION, find_words, map_tokens
from patgen_nn.language.settings import MAX_WORD_LENGTH
from patgen_nn.patterns.dictionary import MANY_WORDS, SEPARATORS, Dictionary
from patgen_nn.pipeline.languages import Choice

SOFT_HYPHEN = "\N{SOFT HYPHEN}"
_MARKS = SEPARATORS + "‐‑"  # the layout engine breaks at these itself
_CACHED_TOKENS = 1 << 17
_LANGUAGE_IN_NAME = re.compile(r"hyph[-_]([a-z]{2,3})[-_.]")


class Hyphenator:
    """Hyphenates with a bundled language's dictionary, any ``.dic`` file, or TeX patterns.

    `left` and `right` widen the file's margins. A word of more than 200 letters is left whole.
    `corrections` are a project's files, which are applied in memory. Those far from the words of
    `only` are left out, for a quicker start.
    """

    def __init__(
        self,
        lang: str = "hu",
        dic: Path | str | None = None,
        left: int = 0,
        right: int = 0,
        corrections: Path | str | Sequence[Path | str] = (),
        only: Iterable[str] | None = None,
    ) -> None:
        files = [corrections] if isinstance(corrections, Path | str) else corrections
        chosen = Choice.of(lang, None if dic is None else Path(dic), list(map(Path, files)))
        # `path` is the file of one level, which is safe to hand to Pyphen.
        self.__setstate__((chosen.files[0], chosen.dictionary(left, right, words=only)))

    def __getstate__(self) -> tuple[Path, Dictionary]:
        """A pickle holds the patterns, so it works where the file is missing or has changed."""
        return self.path, self.dictionary

    def __setstate__(self, state: tuple[Path, Dictionary]) -> None:
        self.path, self.dictionary = state
        self._softened = lru_cache(_CACHED_TOKENS)(self._soften)

    def breaks(self, word: str) -> list[Break]:
        """Where a word may break, in any case and with any punctuation around it."""
        if word.isalpha():
            return self._word_breaks(word)
        return [
            spot._replace(at=start + spot.at)
            for start, letters in find_words(word)
            for spot in self._word_breaks(letters)
        ]

    def pieces(self, word: str) -> list[str]:
        """The word cut at every break and spelt as broken: ``['asz', 'szony']``."""
        return pieces(word, self.breaks(word))

    def word(self, word: str, hyphen: str = "-") -> str:
        """The word with every break shown: ``asz-szony``."""
        return hyphen.join(self.pieces(word))

    def words(self, words: Sequence[str], hyphen: str = "-") -> list[str]:
        """`word` for each. A long list takes a compiled matcher, which is many times as fast."""
        if "\n" in "".join([hyphen, *words]):
            return [self.word(word, hyphen) for word in words]
        return [line for text in self.lines(words, hyphen) for line in text.split("\n")[:-1]]

    def lines(self, words: Iterable[str], hyphen: str = "-") -> Iterator[str]:
        """The same as text with a word a line, in parts that can be written out as they come."""
        waiting, compiled = iter(words), None
        while batch := list(islice(waiting, MANY_WORDS)):
            if compiled is None and len(batch) < MANY_WORDS:
                yield "".join([f"{self.word(word, hyphen)}\n" for word in batch])
                return
            from patgen_nn.patterns.compiled import CompiledDictionary, shown  # late: loads Numba

            compiled = compiled or CompiledDictionary(self.dictionary)
            yield shown(compiled.table(batch, self.breaks), hyphen)

    def text(self, text: str) -> str:
        """Insert soft hyphens, except where the spelling would change and in URLs and code."""
        return map_tokens(text, self._softened)

    def html(self, page: str) -> str:
        """As `text`, for the readable text of a page or fragment. All else stays as it is."""
        from patgen_nn.hyphenate.soft_html import soften_html  # late, for a quick start

        named = _LANGUAGE_IN_NAME.match(self.path.name)
        return soften_html(page, self.text, named and named[1])

    def _word_breaks(self, word: str) -> list[Break]:
        if len(word) > MAX_WORD_LENGTH:
            return []
        found = written_breaks(word, self.dictionary.breaks)
        if word.isalpha():
            return found
        return [s for s in found if word[s.at - 1] not in _MARKS and word[s.at] not in _MARKS]

    def _soften(self, token: str) -> str:
        if token.isalpha():
            if token.islower() or token.istitle():
                return self._soften_word(token)
        elif (word := token.strip(PUNCTUATION)).isalpha() and "()" not in token:
            return token.replace(word, self._softened(word))
        parts, end = [], 0
        for start, word in find_words(token):
            parts += [token[end:start], self._soften_word(word)]
            end = start + len(word)
        return "".join(parts) + token[end:]

    def _soften_word(self, word: str) -> str:
        softened, start = "", 0
        for at, cut_before, pre, post, cut_after in self._word_breaks(word):
            if not (pre or post or cut_before or cut_after):
                softened += word[start:at] + SOFT_HYPHEN
                start = at
        return softened + word[start:]
