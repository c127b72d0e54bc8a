"""Which known words are forms of a corrected one, and how each of those should break."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import chain
from os.path import commonprefix
from typing import NamedTuple

from patgen_nn.core.letters import without_accents
from patgen_nn.correct.corrections_file import fits_a_pattern
from patgen_nn.correct.lemmas import Lemmas
from patgen_nn.correct.set_patch import Wanted
from patgen_nn.language.settings import Language

START = 3  # letters; words that differ within so many have no break in common
_SHORTEST_STEM = 4  # a shorter one begins too many unknown words
_TELLING_STEM = 8  # the same, where no word of the language is known
_ENOUGH_FORMS = 4  # with fewer known ones, a few likely forms stand for the unknown
_SHORTEST_MEMBER = 5  # of a compound; shorter words may be suffixes, as -ness and -ható are


class Goal(NamedTuple):
    wanted: Wanted
    last_shared: int  # the gaps up to this one hold for words that begin alike too
    reach: int  # a pattern needs at least so many signs of ``.word.``


class Families:
    def __init__(self, language: Language, lemmas: Lemmas) -> None:
        self.language, self.lemmas = language, lemmas
        endings = lemmas.words.endings
        self._shortest = _SHORTEST_STEM if endings.commonest or endings.changes else _TELLING_STEM

    def goals(self, corrected: Mapping[str, Wanted]) -> tuple[dict[str, Goal], list[str]]:
        """For words of one `start_of`: they and their forms, and the words that must not change."""
        self.lemmas.trust(corrected)
        start, sources = start_of(next(iter(corrected))), defaultdict(list)
        for word in sorted(corrected, key=len):
            for lemma in sorted(self.lemmas.of(word)):
                sources[lemma].append(word)
        ways = defaultdict[str, list[tuple[str, str]]](list)  # a form's lemma, and its correction
        for lemma, words in sources.items():
            for form in (*words, *self._forms(lemma)):
                if start_of(form) == start and fits_a_pattern(form):
                    ways[form] += [(lemma, word) for word in words]
        goals = {}
        for form, some in ways.items():
            # If motor and motorok are both corrected, motorokat follows the second.
            lemma, word = max(some, key=lambda way: (way[1] == form, _shared(form, way[1])))
            goals[form] = self._goal(form, lemma, word, corrected[word])
        known = map(self.lemmas.words.beginning_with, sorted({form[:START] for form in goals}))
        cuts = sorted({len(lemma) for lemma in sources if len(lemma) >= _SHORTEST_MEMBER})
        return goals, [
            word
            for word in chain.from_iterable(known)
            if word not in goals
            and not any(word[:n] in sources and self._is_member(word[n:]) for n in cuts)
        ]

    def _forms(self, lemma: str) -> list[str]:
        known = self.lemmas.forms(lemma)
        if len(lemma) < _SHORTEST_STEM or len(known) >= _ENOUGH_FORMS:
            return known
        return [*known, *self.lemmas.likely_forms(lemma)]

    def _is_member(self, rest: str) -> bool:
        lemmas = self.lemmas.words.entry(rest).lemmas if len(rest) >= _SHORTEST_MEMBER else ()
        return any(len(lemma) >= _SHORTEST_MEMBER for lemma in lemmas)

    def _goal(self, word: str, lemma: str, source: str, breaks: Wanted) -> Goal:
        """A form breaks alike up to the last vowel in common; its ending decides the rest."""
        vowels = self.language.vowels
        common = source[: _shared(word, source)]
        places = [at for at, letter in enumerate(common) if letter in vowels]
        last = max(places, default=0) if vowels else len(common) - 2
        wanted = {gap: spot for gap, spot in breaks.items() if gap <= last}
        if self.language.syllables and wanted.get(last) and common[last - 1] not in vowels:
            last += 1  # against the syllable rule, so at a seam: no lone letter in gya-log-úton
            wanted[last] = None
        inside = len(word) - self.language.right_min
        wanted = {gap: spot for gap, spot in wanted.items() if gap <= inside}
        stem = len(commonprefix([word, source, lemma]))
        # A short stem begins too many unknown words, so its patterns take some of the ending too.
        reach = 1 + stem if stem >= self._shortest else min(2 + self._shortest, len(word) + 2)
        return Goal(breaks if word == source else wanted, last, reach)


def start_of(word: str) -> str:
    """Without accents, since Vater and Väter are forms of one word."""
    return without_accents(word[:START])


def by_start(words: Iterable[str]) -> defaultdict[str, list[str]]:
    found = defaultdict(list)
    for word in words:
        found[start_of(word)].append(word)
    return found


def _shared(first: str, second: str) -> int:
    return len(commonprefix([without_accents(first), without_accents(second)]))
