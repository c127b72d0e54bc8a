"""Which words are forms of a given one, judged from a plain list of the language's words."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import takewhile
from os.path import commonprefix
from typing import NamedTuple

from patgen_nn.language.settings import Language

_SHORTEST_STEM = 4
_TELLING_STEM = 8  # letters; whatever begins with so long a word is made from it
_ENDINGS_TRIED = 200
_RAREST_ENDING = 1e-4  # as a share of the known words
_FEWEST_USES = 3


class Form(NamedTuple):
    word: str
    last_gap: int  # up to this gap it breaks as the base word does
    reach: int  # a pattern needs so many signs of ``.word.`` to miss every unrelated known word


class Families:
    """Learns endings from the list: ``-ban`` is one, since many words add it to another word."""

    def __init__(self, language: Language, known: Iterable[str]) -> None:
        self._language = language
        words = dict.fromkeys(known)
        self._sorted = sorted(words)
        uses = Counter(
            word[cut:]
            for word in self._sorted
            for cut in range(_SHORTEST_STEM + 1, len(word))
            if word[:cut] in words
        )
        least = max(_RAREST_ENDING * len(words), _FEWEST_USES)
        common = [ending for ending, count in uses.most_common() if count >= least]
        self._endings, self._tried = {"", *common}, common[:_ENDINGS_TRIED]

    def forms(self, word: str) -> Iterator[Form]:
        """The word itself, its known forms, and those that the commonest endings would give."""
        # With no endings known, nothing tells a short word's forms from other words.
        if len(word) < (_SHORTEST_STEM if self._tried else _TELLING_STEM):
            return
        for stem in self.stems(word):
            rests = [known[len(stem) :] for known in self._beginning_with(stem)]
            strangers = {r for r in rests if len(stem) < _TELLING_STEM and r not in self._endings}
            taken = {f"{rest}."[:end] for rest in strangers for end in range(len(rest) + 2)}
            last_gap = self._last_gap(word, stem)
            for rest in dict.fromkeys([""] * (stem == word) + rests + self._tried):
                if rest not in strangers:
                    own = next(n for n in range(len(rest) + 2) if f"{rest}."[:n] not in taken)
                    yield Form(stem + rest, last_gap, 1 + len(stem) + own)

    def stems(self, word: str) -> list[str]:
        """The word, and its spellings before an ending: alma, almá."""
        rules = self._language.morphology
        swaps = rules.stem_endings | rules.verb_endings if rules else {}
        others = (word.removesuffix(old) + new for old, new in swaps.items() if word.endswith(old))
        return [word, *(stem for stem in others if len(stem) >= _SHORTEST_STEM)]

    def _beginning_with(self, stem: str) -> Iterator[str]:
        first = bisect_left(self._sorted, stem)
        later = map(self._sorted.__getitem__, range(first, len(self._sorted)))
        return takewhile(lambda word: word.startswith(stem), later)

    def _last_gap(self, word: str, stem: str) -> int:
        """The gap before the stem's last vowel: an ending may take the consonants after it."""
        vowels = [at for at, letter in enumerate(stem) if letter in self._language.vowels]
        last = max(vowels, default=0) if self._language.vowels else len(stem) - 2
        return min(last, len(commonprefix([word, stem])))
