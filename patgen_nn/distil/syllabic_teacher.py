"""The teacher of a language that has a syllable rule and a lexicon with seams."""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.corpus import Corpus
from patgen_nn.core.marks import UNKNOWN
from patgen_nn.core.progress import Progress
from patgen_nn.distil.teacher import Teacher
from patgen_nn.evaluate.agreement import wrong_words
from patgen_nn.generate.inflect import Forms
from patgen_nn.generate.novel import novel
from patgen_nn.generate.synthesiser import Synthesiser
from patgen_nn.induction.apply import apply_patterns
from patgen_nn.labels.vocabulary import Vocabulary
from patgen_nn.language.settings import Language
from patgen_nn.patterns.pattern_set import PatternSet
from patgen_nn.tagger.stored import TaggerData

_STEM_WEIGHT = 6
# A word of weight 3 earns a pattern alone; random compounds, at 1, only together.
_FORM_WEIGHT, _LIKELY_WEIGHT = 2, 3
_FORM_RICHNESS, _TRIED_RICHNESS = 2, 6


class SyllabicTeacher(Teacher):
    """Generated words are labelled as they were put together, so the tagger need only veto those
    that it reads otherwise. That lets far more words be tried than the induction can hold."""

    def __init__(
        self, language: Language, data: TaggerData, vocabulary: Vocabulary, progress: Progress
    ) -> None:
        super().__init__(language, data, vocabulary, progress)
        entries, random = data.lexicon.entries, np.random.default_rng(0)
        usable = ~entries.any_in_word(entries.labels == UNKNOWN)
        self._made = Synthesiser(
            language, data.lexicon, vocabulary.models(), usable, random, _FORM_RICHNESS
        )
        self._is_listed = np.zeros(len(entries), np.bool_)
        self._taken: list[Corpus] = []

    def generate(self, count: int, random: np.random.Generator) -> Corpus:
        return self._made.compounder.draw(count, random)

    def _real_words(self) -> dict[str, int]:
        weights = dict(self.vocabulary.weights)
        for stem in self._lexicon.entries.select(self._lexicon.free).words():
            weights[stem] = max(weights.get(stem, 0), _STEM_WEIGHT)
        return weights

    def _generated(self, listed: Collection[str], taken: list[Corpus]) -> list[Corpus]:
        self._taken = taken
        self._is_listed[:] = [stem in listed for stem in self._lexicon.entries.words()]
        forms = self._trusted(self._made.forms)
        # The tagger takes a prefix and a short verb for a simple word too often to have a veto.
        short = novel(self._made.compounder.prefixed(only_short=True), [*taken, forms])
        others = self._agreed(novel(self._made.compounder.prefixed(), [forms, short]))
        prefixed = Corpus.join([short, others])
        compounds = self.generate(self.draw_size, np.random.default_rng(1))
        self.counts["tagger and stems, generated forms"] = len(forms)
        self.counts["stems, generated compounds"] = len(compounds) + len(prefixed)
        likely = Corpus.join([prefixed, novel(self._mistyped(), [*taken, forms])])
        return [forms.weighted(_FORM_WEIGHT), likely.weighted(_LIKELY_WEIGHT), compounds]

    def _mistyped(self) -> Corpus:
        """Frequent words as people mistype them, broken as the right spelling is."""
        alphabet, frequent = self.language.alphabet, self.vocabulary.per_million
        words = [word for word in frequent if word in self.vocabulary.weights]
        tagged = self.tag(Corpus.from_marked(alphabet, words), "Labelling real words")
        typed = str.maketrans(self.language.sources.mistyped)
        return Corpus.from_marked(alphabet, "\n".join(tagged.marked()).translate(typed))

    def mistakes(self, patterns: PatternSet, random: np.random.Generator) -> Corpus:
        """New words that the patterns break otherwise than their parts and the tagger say."""

        def is_wrong(made: Corpus) -> NDArray[np.bool_]:
            return wrong_words(made, apply_patterns(patterns, made), self.language)

        self._progress("Trying new words", 0, 1)
        forms = self._made.inflected(_TRIED_RICHNESS, random)
        likely = self._trusted(forms.select(is_wrong(forms.words)))
        compounds = self.generate(self.draw_size, random)
        compounds = self._agreed(compounds.select(is_wrong(compounds)))
        self._progress("Trying new words", 1, 1)
        found = Corpus.join([likely.weighted(_LIKELY_WEIGHT), compounds])
        self.counts["tagger, the patterns' mistakes"] += len(found)
        return found

    def _trusted(self, forms: Forms) -> Corpus:
        """The forms of a listed stem are as sure as the list."""
        listed = self._is_listed[forms.entries]
        sure = novel(forms.words.select(listed), self._taken)
        return Corpus.join([sure, self._agreed(forms.words.select(~listed))])

    def _agreed(self, made: Corpus) -> Corpus:
        """Those that are no real word and that the tagger breaks the same way."""
        made = novel(made, self._taken)
        tagged = self.tag(made, "Labelling generated words")
        return made.select(~wrong_words(made, tagged, self.language))
