"""Inflects any stem by analogy: it takes the endings of real words whose stems end like it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.corpus import Corpus
from patgen_nn.labels.lexicon import Kind, Lexicon, longest_stem
from patgen_nn.language.settings import Language, Morphology

_FEWEST_MODELS = 500  # real forms, for a class of stems to be taken at its word
_FEWEST_USES, _RAREST_ENDING = 3, 0.0005  # of an ending in a class
_REGULAR = (Kind.NOUN, Kind.ADJECTIVE, Kind.VERB)  # lend their endings; the rest inflect as nouns
_INFLECTED_AS: dict[int, tuple[Kind, ...]] = {
    **{kind: (kind,) for kind in (*_REGULAR, Kind.NUMBER, Kind.NAME, Kind.VERB_FORM)},
    Kind.NOUN_AND_VERB: (Kind.NOUN, Kind.VERB),
}
_Likeness = tuple[int, str, str, bool]  # kind, last vowel, last letters, whether it is free


class Paradigm(NamedTuple):
    entry: int  # of the lexicon
    kind: int  # what it is inflected as
    endings: list[str]


class Forms(NamedTuple):
    words: Corpus
    entries: NDArray[np.intp]  # one for each word, as in its paradigm
    kinds: NDArray[np.intp]

    def select(self, chosen: NDArray[np.bool_]) -> "Forms":
        return Forms(self.words.select(chosen), self.entries[chosen], self.kinds[chosen])


def _lottery(seen: Counter[str], vowels: str) -> list[str]:
    """Each ending as often as it should be drawn. Rare ones gain, and chance matches go.

    One that begins with a vowel moves the stem's last break, so it counts twice.
    """
    least = max(_FEWEST_USES, seen.total() * _RAREST_ENDING)
    lots = {
        end: uses**0.6 * (1 + (end[0] in vowels)) for end, uses in seen.items() if uses >= least
    }
    return [end for end, count in lots.items() for _ in range(round(count))]


class Inflector:
    def __init__(self, language: Language, lexicon: Lexicon, real_words: Iterable[str]) -> None:
        self._vowels, self._lexicon = language.vowels, lexicon
        rules = language.morphology or Morphology("", "")
        self._lost_by_verbs = tuple(old for old, new in rules.verb_endings.items() if not new)
        self._name_endings, self._bound = rules.name_endings, rules.stem_endings
        self._semivowels = language.syllables.semivowels if language.syllables else {}
        # No vowel follows the last break: Ber-ná-dy.
        last_syllable = re.compile(f"[-|^][^{language.vowels}]+$")
        self._ends_in_syllable = [last_syllable.search(m) for m in lexicon.entries.marked()]
        self._spellings, self._kinds = lexicon.entries.words(), lexicon.kinds.tolist()
        rows = list(enumerate(zip(self._spellings, self._kinds, strict=True)))
        endings = {spelling for _, (spelling, kind) in rows if kind == Kind.ENDING}
        stems = {spelling: entry for entry, (spelling, kind) in rows if kind in _INFLECTED_AS}
        counts: dict[_Likeness, Counter[str]] = defaultdict(Counter)
        for word in real_words:
            stem = longest_stem(word, stems, len(word) - 1)
            if stem and word[len(stem) :] in endings and self._kinds[stems[stem]] in _REGULAR:
                for likeness in self._likenesses(stems[stem], self._kinds[stems[stem]]):
                    counts[likeness][word[len(stem) :]] += 1
        self._models = {
            likeness: _lottery(seen, self._vowels)
            for likeness, seen in counts.items()
            if seen.total() >= _FEWEST_MODELS or not likeness[1]  # the widest class has no vowel
        }

    def _likenesses(self, entry: int, kind: int) -> list[_Likeness]:
        """The classes that a stem is in, narrowest first. The last vowel decides vowel harmony."""
        stem = self._spellings[entry]
        if stem[-1] in self._semivowels and self._ends_in_syllable[entry]:
            stem = stem[:-1] + self._semivowels[stem[-1]]
        vowel = next((letter for letter in reversed(stem) if letter in self._vowels), "")
        classes = [(kind, vowel, stem[-2:]), (kind, vowel, stem[-1]), (kind, "", stem[-1])]
        free = bool(self._lexicon.free[entry])
        if free and kind == Kind.VERB and stem.endswith(self._lost_by_verbs):
            return []
        return [(*one, free) for one in dict.fromkeys(classes)]

    def paradigms(self, counts: NDArray[np.integer], random: np.random.Generator) -> list[Paradigm]:
        """For each stem with a count: no ending if it is free, and up to that many others."""
        return [
            Paradigm(entry, kind, self._endings(entry, kind, counts[entry], random))
            for entry in np.flatnonzero(counts).tolist()
            for kind in _INFLECTED_AS.get(self._kinds[entry], ())
        ]

    def _takes_a_vowel(self, entry: int) -> bool:
        """A stem in a vowel takes it in its bound spelling (Anná-ék), any other in the free one."""
        last = self._spellings[entry][-1]
        return last not in self._bound if self._lexicon.free[entry] else last in self._vowels

    def _endings(self, entry: int, kind: int, count: int, random: np.random.Generator) -> list[str]:
        like = Kind.NOUN if kind in (Kind.NUMBER, Kind.NAME) else kind
        classes = (self._models.get(likeness, []) for likeness in self._likenesses(entry, like))
        models = next(filter(None, classes), [""])
        drawn = [models[at] for at in random.integers(len(models), size=count).tolist()]
        if kind == Kind.NAME and self._takes_a_vowel(entry):
            drawn += self._name_endings
        return [""] * bool(self._lexicon.free[entry]) + list(dict.fromkeys(filter(None, drawn)))
