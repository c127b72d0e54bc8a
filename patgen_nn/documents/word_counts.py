"""Counting the words of running text, with those that a line's end has split made whole."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from patgen_nn.core.breaks import SpellingChange, undone_changes
from patgen_nn.core.errors import InputError
from patgen_nn.core.letters import fold, with_dotless_i
from patgen_nn.hyphenate.prose import find_words
from patgen_nn.language.settings import MAX_WORD_LENGTH

MAX_DISTINCT_WORDS = 8_000_000
_MOST_TOKENS = 1 << 19  # distinct ones that wait to be cut into words
_LONGEST_TOKEN = 2000
_SPLIT = "\ue000"  # in a token: here a line ended in a hyphen
_LINE_END = re.compile(
    r"""[-‐\xad¬] (?:
        \s{0,99} \f \s{0,99}                         # a new page, or a line break in markup
        | [ \t]{0,99} \n (?: \s{0,99} \d{1,4} [ \t]* \n \s{0,99} )? [ \t]{0,99}  # a page number
    ) (?=[^\W\d])""",
    re.VERBOSE,
)
_SAFE_CUT = re.compile(r".*[^\s\d\-‐\xad¬](?=\s)", re.DOTALL)
_INVISIBLE = str.maketrans("", "", "\xad\u200b\u2060\ufeff")
_PARTS = re.compile("[-‐‑–'’]")


class WordCounter:
    """Give `add` each document, then ask for `counts`: only all texts together settle a split."""

    def __init__(self, dotless_i: bool = False) -> None:
        self._fold = (lambda word: fold(with_dotless_i(word))) if dotless_i else fold
        self._words: Counter[str] = Counter()
        self._hyphenated: Counter[str] = Counter()  # part-part, as met inside a line
        self._splits: Counter[tuple[str, ...]] = Counter()

    def add(self, chunks: Iterable[str]) -> int:
        """Count one document. Returns how many words it had."""
        before, tokens = self._words.total() + self._splits.total(), Counter[str]()
        for text in _whole_tokens(chunks):
            text = text.replace("\r\n", "\n").replace("\r", "\n").replace(_SPLIT, " ")
            tokens.update(_LINE_END.sub(_SPLIT, text).split())
            if len(tokens) > _MOST_TOKENS:
                self._cut(tokens)
        self._cut(tokens)
        return self._words.total() + self._splits.total() - before

    def _cut(self, tokens: Counter[str]) -> None:
        for token, count in tokens.items():
            if token.isalpha():
                self._words[self._fold(token)] += count
            elif len(token) <= _LONGEST_TOKEN:
                bare = token.translate(_INVISIBLE)
                for start, word in find_words(bare.replace(_SPLIT, "-")):
                    self._add_word(bare[start : start + len(word)], count)
        tokens.clear()
        if len(self._words) + len(self._hyphenated) + len(self._splits) > MAX_DISTINCT_WORDS:
            raise InputError(f"more than the limit of {MAX_DISTINCT_WORDS:,} different words")

    def _add_word(self, word: str, count: int) -> None:
        parts = _PARTS.split(word)
        if len(parts) > 1:
            self._hyphenated[self._fold(word)] += count
        for part in parts:
            if _SPLIT in part:
                self._splits[tuple(part.split(_SPLIT))] += count
            else:
                self._words[self._fold(part)] += count

    @property
    def splits(self) -> int:
        return self._splits.total()

    def counts(self, changes: Sequence[SpellingChange], known: Mapping[str, float]) -> Counter[str]:
        """All words, folded. The texts and `known` words decide what each split stood for."""
        counts = Counter(self._words)
        for halves, count in self._splits.items():
            for word in self._rejoined(halves, changes, known):
                counts[word] += count
        return Counter({word: n for word, n in counts.items() if len(word) <= MAX_WORD_LENGTH})

    def _rejoined(
        self, halves: tuple[str, ...], changes: Sequence[SpellingChange], known: Mapping[str, float]
    ) -> list[str]:
        parts = [self._fold(half) for half in halves]
        word = parts[0]
        for tail in parts[1:]:
            readings = [*map("".join, undone_changes(word, tail, changes)), word + tail]
            # The first wins a tie: the change in asz-szony, but the compound in kulcs-csomó.
            if known.get(word) and known.get(tail):
                readings.reverse()
            word = max(readings, key=lambda one: (self._words[one], known.get(one, -1)))
        new_name = halves[-1][0].isupper() and not halves[0].isupper()  # Kelet-Európa
        acronym = halves[0].isupper() and len(halves[0]) > 1 and halves[-1].islower()  # MÁV-val
        has_hyphen = self._hyphenated["-".join(parts)] > self._words[word]
        return parts if has_hyphen or ((new_name or acronym) and not self._words[word]) else [word]


def _whole_tokens(chunks: Iterable[str]) -> Iterator[str]:
    """The same text, cut only where no word and no split is cut."""
    rest = ""
    for chunk in chunks:
        text = rest + chunk
        cut = _SAFE_CUT.match(text, max(len(text) - 2 * _LONGEST_TOKEN, 0))
        at = cut.end() if cut else max(len(text) - 2 * _LONGEST_TOKEN, 0)
        rest = text[at:]
        yield text[:at]
    yield rest
