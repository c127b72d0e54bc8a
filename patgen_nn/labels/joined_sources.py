"""Joins the label sources: gold lists, morphology, and the stock patterns' second opinion.

They are compared cluster by cluster, a cluster being the gaps from one vowel to the next.
"""

from collections.abc import Callable, Container, Mapping
from itertools import accumulate, pairwise
from typing import NamedTuple

from pyphen import Pyphen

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
from patgen_nn.labels.lexicon import longest_stem
from patgen_nn.labels.morphology import Part, Reading, read_hint
from patgen_nn.labels.syllables import Syllabifier
from patgen_nn.language.settings import Language

SHORTEST_SURE_MEMBER = 3  # Hunspell finds shorter members in many simple words


class Labelled(NamedTuple):
    marked: str
    lemma: str  # with the members before it, so that each compound is a lemma of its own
    guessed: bool = False  # Hunspell put it together from members, and stock breaks it otherwise


class _Opinion(NamedTuple):
    labels: list[int]
    printed: list[int]  # as an engine would break: no seams, no lone letters
    joints: list[int]  # the gaps between the reading's parts
    listed: int  # the letters at the start that a gold list decided
    is_stem: bool
    sure: bool


def _printed(marked: str) -> list[int]:
    return parse(without_lone_letters(marked).replace("|", "-"))[1]


def _last_start(word: str, reading: Reading) -> int:
    return len(word) - len(reading[-1].text)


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
        self._prefixes = language.morphology.all_prefixes if language.morphology else set()
        self._marked_stems: dict[str, Labelled | None] = {}

    def label(self, word: str, lemma: str = "") -> Labelled | None:
        """None if no source knows the word. `lemma` is a word list's guess at its stem."""
        if word in self._gold:
            return Labelled(self._gold[word], word)
        readings = self._readings(word, lemma)
        if not readings:
            return None
        best = min(readings, key=len)
        # A bare stem may hide one seam. Beyond that, more members mean a false analysis.
        most = len(best) if len(best) > 1 and _is_sure(best) else len(best) + 1
        stock = self._stock_labels(word)
        opinions = [self._opinion(word, one, stock) for one in readings if len(one) <= most]
        marked = mark(word, self._vote(word, opinions, stock))
        guessed = len(best) > 1 and best[0].text not in self._prefixes and _printed(marked) != stock
        return Labelled(marked, word[: _last_start(word, best)] + best[-1].stem.lower(), guessed)

    def _readings(self, word: str, lemma: str) -> list[Reading]:
        readings = self._analyse(word)
        if lemma and word.startswith(lemma.lower()[:-1]):
            # What follows the lemma is its ending, even if it also spells a word: kép|ekéi.
            readings = [r for r in readings if _last_start(word, r) < len(lemma) - 1]
        if readings and all(len(r) > 1 and r[0].text not in self._prefixes for r in readings):
            # Hunspell takes a word that it lacks for a compound; a list may know better.
            listed = longest_stem(word, self._gold)
            starts = [(_last_start(word, reading), reading[-1].stem) for reading in readings]
            if all(
                at < len(listed) - 1 and at + len(stem) <= len(listed) + 2 for at, stem in starts
            ):
                return [(Part(word, listed),)]
        if not readings and lemma and word.startswith(lemma.lower()[:-2]):
            return [(Part(word, lemma),)]
        return readings

    def _opinion(self, word: str, reading: Reading, stock: list[int]) -> _Opinion:
        members = []
        for part in reading:
            stem = part.stem.lower()
            if part.text[:1] != stem[:1] and part.text[1:2] != stem[1:2]:
                stem = part.text  # a suppletive form: its lemma says nothing of its letters
            is_name = part.stem[:1].isupper() or stem in self._gold
            marked_stem = self._stem(word, stem, part.hint)
            members.append(self._rule.inflect(marked_stem, part.text, is_name))
        marked, is_stem = "|".join(members), stem == word
        if is_stem:
            marked = self._with_stock_seams(marked, stock)
        joints = list(accumulate(len(part.text) for part in reading[:-1]))
        listed = len(stem) if len(reading) == 1 and stem in self._gold else 0
        # A known stem that reaches across a joint may be the true one: csatár-ából.
        across = len(longest_stem(word, self._stems)) - 1
        false = any(word[:joint] not in self._prefixes and joint < across for joint in joints)
        sure = _is_sure(reading) and not false
        return _Opinion(parse(marked)[1], _printed(marked), joints, listed, is_stem, sure)

    def _with_stock_seams(self, marked: str, stock: list[int]) -> str:
        """Where stock breaks a stem against the rule, and between two stems, it knows a seam."""
        (word, labels), ours = parse(marked), _printed(marked)
        for span in self._clusters(word):
            theirs = stock[span]
            moved = theirs != ours[span] and SEAM not in labels[span] and sum(theirs) == BREAK
            if moved and self._plausible_seam(word, span.start + theirs.index(BREAK)):
                labels[span] = [SEAM if label else NONE for label in theirs]
        return mark(word, labels)

    def _clusters(self, word: str) -> list[slice]:
        vowels = [at for at, letter in enumerate(word) if letter in self._language.vowels]
        return [slice(before + 1, after + 1) for before, after in pairwise(vowels)]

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

    def _vote(self, word: str, opinions: list[_Opinion], stock: list[int]) -> list[int]:
        # The reading with most seams supplies those that change no break.
        opinions.sort(key=lambda opinion: -opinion.labels.count(SEAM))
        agreed = next((o for o in opinions if o.printed == stock), None)
        if agreed and len(opinions) == 1:
            return agreed.labels
        labels = list((agreed or opinions[0]).labels)
        plain = _printed(self._rule.split(word))
        for span in self._clusters(word):
            voters = [opinion for opinion in opinions if span.start <= opinion.listed]
            if voters and span.stop > voters[0].listed:
                # A listed stem cannot know of a seam right after it: gyalog|út is no gyalog-ú-t.
                seams = (o for o in opinions if SEAM in o.labels[span] and o.is_stem)
                voters = [o for o in seams if o.printed[span] == stock[span]] or voters
            choice = self._choose(word, span, voters or opinions, stock, plain)
            labels[span] = [UNKNOWN] * (span.stop - span.start) if choice is None else choice
        return labels

    def _choose(
        self, word: str, span: slice, opinions: list[_Opinion], stock: list[int], plain: list[int]
    ) -> list[int] | None:
        """The labels of one cluster, or None where the sources leave it in dispute."""
        theirs, first = stock[span], opinions[0]
        backed = next((o for o in opinions if o.printed[span] == theirs), None)
        if any(o.printed[span] != first.printed[span] for o in opinions):
            if backed is None:
                return None if any(theirs) else theirs  # a homograph keeps no break
            # A bare stem does not outvote a seam, and stock is as blind to rare seams as it is.
            blind = theirs == plain[span] and any(theirs) and word in self._stems
            return None if blind else backed.labels[span]
        ours = first.labels[span]
        if backed:
            return ours
        if any(span.start <= joint < span.stop for joint in first.joints):
            return ours if any(opinion.sure for opinion in opinions) else None
        # Stock was heard on the stem itself. Where it differs on a form, it trips on the ending.
        return ours if SEAM in ours or not any(opinion.is_stem for opinion in opinions) else None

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
