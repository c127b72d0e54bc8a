"""Weighs all that is known of a word's breaks.

Each source gives points to the reading that it holds, and a point is a factor of e in the odds.
The points were set by reasoning from how often each source errs, and were not fitted, so the
resulting chances serve to rank words and no more.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from patgen_nn.core.breaks import Break
from patgen_nn.core.corpus import Corpus
from patgen_nn.core.marks import BREAK, CHANGE, NONE
from patgen_nn.labels.lexicon import Kind, Lexicon
from patgen_nn.labels.syllables import Syllabifier
from patgen_nn.language.settings import Language
from patgen_nn.lists.known_words import Uses
from patgen_nn.patterns.dictionary import Dictionary
from patgen_nn.proof.known_labels import KnownLabels
from patgen_nn.proof.network import probabilities
from patgen_nn.proof.signs import ForeignWords, Kindred, Stems
from patgen_nn.proof.stretches import Reading, Weighed, reading_in, stretches_of
from patgen_nn.tagger.stored import TaggerData

TAGGER, RULE, STOCK = "the tagger", "the syllable rule", "stock"
CORRECTIONS, LISTS = "your corrections", "the language's lists"
FORMS, ENDINGS, MEMBERS = "its other forms", "words with that ending", "the two words in it"
STEM, FOREIGN = "its stem", "its foreign spelling"

_OUR_PATTERNS = 2.0  # shared by our files, since they learnt from the same words
_SEEN_IN_BUILD = 1.0  # more for them where the word was among those
_STOCK_WITH_RULE, _STOCK_WITHOUT = 2.2, 0.5  # without a rule, much of a difference is convention
_TAGGER_DAMPING, _TAGGER_FLOOR = 0.38, 1e-3  # it is often too sure: at most 2.6 points
_POINTS = {RULE: 0.4, FORMS: 1.0, STEM: 1.0, ENDINGS: 0.8, MEMBERS: 0.8, LISTS: 2.0, FOREIGN: 5.5}
_NO_SEAM = -1.2  # for a break against the rule that parts no two words
_SILENCE = 0.15  # of a source's points, where it has no break: patterns leave many out
_NO_BREAK = -1.0  # for leaving a stretch whole that the rule breaks
_UNSURE = 0.2  # a word is weighed if the tagger gives so much to anything but the patterns' breaks
_LEAST_CHANCE = 0.005  # for the tagger's second thoughts to count as a reading
_SHORTEST_LISTED = 4  # word lists hold many shorter strings that are no words
_CHUNK_WORDS = 100_000


class Patterns(NamedTuple):
    name: str
    dictionary: Dictionary


@dataclass(frozen=True)
class Sources:
    language: Language
    ours: Sequence[Patterns]  # before any pending correction
    strangers: Sequence[Patterns]  # someone else's, which are judged but have no vote
    stock: Dictionary | None
    tagger: TaggerData | None
    lists: KnownLabels
    uses: Uses  # real words, which the build has seen


def _stems(lexicon: Lexicon) -> list[str]:
    return lexicon.entries.select(lexicon.free & (lexicon.kinds != Kind.ENDING)).marked()


class Panel:
    """Asks every source about every word of a book, and keeps the answers where they differ."""

    def __init__(self, sources: Sources, words: Collection[str], also: Collection[str]) -> None:
        """`words` are folded and within the alphabet. Those of `also` count as disputed."""
        self._sources, language = sources, sources.language
        self._rule = Syllabifier(language) if language.syllables else None
        self._stems = Stems(_stems(sources.tagger.lexicon) if sources.tagger else [])
        stems = self._stems.spellings
        self._foreign = ForeignWords(language, set(words) - stems, sources.uses)
        stock = [Patterns(STOCK, sources.stock)] if sources.stock else []
        asked = [*sources.ours, *sources.strangers, *stock]
        self.opinions: dict[str, dict[str, list[Break]]] = {}  # of each disputed word, by source
        self._chances: dict[str, list[list[float]]] = {}  # the tagger's, by gap and outcome
        agreed, ordered = {}, list(words)
        for start in range(0, len(ordered), _CHUNK_WORDS):
            some = ordered[start : start + _CHUNK_WORDS]
            answers = [[one.dictionary.breaks(word) for one in asked] for word in some]
            disputed = [
                word in also or self._is_disputed(word, found)
                for word, found in zip(some, answers, strict=True)
            ]
            self._ask_tagger(some, [found[0] for found in answers], disputed)
            for word, found, differs in zip(some, answers, disputed, strict=True):
                if differs or word in self._chances:
                    by_name = dict(zip((one.name for one in asked), found, strict=True))
                    self.opinions[word] = by_name | self._other_opinions(word)
                else:
                    agreed[word] = found[0]
        listed = (word for word in sources.uses if len(word) >= _SHORTEST_LISTED)
        self._kindred = Kindred(agreed, {*words, *listed, *stems})

    def _is_disputed(self, word: str, found: list[list[Break]]) -> bool:
        return (
            found.count(found[0]) < len(found)
            or self._sources.lists.breaks(word) not in (None, found[0])
            or bool(self._foreign.split_sounds(word, found[0]))
        )

    def _ask_tagger(self, words: list[str], found: list[list[Break]], disputed: list[bool]) -> None:
        """Keep its chances for the disputed words, and for those where it doubts `found`."""
        if not self._sources.tagger:
            return
        language = self._sources.language
        readable = set(self._sources.tagger.language.alphabet)
        rows = [row for row in zip(words, found, disputed, strict=True) if readable >= set(row[0])]
        corpus = Corpus.from_marked(self._sources.tagger.language.alphabet, [r[0] for r in rows])
        firsts, labels = (corpus.starts + 1).tolist(), np.zeros(len(corpus.text), np.intp)
        for first, (_, breaks, _) in zip(firsts, rows, strict=False):
            for spot in breaks:
                labels[first + spot.at] = CHANGE if spot.respells else BREAK
        wanted = np.array([row[2] for row in rows], np.bool_)
        chances = probabilities(self._sources.tagger, corpus, wanted)
        doubted = chances[np.arange(len(labels)), labels] < 1 - _UNSURE
        doubted &= corpus.inside_margins(language.left_min, language.right_min)
        for number in np.flatnonzero(wanted | corpus.any_in_word(doubted)).tolist():
            self._chances[rows[number][0]] = chances[firsts[number] : firsts[number + 1]].tolist()

    def _other_opinions(self, word: str) -> dict[str, list[Break]]:
        found = {}
        if word in self._chances:
            found[TAGGER] = [s for s, p in self._tagged(word, range(len(word))) if p > 0.5]
        if self._rule:
            found[RULE] = self._sources.language.breaks(self._rule.split(word))
        if (listed := self._sources.lists.breaks(word)) is not None:
            found[LISTS] = listed
        return found

    def _tagged(self, word: str, gaps: range) -> Iterator[tuple[Break, float]]:
        """Each break inside the margins, with the tagger's chance for it."""
        language, chances = self._sources.language, self._chances[word]
        for gap in gaps:
            if language.left_min <= gap <= len(word) - language.right_min:
                yield Break(gap), chances[gap][BREAK]
                if change := language.change_at(word, gap):
                    yield change.at(gap), chances[gap][CHANGE]

    def weigh(self, word: str, judged: Sequence[list[Break]]) -> list[Weighed]:
        """Each stretch of a disputed word. The `judged` breaks are readings, but have no vote."""
        vowels = self._sources.language.vowels
        return [self._weigh(word, gaps, judged) for gaps in stretches_of(word, vowels)]

    def _weigh(self, word: str, gaps: range, judged: Sequence[list[Break]]) -> Weighed:
        held = {name: reading_in(gaps, breaks) for name, breaks in self.opinions[word].items()}
        readings = [*held.values(), *(reading_in(gaps, breaks) for breaks in judged)]
        if LISTS in held and not self._sources.lists.is_open(word, gaps):
            return Weighed(gaps, {held[LISTS]: 1}, {held[LISTS]: [LISTS]})
        if word in self._chances:
            readings += [(spot,) for spot, p in self._tagged(word, gaps) if p > _LEAST_CHANCE]
        by_rule = RULE in held and not self._foreign.may_defy_rule(word, held[RULE])
        votes = list(self._votes(word, gaps, held, by_rule))
        points = dict.fromkeys([*readings, *(reading for _, reading, _ in votes), ()], 0.0)
        backers: dict[Reading, list[str]] = defaultdict(list)
        if word in self._chances:
            points = self._taggers_points(word, gaps, points)
            backers[held[TAGGER]].append(TAGGER)
        if by_rule:
            votes += self._seam_votes(word, gaps, held[RULE], points)
        for name, reading, weight in votes:
            points[reading] += weight
            backers[reading] += [name] * (weight > 0)
        total = sum(map(math.exp, points.values()))
        return Weighed(gaps, {one: math.exp(n) / total for one, n in points.items()}, backers)

    def _votes(
        self, word: str, gaps: range, held: Mapping[str, Reading], by_rule: bool
    ) -> Iterator[tuple[str, Reading, float]]:
        sources = self._sources
        ours = (_OUR_PATTERNS + _SEEN_IN_BUILD * (word in sources.uses)) / len(sources.ours)
        weights = {one.name: ours for one in sources.ours} | {RULE: _POINTS[RULE] * by_rule}
        # Where the rule may not hold, stock shows no knowledge by following it.
        is_telling = by_rule or (RULE in held and held.get(STOCK) != held[RULE])
        weights[STOCK] = _STOCK_WITH_RULE if is_telling else _STOCK_WITHOUT
        syllables = sources.language.syllables
        vowels = {*sources.language.vowels, *(syllables.semivowels if syllables else ())}
        at_edge = vowels.isdisjoint(word[: gaps.start]) or vowels.isdisjoint(word[gaps.start :])
        share_for_none = _SILENCE if syllables and not at_edge else 1
        for name, reading in held.items():
            if name in weights:
                yield name, reading, weights[name] * (1 if reading else share_for_none)
        if (of_stem := sources.lists.of_stem(word, gaps)) is not None:
            yield LISTS, of_stem, _POINTS[LISTS]
        if of_forms := self._kindred.of_forms(word, gaps):
            yield FORMS, of_forms, _POINTS[FORMS]
        if self._foreign.split_sounds(word, list(held[sources.ours[0].name])):
            yield FOREIGN, (), _POINTS[FOREIGN]

    def _seam_votes(
        self, word: str, gaps: range, usual: Reading, readings: Collection[Reading]
    ) -> list[tuple[str, Reading, float]]:
        """A break against the rule claims a seam, which the letters around it may belie."""
        votes: list[tuple[str, Reading, float]] = [(RULE, (), _NO_BREAK)] * bool(usual)
        for reading in readings:
            if reading and reading != usual:
                joins = len(reading) == 1 and self._kindred.joins_words(word, reading[0].at)
                votes.append((MEMBERS, reading, _POINTS[MEMBERS] if joins else _NO_SEAM))
        if usual and self._stems.spans(word, gaps):
            votes.append((STEM, usual, _POINTS[STEM]))
        vowel = gaps.stop - 1
        if (Break(vowel),) in readings and usual not in ((), (Break(vowel),)):
            votes += [(ENDINGS, usual, _POINTS[ENDINGS])] * self._kindred.is_ending(word, vowel)
        return votes

    def _taggers_points(
        self, word: str, gaps: range, readings: Collection[Reading]
    ) -> dict[Reading, float]:
        def likelihood(reading: Reading) -> float:
            labels = {spot.at: CHANGE if spot.respells else BREAK for spot in reading}
            return math.prod(self._chances[word][g][labels.get(g, NONE)] + 1e-9 for g in gaps)

        found = {reading: likelihood(reading) for reading in readings}
        best = max(found.values())
        return {
            r: _TAGGER_DAMPING * math.log(max(p / best, _TAGGER_FLOOR)) for r, p in found.items()
        }
