"""Generated words, labelled as they were put together."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.corpus import Corpus
from patgen_nn.core.language import Language
from patgen_nn.core.lexicon import Kind, Lexicon
from patgen_nn.core.marks import without_lone_letters
from patgen_nn.labels.syllables import Syllabifier
from patgen_nn.words.inflect import Inflector
from patgen_nn.words.junctions import Compounder, form_counts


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
        """`models` are real words that lend their endings; `richness` multiplies the forms."""
        counts = form_counts(lexicon) * usable * richness
        forms = Inflector(language, lexicon, models).forms(counts, random)
        rule, stems = Syllabifier(language), lexicon.entries.marked()
        is_name = (lexicon.kinds == Kind.NAME).tolist()
        pairs = zip(forms.entries.tolist(), forms.words, strict=True)
        self.entries = forms.entries
        self.forms = printed(language, (rule.inflect(stems[e], w, is_name[e]) for e, w in pairs))
        self.compounds = Compounder(language, lexicon, forms, self.forms, usable).draw
