"""Putting soft hyphens into a stretch of prose."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import accumulate
from typing import Literal

from patgen_nn.core.breaks import Break
from patgen_nn.hyphenate.prose import PUNCTUATION, SOFT_HYPHEN, find_words, map_tokens
from patgen_nn.hyphenate.word_breaks import WordBreaker

# What becomes of a word with a spelling change, such as asz-szony-nak:
#   whole    no soft hyphen: with one, Writer's own hyphenation prints azs-szonynak
#   plain    asszony·nak
#   respelt  the same, and a `RESPELT` mark where a break only adds letters before the hyphen
Changes = Literal["whole", "plain", "respelt"]
# Unicode keeps these two characters for a program's own use. Between them stand the added letters.
RESPELT = re.compile("\ufdd0([^\ufdd1]*)\ufdd1")
GUARD = "="  # `find_words` sees no word in a token that holds it
_OWN_SIGNS = re.compile(f"[{SOFT_HYPHEN}\ufdd0\ufdd1]")
_MARK = re.compile(f"{SOFT_HYPHEN}|{RESPELT.pattern}")
_MOST_CACHED = 1 << 19
_WORTH_COMPILING = 8_000  # distinct words; the Python matcher takes as long as loading Numba
_WRITERS_MARGIN = 2


class Softener(dict[str, str]):
    """Maps a token to the same with soft hyphens, and works that out when it is first asked."""

    def __init__(self, breaker: WordBreaker, changes: Changes) -> None:
        self._breaker, self._changes = breaker, changes
        self.respells = changes == "respelt"
        # Writer makes the spelling changes that wider margins hide from us.
        left, right = (min(margin, _WRITERS_MARGIN) for margin in breaker.dictionary.margins)
        self._writer = None
        if changes == "whole" and (left, right) != breaker.dictionary.margins:
            narrow = replace(breaker.dictionary, margins=(left, right))
            self._writer = WordBreaker(narrow, breaker.limits)

    def prepare(self, texts: Iterable[str]) -> None:
        """Break the words of a long text all at once, which is quicker than one by one."""
        if len(self) > _MOST_CACHED:
            self.clear()
        tokens: set[str] = set()
        for text in texts:
            for start in range(0, len(text), 1 << 20):  # a cut token does no harm
                tokens.update(text[start : start + (1 << 20)].split())
        if len(tokens) < _WORTH_COMPILING:
            return
        stripped = {token.strip(PUNCTUATION) for token in tokens}
        words = [word for word in stripped if word.isalpha() and word not in self]
        if len(words) >= _WORTH_COMPILING:
            self._learn(words)

    def _learn(self, words: list[str]) -> None:
        from patgen_nn.core.break_table import PLAIN  # late: these load NumPy and Numba
        from patgen_nn.patterns.compiled import shown

        table = self._breaker.table(words)
        self.update(zip(words, shown(table, SOFT_HYPHEN).splitlines(), strict=True))
        widest = self._writer.table(words) if self._writer else table
        respelt = widest.count(widest.codes > PLAIN).nonzero()[0]
        for number, breaks in zip(respelt.tolist(), table.breaks(respelt), strict=True):
            self[words[number]] = self._marked(words[number], breaks)

    def soften(self, text: str) -> str:
        return map_tokens(text, self.__getitem__)

    def gaps(self, text: str) -> dict[int, str]:
        """Where marks go, with the letters that each break adds, which mostly are none."""
        # A word with soft hyphens of its own is left to them.
        parts = _MARK.split(self.soften(_OWN_SIGNS.sub(GUARD, text)))
        ends = accumulate(map(len, parts[::2]))
        return {end: added or "" for end, added in zip(ends, parts[1::2], strict=False)}

    def __missing__(self, token: str) -> str:
        if token.isalpha():
            softened = self._marked(token, self._breaker.word_breaks(token))
        elif (word := token.strip(PUNCTUATION)).isalpha() and "()" not in token:
            softened = token.replace(word, self[word])
        else:
            parts, end = [], 0
            for start, word in find_words(token):
                marked = self[word] if word.isalpha() else self._joined(word)
                parts += [token[end:start], marked]
                end = start + len(word)
            softened = "".join(parts) + token[end:]
        self[token] = softened
        return softened

    def _joined(self, word: str) -> str:
        """Writer takes asszony-levele for one word, even where our limits skip a part of it."""
        if self._changes == "whole" and any(s.respells for s in self._breaker.all_breaks(word)):
            return word
        return self._marked(word, self._breaker.word_breaks(word))

    def _marked(self, word: str, breaks: list[Break]) -> str:
        if self._writer and any(spot.respells for spot in self._writer.all_breaks(word)):
            return word
        softened, start = "", 0
        for at, cut_before, pre, post, cut_after in breaks:
            if not (pre or post or cut_before or cut_after):
                mark = SOFT_HYPHEN
            elif self._changes == "whole":
                return word
            elif self.respells and not (post or cut_before or cut_after):
                mark = f"\ufdd0{pre}\ufdd1"
            else:
                continue
            softened += word[start:at] + mark
            start = at
        return softened + word[start:]
