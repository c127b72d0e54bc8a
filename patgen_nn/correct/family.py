"""Which known words are forms of a corrected one, and how each of those should break."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from os.path import commonprefix
from typing import NamedTuple

from patgen_nn.core.letters import without_accents
from patgen_nn.correct.corrections_file import fits_a_pattern
from patgen_nn.correct.lemmas import Lemmas, endings_among, stems
from patgen_nn.correct.set_patch import Wanted
from patgen_nn.language.settings import Language

START = 3  # letters; words that differ within so many have no break in common
_SHORTEST_STEM = 4  # a shorter one begins too many unknown words
_TELLING_STEM = 8  # the same, where no word of the language is known
_SHORTEST_MEMBER = 5  # of a compound; shorter words may be suffixes, as -ness and -ható are


class Goal(NamedTuple):
    wanted: Wanted
    last_shared: int  # the gaps up to this one hold for words that begin alike too
    reach: int  # a pattern needs at least so many signs of ``.word.``


class Families:
    """`words` are real words beside those of `lemmas`."""

    def __init__(self, language: Language, lemmas: Lemmas, words: Iterable[str] = ()) -> None:
        self.language, self._lemmas = language, lemmas
        more = dict.fromkeys(words)
        self._more = by_start(more)
        endings = lemmas.endings or endings_among(more)
        self._endings = set(endings)
        self._shortest = _SHORTEST_STEM if endings else _TELLING_STEM
        # One ending that begins with a vowel and one that does not stand for all unknown forms.
        self._samples = {e[0] in language.vowels: e for e in endings[::-1] if len(e) > 1}.values()

    def goals(self, corrected: Mapping[str, Wanted]) -> tuple[dict[str, Goal], list[str]]:
        """For words of one `START`: they and their forms, and the words that must not change."""
        start = next(iter(corrected))[:START]
        known = dict.fromkeys(self._more[start], "") | self._lemmas.beginning_with(start)
        lemma_of = self._with_guesses(known, corrected)
        sources = defaultdict(list)
        for word in sorted(corrected, key=len):
            sources[lemma_of[word]].append(word)
        for lemma in sources:
            for form in self._likely_forms(lemma):
                lemma_of.setdefault(form, lemma)
        goals, strangers = {}, []
        for word, lemma in lemma_of.items():
            if lemma in sources and word[:START] == start and fits_a_pattern(word):
                source = word if word in corrected else _nearest(word, sources[lemma])
                goals[word] = self._goal(word, lemma, source, corrected[source])
            else:
                strangers.append(word)
        cuts = sorted({len(lemma) for lemma in sources if len(lemma) >= _SHORTEST_MEMBER})
        return goals, [
            word
            for word in strangers
            if not any(word[:n] in sources and self._is_member(word[n:]) for n in cuts)
        ]

    def _with_guesses(self, known: dict[str, str], corrected: Collection[str]) -> dict[str, str]:
        """A word with no lemma gets that of the longest word that an ending makes it from."""
        found: dict[str, str] = {}
        by_stem: dict[str, str] = {}
        for word in sorted({*known, *corrected}, key=lambda word: (len(word), word)):
            cuts = (n for n in range(len(word) - 1, START - 1, -1) if word[n:] in self._endings)
            bases = (by_stem[word[:n]] for n in cuts if word[:n] in by_stem)
            lemma = found[word] = known.get(word) or next(bases, word)
            # Lists hold many short strings that are no words.
            if known.get(word) or word in corrected or len(word) >= _SHORTEST_MEMBER:
                by_stem[word] = lemma
                for stem in self._stems(word)[1:] if word == lemma else ():
                    by_stem.setdefault(stem, lemma)
        return found

    def _stems(self, word: str) -> list[str]:
        """A compound's stem changes as that of its last member does: gyalogút, gyalogutat."""
        found, changed = stems(word, self.language), self._lemmas.changed_stems
        cut = next((n for n in range(len(word) - 1) if word[n:] in changed), None)
        return found if cut is None else [*found, word[:cut] + changed[word[cut:]]]

    def _likely_forms(self, lemma: str) -> Iterator[str]:
        for stem in self._stems(lemma):
            if len(stem) == len(lemma) >= _SHORTEST_STEM:
                yield from (stem + ending for ending in self._samples)

    def _is_member(self, rest: str) -> bool:
        long = len(rest) >= _SHORTEST_MEMBER and rest not in self._endings
        return long and len(self._lemmas.lemma(rest)) >= _SHORTEST_MEMBER

    def _goal(self, word: str, lemma: str, source: str, breaks: Wanted) -> Goal:
        """A form breaks alike up to the last vowel in common; its ending decides the rest."""
        vowels = self.language.vowels
        common = source[: len(commonprefix([without_accents(word), without_accents(source)]))]
        places = [at for at, letter in enumerate(common) if letter in vowels]
        last = max(places, default=0) if vowels else len(common) - 2
        wanted = {gap: spot for gap, spot in breaks.items() if gap <= last}
        if self.language.syllables and wanted.get(last) and common[last - 1] not in vowels:
            last += 1  # against the syllable rule, so at a seam: no lone letter in gya-log-úton
            wanted[last] = None
        inside = len(word) - self.language.right_min
        wanted = {gap: spot for gap, spot in wanted.items() if gap <= inside}
        stem = len(commonprefix([word, source, lemma]))
        reach = 1 + stem if stem >= self._shortest else len(word) + 2
        return Goal(breaks if word == source else wanted, last, reach)


def by_start(words: Iterable[str]) -> defaultdict[str, list[str]]:
    found = defaultdict(list)
    for word in words:
        found[word[:START]].append(word)
    return found


def _nearest(form: str, words: list[str]) -> str:
    """If motor and motorok are both corrected, motorokat follows the second."""
    return max(words, key=lambda word: len(commonprefix([form, word])))
