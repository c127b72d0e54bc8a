"""Gives the induction its labelled words: known labels first, the tagger's for all the rest."""

from collections.abc import Collection, Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.corpus import Corpus
from patgen_nn.core.language import Language
from patgen_nn.core.lexicon import TaggerData
from patgen_nn.core.marks import UNKNOWN, unmark
from patgen_nn.core.patterns import PatternSet
from patgen_nn.core.progress import Progress
from patgen_nn.induction.apply import apply_patterns
from patgen_nn.pipeline.cache import Stage
from patgen_nn.pipeline.synthetic import Synthesiser
from patgen_nn.verify.agreement import wrong_words
from patgen_nn.words.novel import novel
from patgen_nn.words.real import Vocabulary
from patgen_nn.words.recombine import Recombiner

# A gap weighs its word's weight times the tagger's confidence, 1 to 4. All stays below 128,
# which the induction holds in one byte.
MOST_WEIGHT = 31
KNOWN_WEIGHT = 4 * MOST_WEIGHT
_STEM_WEIGHT = 6
_FORM_WEIGHT = 2
_FORM_RICHNESS = 2
_COMPOUNDS_FOR_A_WORD = 1.2  # of the vocabulary; as many are tried in each draw of `mistakes`
_RECOMBINED_FOR_A_WORD, _MOST_RECOMBINED = 10, 3_500_000


class Teacher:
    """Where the language has a syllable rule, generated words are labelled as they were put
    together, and the tagger vetoes those that it reads otherwise. Elsewhere it labels them."""

    def __init__(
        self,
        language: Language,
        data: TaggerData,
        vocabulary: Vocabulary,
        progress: Progress,
    ) -> None:
        from patgen_nn.tagger.tagger import Tagger  # late: bad input is refused without TensorFlow

        self.language, self.vocabulary, self._progress = language, vocabulary, progress
        self._tagger, self._lexicon, lexicon = Tagger.of(data), data.lexicon, data.lexicon
        self._identity = Stage(data.language, *vars(lexicon).values(), *data.weights).key
        self.counts: dict[str, int] = {}  # the words that each source has labelled
        self.spellings = Corpus.from_marked(language.alphabet, vocabulary.distinctive())
        self._synthesiser = None
        if language.syllables:
            usable = ~lexicon.entries.any_in_word(lexicon.entries.labels == UNKNOWN)
            models, random = vocabulary.met_in_text(), np.random.default_rng(0)
            self._synthesiser = Synthesiser(
                language, lexicon, models, usable, random, _FORM_RICHNESS
            )
            self.generate = self._synthesiser.compounds
        else:
            self.generate = Recombiner(lexicon, self.spellings).draw
        self.draw_size = round(_COMPOUNDS_FOR_A_WORD * len(vocabulary.weights))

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
        weights = dict(self.vocabulary.weights)
        if self._synthesiser:
            for stem in self._lexicon.entries.select(self._lexicon.free).words():
                weights[stem] = max(weights.get(stem, 0), _STEM_WEIGHT)
        real = Corpus.from_marked(alphabet, list(weights))
        real = novel(real.weighted(np.minimum(list(weights.values()), MOST_WEIGHT)), taken)
        tagged = self.tag(real, "Labelling real words")
        real = replace(tagged, weights=tagged.weights * real.weights)
        self.counts["tagger, real words"] = len(real)
        return Corpus.join([sure, real, *self._generated(labels, [*taken, real])])

    def _generated(self, listed: Collection[str], taken: list[Corpus]) -> list[Corpus]:
        random = np.random.default_rng(1)
        if not self._synthesiser:
            count = min(_RECOMBINED_FOR_A_WORD * len(self.vocabulary.weights), _MOST_RECOMBINED)
            made = novel(self.generate(count, random), taken)
            self.counts["tagger, generated words"] = len(made)
            return [self.tag(made, "Labelling generated words")]
        forms, stems = self._synthesiser.forms, self._lexicon.entries.words()
        # The forms of a listed stem are as sure as the list.
        trusted = np.array([stem in listed for stem in stems], np.bool_)[self._synthesiser.entries]
        others = novel(forms.select(~trusted), taken)
        others = others.select(self._agreed(others, "Labelling generated forms"))
        forms = Corpus.join([novel(forms.select(trusted), taken), others])
        compounds = self.generate(self.draw_size, random)
        self.counts["tagger and stems, generated forms"] = len(forms)
        self.counts["stems, generated compounds"] = len(compounds)
        return [forms.weighted(_FORM_WEIGHT), compounds]

    def unseen(self, count: int, lessons: Corpus) -> Corpus:
        """At most `count` generated words that are no lessons, as the tagger has them."""
        made = self.generate(min(count, self.draw_size), np.random.default_rng(4))
        return self.tag(novel(made, [lessons]), "Labelling unseen words")

    def _agreed(self, made: Corpus, stage: str) -> NDArray[np.bool_]:
        return ~wrong_words(made, self.tag(made, stage), self.language)

    @property
    def finds_mistakes(self) -> bool:
        """Whether new words can be tried without running the tagger on all of them."""
        return self._synthesiser is not None

    def mistakes(self, patterns: PatternSet, draws: int, random: np.random.Generator) -> Corpus:
        """New compounds that the patterns break otherwise than their parts and the tagger say."""
        found = []
        for draw in range(draws):
            self._progress("Trying new compounds", draw, draws)
            made = self.generate(self.draw_size, random)
            found.append(
                made.select(wrong_words(made, apply_patterns(patterns, made), self.language))
            )
        self._progress("Trying new compounds", draws, draws)
        wrong = Corpus.join(found)
        wrong = wrong.select(self._agreed(wrong, "Labelling the patterns' mistakes"))
        source = "tagger, the patterns' mistakes"
        self.counts[source] = self.counts.get(source, 0) + len(wrong)
        return wrong
