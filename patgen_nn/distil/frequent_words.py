"""A list's patterns on running text, of which a held-out tenth of the list says nothing."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from patgen_nn.core.break_table import Flags
from patgen_nn.core.corpus import Corpus
from patgen_nn.core.marks import BREAK, CHANGE, NONE, UNKNOWN
from patgen_nn.distil.report import OURS, Comparison
from patgen_nn.distil.second_opinion import broken_by, stock_of
from patgen_nn.induction.apply import apply_patterns
from patgen_nn.labels.inflected import Inflections
from patgen_nn.labels.vocabulary import Vocabulary
from patgen_nn.language.clusters import beside, cluster_numbers
from patgen_nn.patterns.pattern_set import PatternSet

FREQUENT_WORDS = 20_000
_SETTLED_WORDS = 50_000  # the forms among so many are learnt as surely as the list


class FrequentWords:
    def __init__(
        self, listed: Corpus, vocabulary: Vocabulary, tag: Callable[[Corpus], Corpus]
    ) -> None:
        self._language, self._lemmas, self._tag = vocabulary.language, vocabulary.lemmas, tag
        self._stock, ranked = stock_of(self._language), vocabulary.most_frequent(_SETTLED_WORDS)
        self._words = [word for word in ranked if word in vocabulary.per_million]
        self._inflections = Inflections(listed.marked(), vocabulary)
        known = self._inflections.listed
        own = self._corpus([known[word] for word in self._words if word in known])
        doubted = self._outvoted(own) | self._of_rare_readings(own)
        mended = replace(own, labels=own.labels * ~doubted).select(own.any_in_word(doubted))
        self.doubted = mended.words()  # the listed words that have lost a break, by frequency
        known |= zip(self.doubted, mended.marked(), strict=True)
        whole = self._corpus([known[word] for word in listed.words()])
        self.listed = replace(whole, weights=listed.weights)

    def forms(self, patterns: PatternSet) -> Corpus:
        """Those that the list lacks, with their lemmas' breaks, and elsewhere the patterns'."""
        forms = self._inflections.unlisted_forms(self._words)
        found, kept = apply_patterns(patterns, forms).labels, forms.labels * ~self._outvoted(forms)
        return replace(forms, labels=np.where(forms.labels == UNKNOWN, found, kept))

    def _outvoted(self, words: Corpus) -> Flags:
        """The breaks that stock and the tagger both put elsewhere: the list's slip in mis-sing."""
        if not (self._stock and len(words)):
            return np.zeros(len(words.text), np.bool_)
        theirs, tagged = broken_by(self._stock, words).labels, self._tag(words).labels
        rivals = (theirs == BREAK) & (tagged != NONE) & (words.labels == NONE)
        alone = (words.labels == BREAK) & (theirs != BREAK) & (tagged == NONE)
        return np.asarray(alone & beside(rivals, cluster_numbers(words, self._language)))

    def _of_rare_readings(self, words: Corpus) -> Flags:
        """The breaks that both a word's lemma and stock lack.

        A dictionary has the Latin co-mes, but a book means the form of come. Past the lemma's
        margin the ending may well make a syllable, so hous-es stays.
        """
        if not (self._stock and len(words)):
            return np.zeros(len(words.text), np.bool_)
        spellings, known = words.words(), self._inflections.listed
        forms = [self._inflections.carried(word, known) or "~" for word in spellings]
        pairs = zip(forms, spellings, strict=True)
        as_lemma = self._corpus(["~".join(word) if "~" in form else form for form, word in pairs])
        lengths = np.array([len(self._lemmas.get(word, "")) for word in spellings])
        last = words.spread(words.starts[:-1] + 1 + lengths - self._language.right_min)
        lacking = (as_lemma.labels == NONE) & (broken_by(self._stock, words).labels == NONE)
        return np.asarray((words.labels == BREAK) & lacking & (np.arange(len(last)) <= last))

    def beside_stock(self, patterns: PatternSet) -> list[Comparison]:
        """The words with a break that the list, or the list's word for their lemma, lacks."""
        frequent, known = self._words[:FREQUENT_WORDS], self._inflections.listed
        listed = self._corpus([known[word] for word in frequent if word in known])
        forms = self._inflections.unlisted_forms(frequent)
        tests = [
            ("frequent words in the list", "the list, which ours learnt", listed),
            ("frequent forms", "their lemmas: agreement, not accuracy", forms),
        ]
        rows = []
        for test, reference, words in tests:
            found = {OURS: apply_patterns(patterns, words)}
            found |= {"stock": broken_by(self._stock, words)} if self._stock else {}
            counts = {name: _with_a_false_break(words, one) for name, one in found.items()}
            rows.append(Comparison(f"{test}; wrong breaks only", reference, len(words), counts))
        return [row for row in rows if row.words]

    def _corpus(self, marked: list[str]) -> Corpus:
        return Corpus.from_marked(self._language.alphabet, marked)


def _with_a_false_break(wanted: Corpus, found: Corpus) -> int:
    false = (wanted.labels == NONE) & np.isin(found.labels, (BREAK, CHANGE))
    return int(wanted.any_in_word(false).sum())
