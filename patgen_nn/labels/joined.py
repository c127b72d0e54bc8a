"""Joins the label sources: gold lists, morphology, and the stock patterns' second opinion.

They are compared cluster by cluster, a cluster being the gaps from one vowel to the next.
"""

from collections.abc import Callable, Container, Mapping
from itertools import pairwise
from typing import NamedTuple

from pyphen import Pyphen

from patgen_nn.core.language import Language
from patgen_nn.core.marks import (
    BREAK,
    CHANGE,
    NONE,
    SEAM,
    UNKNOWN,
    mark,
    parse,
    without_lone_letters,
)
from patgen_nn.labels.morphology import Part, Reading, read_hint
from patgen_nn.labels.syllables import Syllabifier

SHORTEST_SURE_MEMBER = 3  # Hunspell finds shorter members in many simple words


class Labelled(NamedTuple):
    marked: str
    lemma: str  # with the members before it, so that each compound is a lemma of its own


class _Opinion(NamedTuple):
    labels: list[int]
    printed: list[int]  # as an engine would break: no seams, no lone letters
    listed: list[bool]  # the gaps that a gold list decided
    sure: bool


def _printed(marked: str) -> list[int]:
    return parse(without_lone_letters(marked).replace("|", "-"))[1]


def _is_sure(reading: Reading) -> bool:
    return all(len(part.text) >= SHORTEST_SURE_MEMBER for part in reading[1:])


class JoinedSources:
    def __init__(
        self,
        language: Language,
        analyse: Callable[[str], list[Reading]],
        stock: Pyphen,
        gold: Mapping[str, str],
        stems: Container[str],
    ) -> None:
        self._language, self._analyse, self._stock = language, analyse, stock
        self._gold, self._stems = gold, stems
        self._rule = Syllabifier(language)
        self._marked_stems: dict[str, Labelled | None] = {}

    def label(self, word: str, lemma: str = "") -> Labelled | None:
        """None if no source knows the word. `lemma` is a word list's guess at its stem."""
        if word in self._gold:
            return Labelled(self._gold[word], word)
        readings = self._analyse(word)
        if lemma and (not readings or lemma.lower() in self._gold):
            readings = [*readings, (Part(word, lemma),)]
        if not readings:
            return None
        best = min(readings, key=len)
        # A bare stem may hide one seam. Beyond that, more members mean a false analysis.
        most = len(best) if len(best) > 1 and _is_sure(best) else len(best) + 1
        opinions = [self._opinion(word, reading) for reading in readings if len(reading) <= most]
        head = word[: len(word) - len(best[-1].text)]
        marked = mark(word, self._vote(word, opinions))
        return Labelled(marked, head + best[-1].stem.lower())

    def _opinion(self, word: str, reading: Reading) -> _Opinion:
        members, listed = [], []
        for part in reading:
            stem = part.stem.lower()
            if part.text[:1] != stem[:1] and part.text[1:2] != stem[1:2]:
                stem = part.text  # a suppletive form: its lemma says nothing of its letters
            in_gold = stem in self._gold
            is_name = part.stem[:1].isupper() or in_gold
            members.append(
                self._rule.inflect(self._stem(word, stem, part.hint), part.text, is_name)
            )
            reach = len(stem) + 1 if in_gold else 0
            listed += [0 < gap < reach for gap in range(len(part.text))]
        marked = "|".join(members)
        return _Opinion(parse(marked)[1], _printed(marked), [*listed, False], _is_sure(reading))

    def _stem(self, word: str, stem: str, hint: str) -> str:
        if stem != word:
            if stem not in self._marked_stems:
                self._marked_stems[stem] = None  # two stems may each name the other
                self._marked_stems[stem] = self.label(stem, stem)
            if known := self._marked_stems[stem]:
                return known.marked
        seams, apart = read_hint(stem, hint)
        if len(seams) == 1 and not apart:
            # A number gives only the main seam, so the members are analysed again.
            (seam,) = seams
            members = (stem[:seam], stem[seam:])
            return "|".join(
                self._stem(word, m, "") if m in self._stems else self._rule.split(m)
                for m in members
            )
        return self._rule.split(stem, seams, apart)

    def _vote(self, word: str, opinions: list[_Opinion]) -> list[int]:
        stock, plain = self._stock_labels(word), _printed(self._rule.split(word))
        # The reading with most seams supplies those that change no break.
        opinions.sort(key=lambda opinion: -opinion.labels.count(SEAM))
        agreed = next((o for o in opinions if o.printed == stock), None)
        if agreed and len(opinions) == 1:
            return agreed.labels
        labels = list((agreed or opinions[0]).labels)
        vowels = [at for at, letter in enumerate(word) if letter in self._language.vowels]
        for before, after in pairwise(vowels):
            span = slice(before + 1, after + 1)
            voters = [o for o in opinions if any(o.listed[span])]
            choice = self._choose(word, span, voters or opinions, bool(voters), stock, plain)
            labels[span] = [UNKNOWN] * (after - before) if choice is None else choice
        return labels

    def _choose(
        self,
        word: str,
        span: slice,
        opinions: list[_Opinion],
        listed: bool,
        stock: list[int],
        plain: list[int],
    ) -> list[int] | None:
        """The labels of one cluster, or None where the sources leave it in dispute."""
        theirs, first = stock[span], opinions[0]
        backed = next((o for o in opinions if o.printed[span] == theirs), None)
        if any(o.printed[span] != first.printed[span] for o in opinions):
            if backed is None:
                return None if any(theirs) else theirs  # a homograph keeps no break
            # A bare stem does not outvote a seam, and stock is as blind to rare seams as it is.
            blind = theirs == plain[span] and any(theirs) and word in self._stems and not listed
            return None if blind else backed.labels[span]
        ours = first.labels[span]
        if backed or listed or not any(first.printed[span]):
            return ours
        if UNKNOWN in ours:
            return None
        if SEAM in ours or first.printed[span] != plain[span]:
            return ours if first.sure else None
        if not any(theirs):
            # Stock leaves out the break of a diphthong, or one that cuts a letter off a member.
            lone = span.stop - span.start == 1 or first.labels[span.start - 1] != NONE
            return theirs if lone else ours
        if theirs.count(NONE) == len(theirs) - 1 and BREAK in theirs:
            gap = span.start + theirs.index(BREAK)
            if self._plausible_seam(word, gap):
                return [SEAM if label else NONE for label in theirs]
        return None

    def _plausible_seam(self, word: str, gap: int) -> bool:
        head = any(word[start:gap] in self._stems for start in (0, *range(2, gap - 2)))
        tail = any(word[gap:end] in self._stems for end in (len(word), *range(gap + 3, len(word))))
        return head and (tail or bool(self._analyse(word[gap:])))

    def _stock_labels(self, word: str) -> list[int]:
        labels = [NONE] * (len(word) + 1)
        for spot in self._stock.positions(word):
            near = (spot, spot - 1, spot + 1) if spot.data else ()
            doubled = next((gap for gap in near if self._language.change_at(word, gap)), None)
            labels[doubled or spot] = CHANGE if doubled else BREAK
        return labels
