"""The teacher of a language of which only words are known, some of them with their breaks."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.corpus import Corpus
from patgen_nn.core.marks import UNKNOWN
from patgen_nn.core.novel import Spellings, novel
from patgen_nn.core.progress import Progress
from patgen_nn.distil.second_opinion import with_second_opinion
from patgen_nn.distil.teacher import (
    KNOWN_WEIGHT,
    MOST_WEIGHT,
    REAL_WORDS,
    Known,
    Lessons,
    Teacher,
    with_changes_stressed,
)
from patgen_nn.generate.recombine import Recombiner
from patgen_nn.labels.inflected import Inflections
from patgen_nn.labels.vocabulary import Vocabulary
from patgen_nn.language.settings import Language
from patgen_nn.tagger.stored import FULL_CONFIDENCE, TaggerData

_DRAWN_FOR_A_WORD, _MOST_DRAWN = 150, 4_200_000  # for each word to recombine, and in all
_REAL_FOR_A_WORD, _FEWEST_REAL = 5, 100_000  # rarer ones would crowd a small list's own kind out
_FREQUENT_WORDS = 50_000  # get a second opinion
_EVENNESS = 0.6  # a word weighs its draws to this power, which leaves room for the unlikely ones
_USES_FOR_A_DRAW = 3  # of a real word's weight, to count as much as being drawn once
_LISTED_WEIGHT = 40  # times a word's count, up to the weight of a known word
_GENERATED = "tagger, generated words"


class RecombiningTeacher(Teacher):
    def __init__(
        self,
        language: Language,
        data: TaggerData,
        vocabulary: Vocabulary,
        progress: Progress,
        known: Known,
        listed: Corpus | None = None,
        held_out: Corpus | None = None,
    ) -> None:
        """New words are made from the `listed` ones; by default from those that the tagger keeps.

        Stock is not asked about `held_out` words, since it may have learnt them from this list.
        """
        super().__init__(language, data, vocabulary, progress)
        self._sure_words, self._held_out = self._sure(known), held_out
        self._source = "words that the tagger keeps" if listed is None else "the list"
        listed = data.analogues if listed is None else listed
        if listed is None:
            listed = self._sure_words.words.slice(0, 0)
        self.listed = novel(listed, [self._sure_words.words])
        models = self.listed
        if not len(models):
            models = Corpus.from_marked(language.alphabet, vocabulary.distinctive())
        self._recombiner = Recombiner(models)
        self._drawn = min(_DRAWN_FOR_A_WORD * len(models), _MOST_DRAWN)
        self._most_real = max(_REAL_FOR_A_WORD * len(models), _FEWEST_REAL)

    def generate(self, count: int, random: np.random.Generator) -> Corpus:
        return self._recombiner.draw(count, random)

    def lessons(self) -> Lessons:
        known = self._sure_words.plus({self._source: _as_listed(self.listed)})
        uses, taken = self.vocabulary.weights, Spellings([known.words])
        spellings = self.vocabulary.most_frequent(len(known.words) + self._most_real)
        real = Corpus.from_marked(self.language.alphabet, spellings)
        real = taken.others(real.weighted(np.array([uses[word] for word in spellings], np.int32)))
        # The real words come first, so each keeps its place and gains the times that it was drawn.
        drawn = self.generate(self._drawn, np.random.default_rng(1))
        words, counts = taken.counted(Corpus.join([real, drawn]))
        likelihood = counts**_EVENNESS
        likelihood[: len(real)] += (real.weights[real.starts[1:]] - 1) / _USES_FOR_A_DRAW
        real = self._mended(self.tag(real, "Labelling real words"), known.words)
        made = self.tag(words.slice(len(real), len(words)), "Labelling generated words")
        real, made = (
            _weighed(real, likelihood[: len(real)]),
            _weighed(made, likelihood[len(real) :]),
        )
        return known.plus({REAL_WORDS: real, _GENERATED: made})

    def more(self, lessons: Corpus) -> dict[str, Corpus]:
        """Those of another draw that are no lessons yet, by the source of their labels."""
        drawn = self.generate(self._drawn, np.random.default_rng(2))
        words, counts = Spellings([lessons]).counted(drawn)
        return {_GENERATED: _weighed(self.tag(words, "Trying new words"), counts**_EVENNESS)}

    def _mended(self, real: Corpus, known: Corpus) -> Corpus:
        """The tagger's labels, bettered by stock's and then by those of each word's lemma."""
        spellings = real.words()
        asked = set(self.vocabulary.most_frequent(_FREQUENT_WORDS))
        asked -= set(self._held_out.words()) if self._held_out else set()
        chosen = np.array([word in asked for word in spellings], np.bool_)
        real = with_second_opinion(real, chosen, known, self.language)
        inflections = Inflections(known.marked(), self.vocabulary)
        lemmas = dict(zip(spellings, real.marked(), strict=True)) | inflections.listed
        forms = [inflections.carried(word, lemmas) or "~".join(word) for word in spellings]
        carried = Corpus.from_marked(real.alphabet, forms)
        is_carried = carried.labels != UNKNOWN
        return replace(
            real,
            labels=np.where(is_carried, carried.labels, real.labels),
            weights=np.where(is_carried, np.int32(FULL_CONFIDENCE), real.weights),
        )


def _weighed(tagged: Corpus, likelihood: NDArray[np.floating]) -> Corpus:
    weights = np.rint(tagged.weights * tagged.spread(np.minimum(likelihood, MOST_WEIGHT)))
    return with_changes_stressed(replace(tagged, weights=weights.astype(np.int32)))


def _as_listed(words: Corpus) -> Corpus:
    """Weighed so that the patterns nearly always reproduce them."""
    weights = np.minimum(words.weights, KNOWN_WEIGHT // _LISTED_WEIGHT) * _LISTED_WEIGHT
    return replace(words, weights=weights)
