"""Generated words, labelled as they were put together."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.corpus import Corpus
from patgen_nn.core.marks import without_lone_letters
from patgen_nn.generate.inflect import Forms, Inflector
from patgen_nn.generate.junctions import Compounder, form_counts
from patgen_nn.labels.lexicon import Kind, Lexicon
from patgen_nn.labels.syllables import Syllabifier
from patgen_nn.language.settings import Language


def printed(language: Language, marked: Iterable[str]) -> Corpus:
    """Marked words without the breaks that print avoids."""
    return Corpus.from_marked(language.alphabet, without_lone_letters("\n".join(marked)))


class Synthesiser:
    """Suffixed forms of every usable stem of a lexicon, and compounds of them."""

    def __init__(
        self,
        language: Language,
        lexicon: Lexicon,
        models: Iterable[str],
        usable: NDArray[np.bool_],
        random: np.random.Generator,
        richness: int = 1,
    ) -> None:
        """`models` are real words that lend their endings."""
        self._language, self._rule = language, Syllabifier(language)
        self._inflector = Inflector(language, lexicon, models)
        self._stems, self._counts = lexicon.entries.marked(), form_counts(lexicon) * usable
        self.forms = self.inflected(richness, random)
        self.compounder = Compounder(language, lexicon, self.forms, usable)

    def inflected(self, richness: int, random: np.random.Generator) -> Forms:
        """New forms of every stem; `richness` multiplies their number."""
        paradigms = self._inflector.paradigms(self._counts * richness, random)
        marked = (
            "\n".join(self._rule.suffixed(self._stems[entry], endings, kind == Kind.NAME))
            for entry, kind, endings in paradigms
            if endings
        )
        rows = np.array([(*row, len(endings)) for *row, endings in paradigms], np.intp)
        entries, kinds, sizes = rows.reshape(-1, 3).T
        return Forms(printed(self._language, marked), entries.repeat(sizes), kinds.repeat(sizes))
