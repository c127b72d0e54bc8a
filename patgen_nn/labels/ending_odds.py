"""Learns which endings each class of stems takes, and how often.

Hunspell's suffix table says what is possible, ``old_endings`` in language.toml adds what only old
books print, and real words say what is common.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from patgen_nn.labels.grammar import ABSENT, CLOSED, NO_ENDING, Grammar, costs_of
from patgen_nn.labels.lexicon import Kind, Lexicon, bound_spellings, longest_stem
from patgen_nn.labels.suffix_table import Rules, SuffixTable
from patgen_nn.language.settings import Language, Morphology, Syllables

_OPEN_KINDS = (Kind.NOUN, Kind.ADJECTIVE, Kind.VERB)
_MODELS, _DERIVED_MODELS = 24, 4  # stems whose suffix rules stand for their whole class
_FEWEST_USES, _RAREST_ENDING = 3, 0.002  # in a class, of an ending that the table does not give it
_ODD_STEMS = 0.06  # an ending of fewer of a class's stems is one of foreign ones: Jones-szal
_TRUST_IN_TABLE = 300  # real words; a class with fewer follows the table more than its own counts
_OLD_SHARE = 0.15  # of the odds of the modern ending
_BARE_SHARE = 0.25  # of the words of a stem that needs no ending


class _Class(NamedTuple):
    kind: Kind
    free: bool
    harmony: str
    last_letter: str


class _Classifier:
    """Numbers the classes, and the endings, in the order in which they are met."""

    def __init__(self, language: Language) -> None:
        self.rules = language.morphology or Morphology("", "")
        self._vowels, self.letters = language.vowels, set(language.alphabet)
        digraphs = sorted((language.syllables or Syllables()).digraphs, key=len, reverse=True)
        self._last_letter = re.compile(f"(?:{'|'.join([*digraphs, '.'])})$")
        # With no groups declared, each vowel is one: the last vowel then decides the ending.
        groups = self.rules.harmony or language.vowels
        self._group_of = {vowel: group for group in groups for vowel in group}
        self._lost_by_verbs = tuple(old for old, new in self.rules.verb_endings.items() if not new)
        self.classes = {_Class(Kind.OTHER, True, "", ""): CLOSED}
        self.endings = {("", CLOSED): NO_ENDING}

    def class_of(self, word: str, kind: Kind, free: bool) -> int:
        if free and kind == Kind.VERB and word.endswith(self._lost_by_verbs):
            return CLOSED  # utazik takes its endings as utaz-
        last = self._last_letter.findall(word)[0]
        # A bound spelling with a doubled letter takes few endings: kulccs-al.
        doubled = not free and word.removesuffix(last).endswith(last[0])
        key = _Class(kind, free, self.harmony(word), last + "+" * doubled)
        return self.classes.setdefault(key, len(self.classes))

    def harmony(self, word: str) -> str:
        """A vowel of the last group, and the word's last vowel if that is in no group.

        It is "aé" for kastély, which so takes -unk where szék takes -ünk.
        """
        vowels = [letter for letter in word if letter in self._vowels]
        decisive = [self._group_of[vowel][0] for vowel in vowels if vowel in self._group_of]
        return "".join(decisive[-1:] + [v for v in vowels[-1:] if v not in self._group_of])

    def ending(self, letters: str, leads_to: int) -> int:
        return self.endings.setdefault((letters, leads_to), len(self.endings))


class _TableReader:
    """Applies the suffix rules of a few stems of each class, and of what they derive."""

    def __init__(self, language: Language, table: SuffixTable, classifier: _Classifier) -> None:
        self._table, self._classifier = table, classifier
        names = {kind.name.lower(): kind for kind in _OPEN_KINDS}
        self._stems = [
            (entry, kind)
            for entry in table.entries
            if (kind := names.get(classifier.rules.kinds.get(entry.speech, "")))
            if classifier.letters.issuperset(entry.word)
        ]
        self._flag_uses = np.zeros((len(_OPEN_KINDS), 256))
        for entry, kind in self._stems:
            self._flag_uses[_OPEN_KINDS.index(kind), list(entry.flags)] += 1
        self._flag_uses /= np.maximum(np.linalg.norm(self._flag_uses, axis=1, keepdims=True), 1)
        self._kind_of = cache(self._kind_with_flags)
        self._derived = defaultdict[int, dict[bytes, tuple[str, Kind]]](dict)
        self._expanded: dict[tuple[object, ...], dict[int, list[int]]] = {}
        self.admitted = defaultdict[int, list[list[int]]](list)  # by class: each model's endings

    def read(self) -> None:
        models = Counter[tuple[int, bool]]()
        for at in np.random.default_rng(0).permutation(len(self._stems)).tolist():
            (word, _, inflected, flags), kind = self._stems[at]
            key = self._classifier.class_of(word, kind, free=True), inflected
            models[key] += 1
            # Irregular stems and verbs in -ik are filed under few classes, but belong to many.
            if models[key] <= _MODELS or inflected or key[0] == CLOSED:
                self._apply(word, kind, flags, inflected)
        derived = [(flags, *rest) for own in self._derived.values() for flags, rest in own.items()]
        for flags, word, kind in derived:
            self._apply(word, kind, flags, inflected=False)

    def _kind_with_flags(self, flags: bytes) -> Kind | None:
        """The kind of the stems whose flags are most like these; None if they add no suffix."""
        known = [flag for flag in flags if flag in self._table.rules]
        return _OPEN_KINDS[self._flag_uses[:, known].sum(axis=1).argmax()] if known else None

    def _apply(self, word: str, kind: Kind, flags: bytes, inflected: bool) -> None:
        found = defaultdict[int, list[int]](list)
        harmony = self._classifier.harmony(word), self._classifier.harmony(word[:-2])
        for rules in self._table.fitting(word, flags):
            key = id(rules), kind, inflected, harmony, word[-len(rules.strip) - 2 :]
            if key not in self._expanded:
                self._expanded[key] = self._expand(word, kind, rules, inflected)
            for number, endings in self._expanded[key].items():
                found[number] += endings
        for number, endings in found.items():
            self.admitted[number].append(endings)

    def _expand(self, word: str, kind: Kind, rules: Rules, inflected: bool) -> dict[int, list[int]]:
        """By class, the endings of these rules. alma - a + ának is almá + nak."""
        classifier, base = self._classifier, word.removesuffix(rules.strip)
        own = [base] if inflected else [word, *bound_spellings(classifier.rules, word, kind)]
        spellings = {
            spelling: classifier.class_of(spelling, kind, spelling == word)
            for spelling in sorted(filter(None, own), key=len, reverse=True)
        }
        found = defaultdict[int, list[int]](list)
        for letters, flags in rules.added:
            form = base + letters
            stem = next((s for s in spellings if form.startswith(s) and s != form), None)
            if stem and spellings[stem] != CLOSED and classifier.letters.issuperset(letters):
                found[spellings[stem]] += self._endings(form, len(stem), flags)
        return found

    def _endings(self, form: str, start: int, flags: bytes) -> Iterator[int]:
        """The ending from `start` on, in each spelling that it has: -ocska and -ocská."""
        classifier, kind = self._classifier, self._kind_of(flags)
        if kind is None:
            yield classifier.ending(form[start:], CLOSED)
            return
        for spelling in (form, *bound_spellings(classifier.rules, form, kind)):
            if len(spelling) > start and spelling[:start] == form[:start]:
                number = classifier.class_of(spelling, kind, spelling == form)
                if len(self._derived[number]) < _DERIVED_MODELS:
                    self._derived[number].setdefault(flags, (form, kind))
                yield classifier.ending(spelling[start:], number)


def learn_grammar(
    language: Language, lexicon: Lexicon, words: Iterable[str], table: SuffixTable | None = None
) -> Grammar:
    """`words` are real ones. Without a `table`, only the lexicon's own endings are known."""
    classifier = _Classifier(language)
    classes = _entry_classes(language, lexicon, classifier)
    admitted: dict[int, list[list[int]]] = {}
    if table:
        reader = _TableReader(language, table, classifier)
        reader.read()
        admitted = reader.admitted
    listed = set(lexicon.entries.select(lexicon.kinds == Kind.ENDING).words())
    for ending in sorted(listed):
        classifier.ending(ending, CLOSED)
    old_forms = _old_forms(classifier)

    shape = len(classifier.classes), len(classifier.endings)
    possible = np.zeros(shape, np.float32)  # the share of a class's stems that take an ending
    for number, models in admitted.items():
        for endings in models:
            possible[number, endings] += 1 / len(models)
    counts = _counted(_suffixed(lexicon, classes, words), possible, listed, classifier)
    odds = _smoothed(counts, possible)
    keys = list(classifier.classes)
    kinds = np.array([key.kind for key in keys], np.uint8)
    for kind, modern, old in old_forms:
        odds[kinds == kind, old] += _OLD_SHARE * odds[kinds == kind, modern]
    _borrow_for_empty_classes(odds, keys)
    odds /= np.maximum(odds.sum(axis=1, keepdims=True), 1e-30)
    free = np.array([key.free for key in keys])
    odds[free] *= 1 - _BARE_SHARE
    odds[free, NO_ENDING] = 1 - odds[free].sum(axis=1)
    letters, leads_to = zip(*classifier.endings, strict=True)
    return Grammar(list(letters), np.array(leads_to, np.int16), classes, kinds, costs_of(odds))


def _entry_classes(
    language: Language, lexicon: Lexicon, classifier: _Classifier
) -> NDArray[np.int16]:
    """Names, numbers and stems of unknown kind inflect as nouns."""
    semivowels = language.syllables.semivowels if language.syllables else {}
    has_own_syllable = re.compile(f"[-|^][^{language.vowels}]+$").search
    classes = np.full((len(lexicon.entries), 2), ABSENT, np.int16)
    columns = lexicon.entries.words(), lexicon.entries.marked(), lexicon.kinds, lexicon.free
    for entry, (stem, marked, kind, free) in enumerate(zip(*columns, strict=True)):
        if stem[-1] in semivowels and has_own_syllable(marked):
            stem = stem[:-1] + semivowels[stem[-1]]  # Ber-ná-dy inflects as if it ended in i
        if kind == Kind.VERB_FORM:
            classes[entry, 1] = CLOSED
        elif kind in (Kind.VERB, Kind.NOUN_AND_VERB):
            classes[entry, 1] = classifier.class_of(stem, Kind.VERB, bool(free))
        if kind in (Kind.PREFIX, Kind.HEAD):
            classes[entry, 0] = CLOSED
        elif kind not in (Kind.VERB, Kind.VERB_FORM, Kind.ENDING):
            like = Kind.ADJECTIVE if kind == Kind.ADJECTIVE else Kind.NOUN
            classes[entry, 0] = classifier.class_of(stem, like, bool(free))
    return classes


def _old_forms(classifier: _Classifier) -> list[tuple[Kind, int, int]]:
    """A kind of stem, a modern ending and its old form: kezük was written kezök."""
    endings = list(classifier.endings.items())
    return [
        (Kind[kind.upper()], number, classifier.ending(old, leads_to))
        for kind, swaps in classifier.rules.old_endings.items()
        for modern, replacement in swaps.items()
        for (letters, leads_to), number in endings
        if (old := re.sub(modern, replacement, letters)) not in ("", letters)
        if classifier.letters.issuperset(old)
    ]


def _suffixed(
    lexicon: Lexicon, classes: NDArray[np.int16], words: Iterable[str]
) -> Counter[tuple[int, str]]:
    """How many words have each class of stem with each rest. Stems of doubtful kind are skipped."""
    columns = lexicon.entries.words(), lexicon.kinds.tolist(), classes.max(axis=1).tolist()
    stems = {
        stem: number if kind in _OPEN_KINDS else CLOSED
        for stem, kind, number in zip(*columns, strict=True)
        if kind != Kind.ENDING
    }
    cuts = ((longest_stem(word, stems, len(word) - 1), word) for word in words)
    return Counter((stems[stem], word[len(stem) :]) for stem, word in cuts if stems.get(stem))


def _counted(
    suffixed: Counter[tuple[int, str]],
    possible: NDArray[np.float32],
    listed: set[str],
    classifier: _Classifier,
) -> NDArray[np.float32]:
    """Cut each rest into the fewest endings that the table allows, and count them."""
    spelt = defaultdict[str, list[tuple[int, int]]](list)
    for (letters, leads_to), number in classifier.endings.items():
        spelt[letters].append((number, leads_to))
    keys = list(classifier.classes)

    @cache
    def chain(start: int, rest: str) -> tuple[tuple[int, int], ...] | None:
        if not rest:
            return () if keys[start].free else None
        options = [
            ((start, ending), *others)
            for cut in range(len(rest), 0, -1)
            for ending, leads_to in spelt.get(rest[:cut], ())
            if possible[start, ending] and (others := chain(leads_to, rest[cut:])) is not None
        ]
        return min(options, key=lambda steps: (len(steps), -possible[steps[0]]), default=None)

    totals = Counter[int]()
    for (number, _), count in suffixed.items():
        totals[number] += count
    counts = np.zeros_like(possible)
    for (number, rest), count in suffixed.items():
        if steps := chain(number, rest):
            for step in steps:
                counts[step] += count
        elif rest in listed and count >= max(_FEWEST_USES, _RAREST_ENDING * totals[number]):
            counts[number, classifier.ending(rest, CLOSED)] += count
    return counts


def _smoothed(counts: NDArray[np.float32], possible: NDArray[np.float32]) -> NDArray[np.float32]:
    """An ending that a class may take gets the share that it has in the classes that use it."""
    chances = counts.sum(axis=1) @ possible
    popularity = (counts.sum(axis=0) + 0.5) / (chances + _TRUST_IN_TABLE)
    expected = np.sqrt(possible) * popularity * ((possible >= _ODD_STEMS) | (counts > 0))
    expected /= np.maximum(expected.sum(axis=1, keepdims=True), 1e-30)
    # In a large class the table keeps a fifth, so that endings which no list shows stay in play.
    trust = np.maximum(counts.sum(axis=1, keepdims=True) / 4, _TRUST_IN_TABLE)
    return np.asarray(counts + trust * expected, np.float32)


def _borrow_for_empty_classes(odds: NDArray[np.float32], keys: list[_Class]) -> None:
    """A class with no model takes the endings of the classes that end in the same letter."""
    alike = defaultdict[object, list[int]](list)
    filled = odds.any(axis=1)

    def wider(key: _Class) -> list[object]:
        ending = key.kind == Kind.VERB, key.free, key.last_letter
        return [(*ending, key.harmony[:1]), ending]

    for number in np.flatnonzero(filled).tolist():
        for group in wider(keys[number]):
            alike[group].append(number)
    for number in np.flatnonzero(~filled).tolist():
        if lenders := next(filter(None, map(alike.get, wider(keys[number]))), None):
            odds[number] = odds[lenders].sum(axis=0)
