"""Inflects any stem by analogy: it takes the endings of real words whose stems end like it."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.language import Language
from patgen_nn.core.lexicon import Kind, Lexicon, longest_stem

_FEWEST_MODELS = 30  # real forms, for a class of stems to be taken at its word
_CLASS_OF = {
    Kind.NOUN: Kind.NOUN,
    Kind.ADJECTIVE: Kind.ADJECTIVE,
    Kind.NUMBER: Kind.NUMBER,
    Kind.VERB: Kind.VERB,
    Kind.NAME: Kind.NOUN,  # where too few names end alike
}
_Likeness = tuple[int, str, str, bool]  # kind, last vowel, last letters, whether it is free


class Forms(NamedTuple):
    words: list[str]
    entries: NDArray[np.intp]  # the lexicon entry of each word


class Inflector:
    def __init__(self, language: Language, lexicon: Lexicon, real_words: Iterable[str]) -> None:
        self._vowels, self._lexicon = language.vowels, lexicon
        verb_endings = language.morphology.verb_endings if language.morphology else {}
        self._lost_by_verbs = tuple(old for old, new in verb_endings.items() if not new)
        self._semivowels = language.syllables.semivowels if language.syllables else {}
        # No vowel follows the last break: Ber-ná-dy.
        last_syllable = re.compile(f"[-|^][^{language.vowels}]+$")
        self._ends_in_syllable = [last_syllable.search(m) for m in lexicon.entries.marked()]
        self._spellings, self._kinds = lexicon.entries.words(), lexicon.kinds.tolist()
        rows = list(enumerate(zip(self._spellings, self._kinds, strict=True)))
        endings = {spelling for _, (spelling, kind) in rows if kind == Kind.ENDING}
        stems = {spelling: entry for entry, (spelling, kind) in rows if kind in _CLASS_OF}
        self._models: dict[_Likeness, list[str]] = defaultdict(list)
        for word in real_words:
            stem = longest_stem(word, stems, len(word) - 1)
            if stem and word[len(stem) :] in endings:
                for likeness in self._likenesses(stems[stem]):
                    self._models[likeness].append(word[len(stem) :])

    def _likenesses(self, entry: int) -> list[_Likeness]:
        """The classes that a stem is in, narrowest first. The last vowel decides vowel harmony."""
        stem, kind = self._spellings[entry], self._kinds[entry]
        if stem[-1] in self._semivowels and self._ends_in_syllable[entry]:
            stem = stem[:-1] + self._semivowels[stem[-1]]
        vowel = next((letter for letter in reversed(stem) if letter in self._vowels), "")
        wider = _CLASS_OF[kind]
        classes = [(kind, vowel, stem[-2:]), (wider, vowel, stem[-2:]), (wider, vowel, stem[-1])]
        free = bool(self._lexicon.free[entry])
        if free and kind == Kind.VERB and stem.endswith(self._lost_by_verbs):
            return []
        return [(*one, free) for one in dict.fromkeys([*classes, (wider, "", stem[-1])])]

    def forms(self, counts: NDArray[np.integer], random: np.random.Generator) -> Forms:
        """Each free stem with a count, and up to that many of its suffixed forms."""
        words, entries = [], []
        inflects = (counts > 0) & np.isin(self._lexicon.kinds, list(_CLASS_OF))
        for entry in np.flatnonzero(inflects).tolist():
            classes = (self._models.get(likeness, []) for likeness in self._likenesses(entry))
            models = next((found for found in classes if len(found) >= _FEWEST_MODELS), [""])
            drawn = [models[at] for at in random.integers(len(models), size=counts[entry]).tolist()]
            endings = dict.fromkeys(
                [""] * bool(self._lexicon.free[entry]) + list(filter(None, drawn))
            )
            words += [self._spellings[entry] + ending for ending in endings]
            entries += [entry] * len(endings)
        return Forms(words, np.array(entries, np.intp))
