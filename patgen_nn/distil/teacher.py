"""Gives the induction its labelled words: known labels first, the tagger's for all the rest."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from patgen_nn.core.corpus import Corpus
from patgen_nn.core.marks import CHANGE, unmark
from patgen_nn.core.novel import novel
from patgen_nn.core.progress import Progress
from patgen_nn.distil.cache import Stage
from patgen_nn.labels.vocabulary import Vocabulary
from patgen_nn.language.settings import Language
from patgen_nn.tagger.stored import TaggerData, render_tagger

# A gap weighs its word's weight times the tagger's confidence, 1 to 4. All stays below 128,
# which the induction holds in one byte.
MOST_WEIGHT = 31
KNOWN_WEIGHT = 4 * MOST_WEIGHT
# Spelling changes are rare, and words whose letters only meet would outvote them.
_CHANGE_WEIGHT = 4
REAL_WORDS = "tagger, real words"
Known = Mapping[str, Sequence[str]]  # marked words by the name of their source, the highest first


@dataclass(frozen=True)
class Lessons:
    """The labelled words that patterns are made from."""

    words: Corpus
    counts: dict[str, int]  # of the words, by the source of their labels

    def plus(self, more: Mapping[str, Corpus]) -> "Lessons":
        counts = Counter(self.counts)
        counts.update({source: len(words) for source, words in more.items()})
        return Lessons(Corpus.join([self.words, *more.values()]), dict(counts))


class Teacher(ABC):
    """A tagger with the words that it labels. Each kind of teacher invents new words in its way."""

    def __init__(
        self, language: Language, data: TaggerData, vocabulary: Vocabulary, progress: Progress
    ) -> None:
        from patgen_nn.tagger.tagger import Tagger  # late: bad input is refused without TensorFlow

        self.language, self.vocabulary, self._progress = language, vocabulary, progress
        self._tagger = Tagger.of(data)
        self._identity = Stage(np.frombuffer(render_tagger(data), np.uint8)).key

    @abstractmethod
    def generate(self, count: int, random: np.random.Generator) -> Corpus:
        """Up to `count` words that the language might have."""

    @abstractmethod
    def lessons(self) -> Lessons:
        """Real and generated words to start from."""

    def tag(self, words: Corpus, stage: str) -> Corpus:
        """The tagger's labels, weighed by its confidence; from the cache if they are there."""
        cached = Stage("labels", self._identity, words.text)
        return cached.corpus(words.alphabet, lambda: self._tagger.tag(words, self._progress, stage))

    def unseen(self, count: int, lessons: Corpus) -> Corpus:
        """At most `count` generated words that are no lessons, as the tagger has them."""
        made = self.generate(min(count, len(self.vocabulary.weights)), np.random.default_rng(4))
        return self.tag(novel(made, [lessons]), "Labelling unseen words")

    def _sure(self, known: Known) -> Lessons:
        labels, counts = dict[str, str](), {}
        for source, words in known.items():
            new = {word: marked for marked in words if (word := unmark(marked)) not in labels}
            counts[source] = len(new)
            labels |= new
        sure = Corpus.from_marked(self.language.alphabet, list(labels.values()))
        return Lessons(sure.weighted(KNOWN_WEIGHT), counts)


def with_changes_stressed(words: Corpus) -> Corpus:
    stressed = np.minimum(words.weights * _CHANGE_WEIGHT, KNOWN_WEIGHT)
    return replace(words, weights=np.where(words.labels == CHANGE, stressed, words.weights))
