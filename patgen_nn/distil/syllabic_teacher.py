"""The teacher of a language that has a syllable rule and a lexicon with seams."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.corpus import Corpus
from patgen_nn.core.marks import NONE, SEAM, UNKNOWN
from patgen_nn.core.novel import Spellings, novel
from patgen_nn.core.progress import Progress
from patgen_nn.core.threads import in_parallel
from patgen_nn.distil.teacher import (
    KNOWN_WEIGHT,
    MOST_WEIGHT,
    REAL_WORDS,
    Known,
    Lessons,
    Teacher,
    with_changes_stressed,
)
from patgen_nn.evaluate.agreement import wrong_words
from patgen_nn.generate.inflect import mistyped
from patgen_nn.generate.joins import Splicer
from patgen_nn.generate.word_maker import WordMaker
from patgen_nn.induction.apply import CorpusMatcher
from patgen_nn.induction.seams_first import SeamMatcher
from patgen_nn.induction.syllable_rule import rule_patterns
from patgen_nn.labels.ending_odds import learn_grammar
from patgen_nn.labels.vocabulary import Vocabulary, foreign_words
from patgen_nn.language.clusters import is_one_of, vowelless_breaks
from patgen_nn.language.settings import Language
from patgen_nn.patterns.pattern_set import PatternSet
from patgen_nn.patterns.two_levels import TwoLevels
from patgen_nn.tagger.stored import FULL_CONFIDENCE, TaggerData

Matchers = Sequence[CorpusMatcher | SeamMatcher]
_STEM_WEIGHT = 6  # a stem of the lexicon counts as a word met in text now and then
_IN_TEXT = 2 * FULL_CONFIDENCE  # a gap of a word from an inflection table weighs no more
# The weights of a gap in words that are no real ones. A pattern must save 2 to 4.
_FIRST_WEIGHT = 2  # the first sample is small, so each of its words stands for more
_LIKELY_WEIGHT = 4  # remembered compounds, prefixed verbs and mistyped words: each earns a pattern
_STRANGE_WEIGHT = 2  # splices and foreign words
_BARE_PIECE_WEIGHT = 3  # multiplies the others, since a piece with no vowel is the worst fault
# Numbers of generated words, for each real word of the language.
_FIRST_FOR_A_WORD = 0.3  # in the first lessons
_TRIED_FOR_A_WORD = 16  # at most, in a round
_KEPT_FOR_A_WORD = 0.22  # a round ends early with so many mistakes
_SPLICED_FOR_A_WORD = 2  # in a round
_MOST_WORDS = 2_400_000  # a larger vocabulary is given no more generated words
_BATCH = 400_000
_SPLICE_OVERLAPS = (2, 3)
_FOREIGN_SHARE = 0.15  # of the foreign words, looked through for false seams in a round
_SURE_ENOUGH = 2  # the tagger's confidence, for its word to count against the patterns


class SyllabicTeacher(Teacher):
    """Generated words are labelled as they were put together, so the tagger need only veto those
    that it reads otherwise. That lets a hundred times more words be tried than are kept."""

    def __init__(
        self,
        language: Language,
        data: TaggerData,
        vocabulary: Vocabulary,
        progress: Progress,
        known: Known,
    ) -> None:
        super().__init__(language, data, vocabulary, progress)
        lexicon, self._size = data.lexicon, min(len(vocabulary.weights), _MOST_WORDS)
        grammar = data.grammar or learn_grammar(language, lexicon, vocabulary.models())
        self._maker = WordMaker(language, lexicon, grammar)
        self.rule = CorpusMatcher(rule_patterns(language), language.alphabet)

        weights = dict(vocabulary.weights)
        for stem in lexicon.entries.select(lexicon.free).words():
            weights[stem] = max(weights.get(stem, 0), _STEM_WEIGHT)
        self._listed = self._sure(known)
        real = self._tagged(weights, [self._listed.words])
        self._real_spellings = Spellings([self._listed.words, real])
        in_text = real.any_in_word(real.weights > _IN_TEXT)
        self._in_text, random = real.select(in_text), np.random.default_rng(0)
        common = real.select(real.any_in_word(real.weights > _STEM_WEIGHT * FULL_CONFIDENCE))
        typed = mistyped(Corpus.join([self._listed.words, common]), language)
        likely = [
            self._maker.paired(data.remembered[:, 0], data.remembered[:, 1], random),
            self._maker.prefixed_verbs(random),
            self._maker.forms_of_names(),
        ]
        # Most of these need no pattern of their own, so they become lessons only once they fail.
        self._waiting = {
            REAL_WORDS: real.select(~in_text),
            "tagger, mistyped words": _evenly(self._real_spellings.others(typed), _LIKELY_WEIGHT),
            "tagger, likely new words": self._agreed(novel(Corpus.join(likely)), _LIKELY_WEIGHT),
        }
        departs = wrong_words(self._in_text, self.rule.broken(self._in_text), language)
        simple = self._in_text.select(~departs & ~_has_seam(self._in_text))
        self._splicers = [Splicer(simple, overlap) for overlap in _SPLICE_OVERLAPS]
        foreign = (Corpus.from_marked(language.alphabet, one) for one in foreign_words(language))
        self._foreign = self._real_spellings.others(Corpus.join([real.slice(0, 0), *foreign]))

    def generate(self, count: int, random: np.random.Generator, simple_odds: float = 1) -> Corpus:
        made = self._maker.draw(count, random, simple_odds)
        # A lone letter before a seam is no fault worth a pattern of its own: rá-di-ó|jel.
        is_vowel = is_one_of(self.language, self.language.vowels)[made.text]
        before = np.flatnonzero(made.labels == SEAM) - 1
        made.labels[before[is_vowel[before] & is_vowel[before - 1]]] = UNKNOWN
        return made

    def lessons(self) -> Lessons:
        count = round(_FIRST_FOR_A_WORD * self._size)
        first = self._agreed(self.generate(count, np.random.default_rng(1), 2), _FIRST_WEIGHT)
        return self._listed.plus({REAL_WORDS: self._in_text, "tagger, generated words": first})

    def mistakes(
        self, flat: PatternSet, two: TwoLevels, lessons: Corpus, simple_odds: float, seed: int
    ) -> dict[str, Corpus]:
        """More lessons, by the source of their labels: words that either set breaks wrongly.

        Generated words come in batches, of which only the mistakes are kept.
        """
        matchers = CorpusMatcher(flat, lessons.alphabet), SeamMatcher(two, lessons.alphabet)

        def wrong(words: Corpus, threads: bool = True) -> Corpus:
            results = (matcher.broken(words, threads) for matcher in matchers)
            return words.select(_any(wrong_words(words, one, self.language) for one in results))

        def try_batch(first: int, _: int) -> Corpus:
            random = np.random.default_rng([seed, first])
            return wrong(self.generate(batch, random, simple_odds), threads=False)

        taken = Spellings([lessons])
        found = {source: taken.others(wrong(words)) for source, words in self._waiting.items()}
        batch, kept, tried = min(_BATCH, self._size), list[Corpus](), 0
        most_tried, most_kept = _TRIED_FOR_A_WORD * self._size, _KEPT_FOR_A_WORD * self._size
        while tried < most_tried and sum(map(len, kept)) < most_kept:
            self._progress("Trying new words", tried, most_tried)
            kept += in_parallel(try_batch, [tried, tried + batch, tried + 2 * batch])
            tried += 2 * batch
        self._progress("Trying new words", most_tried, most_tried)
        made = self._agreed(Corpus.join(kept), 1)
        found["tagger, the patterns' mistakes"] = self._bare_pieces_stressed(matchers, made)
        strange = self._strange(matchers, np.random.default_rng([seed, 1]))
        found["tagger, splices and foreign words"] = taken.others(wrong(strange))
        return found

    def _tagged(self, weights: Mapping[str, int], taken: Sequence[Corpus]) -> Corpus:
        """The real words that are not `taken`, weighed by their use and the tagger's confidence."""
        real = Corpus.from_marked(self.language.alphabet, list(weights))
        real = novel(real.weighted(np.minimum(list(weights.values()), MOST_WEIGHT)), taken)
        tagged = self.tag(real, "Labelling real words")
        return with_changes_stressed(replace(tagged, weights=tagged.weights * real.weights))

    def _leaves_bare(self, results: Iterable[Corpus]) -> NDArray[np.bool_]:
        """For each word, whether one of its results has a piece with no vowel: se-gé-d-ed-ző."""

        def in_words(broken: Corpus) -> NDArray[np.bool_]:
            bare = np.zeros(len(broken.text), np.bool_)
            bare[vowelless_breaks(broken, self.language, broken.labels)] = True
            return broken.any_in_word(bare)

        return _any(map(in_words, results))

    def _bare_pieces_stressed(self, matchers: Matchers, words: Corpus) -> Corpus:
        is_bare = self._leaves_bare(matcher.broken(words) for matcher in matchers)
        weights = words.weighted(np.where(is_bare, _BARE_PIECE_WEIGHT, 1)).weights
        return replace(words, weights=np.minimum(weights, KNOWN_WEIGHT))

    def _strange(self, matchers: Matchers, random: np.random.Generator) -> Corpus:
        """Words of unknown stems in which a matcher sees a seam, or leaves a piece with no vowel.

        Without these, nothing contradicts a short pattern such as ``b3erg``. They teach only what
        the tagger and the rule agree on, and never a new seam.
        """
        count = round(_SPLICED_FOR_A_WORD * self._size / 2)
        spliced = [splicer.draw(count, random) for splicer in self._splicers]
        suspects = []
        for words, share in *((some, 1.0) for some in spliced), (self._foreign, _FOREIGN_SHARE):
            usual = self.rule.broken(words)
            results = [matcher.broken(words) for matcher in matchers]
            added = _any((one.labels != NONE) & (one.labels != usual.labels) for one in results)
            chosen = words.any_in_word(added) & (random.random(len(words)) < share)
            suspects.append(usual.select(chosen | self._leaves_bare(results)))
        usual = self._real_spellings.others(Corpus.join(suspects))
        tagged = self.tag(usual, "Labelling generated words").without_seams()
        doubtful = (tagged.labels != usual.labels) | (tagged.weights < _SURE_ENOUGH)
        labels = np.where(doubtful & (usual.text > 0), np.uint8(UNKNOWN), tagged.labels)
        taught = _evenly(replace(usual, labels=labels), _STRANGE_WEIGHT)
        return self._bare_pieces_stressed(matchers, taught)

    def _agreed(self, made: Corpus, weight: int) -> Corpus:
        """Those that are no real word, less the compounds that the tagger reads otherwise.

        A word weighs more for each time that it was drawn. A stem with an ending needs no second
        opinion: where it is spelt like a compound, a book is likelier to mean the ending.
        """
        made, counts = self._real_spellings.counted(made)
        made = with_changes_stressed(made.weighted(np.minimum(counts * weight, MOST_WEIGHT)))
        compounds = made.select(has_seam := _has_seam(made))
        tagged = self.tag(compounds, "Labelling generated words")
        agreed = compounds.select(~wrong_words(compounds, tagged, self.language))
        return Corpus.join([made.select(~has_seam), agreed])


def _any(masks: Iterable[NDArray[np.bool_]]) -> NDArray[np.bool_]:
    return reduce(np.logical_or, masks)


def _has_seam(words: Corpus) -> NDArray[np.bool_]:
    return words.any_in_word(words.labels == SEAM)


def _evenly(words: Corpus, weight: int) -> Corpus:
    return with_changes_stressed(replace(words, weights=np.full_like(words.weights, weight)))
