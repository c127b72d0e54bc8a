"""Gives the induction its labelled words: known labels first, the tagger's for all the rest."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace

import numpy as np

from patgen_nn.core.corpus import Corpus
from patgen_nn.core.marks import CHANGE, unmark
from patgen_nn.core.progress import Progress
from patgen_nn.distil.cache import Stage
from patgen_nn.generate.novel import novel
from patgen_nn.generate.recombine import Recombiner
from patgen_nn.labels.vocabulary import Vocabulary
from patgen_nn.labels.word_parts import lexicon_of_words
from patgen_nn.language.settings import Language
from patgen_nn.tagger.stored import TaggerData

# A gap weighs its word's weight times the tagger's confidence, 1 to 4. All stays below 128,
# which the induction holds in one byte.
MOST_WEIGHT = 31
KNOWN_WEIGHT = 4 * MOST_WEIGHT
_DRAWN_FOR_A_WORD = 0.9  # of the vocabulary
_RECOMBINED_FOR_A_WORD, _MOST_RECOMBINED = 100, 3_200_000


class Teacher:
    """Knows nothing of the language but its words, which it recombines for the tagger to label."""

    def __init__(
        self, language: Language, data: TaggerData, vocabulary: Vocabulary, progress: Progress
    ) -> None:
        from patgen_nn.tagger.tagger import Tagger  # late: bad input is refused without TensorFlow

        self.language, self.vocabulary, self._progress = language, vocabulary, progress
        self._tagger, self._lexicon = Tagger.of(data), data.lexicon
        self._identity = Stage(
            data.language, data.design, *vars(data.lexicon).values(), *data.weights
        ).key
        self.counts: Counter[str] = Counter()  # the words that each source has labelled
        self.spellings = Corpus.from_marked(language.alphabet, vocabulary.distinctive())
        self.draw_size = round(_DRAWN_FOR_A_WORD * len(vocabulary.weights))
        self._models = [(data.lexicon, self.spellings)]

    def imitate(self, words: Corpus) -> None:
        """Give these words an equal share in what is generated, however few they are."""
        self._models.append((lexicon_of_words(words.alphabet, words.words()), words))

    def generate(self, count: int, random: np.random.Generator) -> Corpus:
        share = count // len(self._models)
        return Corpus.join(Recombiner(*model).draw(share, random) for model in self._models)

    def tag(self, words: Corpus, stage: str) -> Corpus:
        """The tagger's labels, weighed by its confidence; from the cache if they are there."""
        cached = Stage("labels", self._identity, words.text)
        return cached.corpus(words.alphabet, lambda: self._tagger.tag(words, self._progress, stage))

    def lessons(self, known: Mapping[str, list[str]], unwanted: Corpus | None = None) -> Corpus:
        """Real and generated words. `known` has marked words by source, the highest first."""
        alphabet, labels = self.language.alphabet, dict[str, str]()
        for source, words in known.items():
            new = {word: marked for marked in words if (word := unmark(marked)) not in labels}
            self.counts[source] = len(new)
            labels |= new
        sure = Corpus.from_marked(alphabet, list(labels.values())).weighted(KNOWN_WEIGHT)
        taken = [sure] if unwanted is None else [sure, unwanted]
        weights = self._real_words()
        real = Corpus.from_marked(alphabet, list(weights))
        real = novel(real.weighted(np.minimum(list(weights.values()), MOST_WEIGHT)), taken)
        tagged = self.tag(real, "Labelling real words")
        real = replace(tagged, weights=tagged.weights * real.weights)
        self.counts["tagger, real words"] = len(real)
        lessons = Corpus.join([sure, real, *self._generated(labels, [*taken, real])])
        # Spelling changes are rare, and the commoner words whose letters only meet would win.
        changes = lessons.labels == CHANGE
        lessons.weights[changes] = np.minimum(lessons.weights[changes] * 4, KNOWN_WEIGHT)
        return lessons

    def _real_words(self) -> dict[str, int]:
        return self.vocabulary.weights

    def _generated(self, listed: Collection[str], taken: list[Corpus]) -> list[Corpus]:
        count = min(_RECOMBINED_FOR_A_WORD * len(self.vocabulary.weights), _MOST_RECOMBINED)
        made = novel(self.generate(count, np.random.default_rng(1)), taken)
        self.counts["tagger, generated words"] = len(made)
        return [self.tag(made, "Labelling generated words")]

    def unseen(self, count: int, lessons: Corpus) -> Corpus:
        """At most `count` generated words that are no lessons, as the tagger has them."""
        made = self.generate(min(count, self.draw_size), np.random.default_rng(4))
        return self.tag(novel(made, [lessons]), "Labelling unseen words")
