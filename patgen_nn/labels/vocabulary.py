"""Real words from packages, and how much each one matters."""

import heapq
import math
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice

from patgen_nn.core.errors import InputError
from patgen_nn.language.settings import MAX_WORD_LENGTH, Language, Sources

PARADIGM_WEIGHT = 1  # a form from an inflection table, which may never have been written
TEXT_WEIGHT = 4  # a form that was met in text
_MOST_WEIGHT = 100
_TABLE_SAMPLE = 5
_SHORTEST = 3
_MOST_FREQUENT = 250_000  # further down a frequency list, most words are typos or foreign


@dataclass
class Vocabulary:
    """Lower-case words of one language's alphabet."""

    language: Language
    weights: dict[str, int] = field(default_factory=dict)
    per_million: dict[str, float] = field(default_factory=dict)  # of the frequent ones
    lemmas: dict[str, str] = field(default_factory=dict)

    def add(self, words: Iterable[str], weight: int) -> int:
        """Give each word at least this weight. Returns how many had letters from elsewhere."""
        return self.add_weighted((word, weight) for word in words)

    def add_weighted(self, words: Iterable[tuple[str, int]]) -> int:
        letters = f"[{re.escape(self.language.alphabet)}]{{1,{MAX_WORD_LENGTH}}}"
        is_spelt_right, weights, strangers = re.compile(letters).fullmatch, self.weights, 0
        for word, weight in words:
            if not is_spelt_right(word):
                strangers += 1
            elif len(word) >= _SHORTEST and weight > weights.get(word, 0):
                weights[word] = weight
        return strangers

    def met_in_text(self) -> list[str]:
        return [word for word, weight in self.weights.items() if weight > PARADIGM_WEIGHT]

    def models(self) -> list[str]:
        """Words to learn endings from: those met in text, and enough from tables for rare ones."""
        return self.met_in_text() + list(self.lemmas)[::_TABLE_SAMPLE]

    def distinctive(self) -> list[str]:
        """All words but the forms that only an inflection table gives, which are much alike."""
        lemmas = self.lemmas
        return [w for w, n in self.weights.items() if n > PARADIGM_WEIGHT or lemmas.get(w, w) == w]

    def most_frequent(self, count: int) -> list[str]:
        """By their weight, and among equals by their frequency in text."""
        weights, per_million = self.weights, self.per_million
        return heapq.nlargest(
            count, weights, lambda word: (weights[word], per_million.get(word, 0))
        )

    def add_counted(self, counts: Mapping[str, float]) -> int:
        """Add words by their counts in a text of about a million words."""
        return self.add_weighted(
            (word, min(round(TEXT_WEIGHT * (1 + math.sqrt(count))), _MOST_WEIGHT))
            for word, count in counts.items()
        )


def packages_of(code: str) -> Sources:
    """The packages that have words of the language with this code."""
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES
    from wordfreq import available_languages

    code = re.split("[-_]", code)[0]
    return Sources(code * (code in SUPPORTED_LANGUAGES), code * (code in available_languages()))


def foreign_words(language: Language) -> Iterator[list[str]]:
    """For each language whose names and words turn up in this one's text, its frequent words."""
    from wordfreq import top_n_list

    letters = set(language.alphabet)
    for code in language.sources.foreign:
        try:
            yield [word for word in top_n_list(code, _MOST_FREQUENT) if letters.issuperset(word)]
        except LookupError as error:
            raise InputError(f"wordfreq has no words of {code!r}") from error


def packaged_words(language: Language) -> Vocabulary:
    """The words of the packages that the language names as its sources."""
    vocabulary, sources = Vocabulary(language), language.sources
    try:
        if sources.simplemma:
            from simplemma.strategies.dictionaries import DefaultDictionaryFactory

            forms = DefaultDictionaryFactory(0).get_dictionary(sources.simplemma)
            vocabulary.lemmas = {
                # The package has dropped the hyphens from the forms of a hyphenated lemma.
                form.lower(): lemma
                for form, lemma in forms.items()
                if lemma.isalpha()
            }
            vocabulary.add(vocabulary.lemmas, PARADIGM_WEIGHT)
        if sources.wordfreq:
            from wordfreq import get_frequency_dict

            shares = get_frequency_dict(sources.wordfreq)
            vocabulary.per_million = {
                word: share * 1e6 for word, share in islice(shares.items(), _MOST_FREQUENT)
            }
            vocabulary.add_counted(vocabulary.per_million)
    except (LookupError, ValueError) as error:
        raise InputError(f"a source of {language.name} words is unknown: {error}") from error
    return vocabulary
