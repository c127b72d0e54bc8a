"""New words for a language of which nothing is known but its words."""

import numpy as np

from patgen_nn.core.corpus import Corpus
from patgen_nn.generate.joins import Splicer, Urn, compounds
from patgen_nn.generate.swaps import Swaps, backwards
from patgen_nn.labels.lexicon import Kind
from patgen_nn.labels.word_parts import lexicon_of_words

_OVERLAPS = (2, 3, 3, 4)
_MOST_COMPOUNDS = 0.7


class Recombiner:
    """Draws words with no labels, the likely ones several times.

    A third are real words with another ending, and a third with another beginning. The rest reach
    further: splices, and compounds as often as the real words are compounds.
    """

    def __init__(self, words: Corpus) -> None:
        lexicon = lexicon_of_words(words.alphabet, words.words())
        self._entries = lexicon.entries
        self._splicers = {overlap: Splicer(words, overlap) for overlap in set(_OVERLAPS)}
        self._endings, self._beginnings = Swaps(words), Swaps(backwards(words))
        # A word that has not been seen as a tail may be the next one.
        unproven = 0.1 * (lexicon.kinds == Kind.OTHER) * (lexicon.entries.lengths <= 10)
        self._heads, self._tails = Urn(lexicon.as_head**0.9), Urn(lexicon.as_tail**0.9 + unproven)
        self._share = min(1.2 * lexicon.as_tail.sum() / max(len(words), 1), _MOST_COMPOUNDS)

    def draw(self, count: int, random: np.random.Generator) -> Corpus:
        third = count // 3
        parts = [self._endings.draw(third, random), backwards(self._beginnings.draw(third, random))]
        rest = count - sum(map(len, parts))
        joined = round(rest * self._share) if self._heads.total and self._tails.total else 0
        parts += [
            self._splicers[overlap].draw((rest - joined) // len(_OVERLAPS), random)
            for overlap in _OVERLAPS
        ]
        if joined:
            head, tail = self._heads.draw(joined, random), self._tails.draw(joined, random)
            parts.append(compounds(self._entries, self._entries, head, tail))
        return Corpus.join(parts)
