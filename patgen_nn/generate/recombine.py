"""New words for a language of which nothing is known but its words."""

import numpy as np

from patgen_nn.core.corpus import Corpus
from patgen_nn.generate.joins import Urn, compounds, splices
from patgen_nn.labels.lexicon import Kind, Lexicon

_OVERLAPS = (2, 3, 3, 4)
_MOST_COMPOUNDS = 0.7


class Recombiner:
    """Draws splices, and compounds as often as the real words are compounds. No labels."""

    def __init__(self, lexicon: Lexicon, words: Corpus) -> None:
        self._words, self._entries = words, lexicon.entries
        # A word that has not been seen as a tail may be the next one.
        unproven = 0.1 * (lexicon.kinds == Kind.OTHER) * (lexicon.entries.lengths <= 10)
        self._heads, self._tails = Urn(lexicon.as_head**0.9), Urn(lexicon.as_tail**0.9 + unproven)
        self._share = min(1.2 * lexicon.as_tail.sum() / max(len(words), 1), _MOST_COMPOUNDS)

    def draw(self, count: int, random: np.random.Generator) -> Corpus:
        joined = round(count * self._share) if self._heads.total and self._tails.total else 0
        parts = [
            splices(self._words, (count - joined) // len(_OVERLAPS), overlap, random)
            for overlap in _OVERLAPS
        ]
        if joined:
            head, tail = self._heads.draw(joined, random), self._tails.draw(joined, random)
            parts.append(compounds(self._entries, self._entries, head, tail))
        return Corpus.join(parts)
