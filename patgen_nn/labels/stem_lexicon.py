"""Builds a tagger's lexicon from labelled stems, counting their use in labelled real words."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from patgen_nn.core.corpus import Corpus
from patgen_nn.core.marks import unmark
from patgen_nn.labels.joined_sources import Labelled
from patgen_nn.labels.lexicon import MAX_COMMONNESS, Kind, Lexicon, bound_spellings, longest_stem
from patgen_nn.labels.syllables import Syllabifier
from patgen_nn.language.settings import Language

_FEWEST_STEMS_OF_AN_ENDING = 8
_LEAST_COMMONNESS = {Kind.PREFIX: 6, Kind.HEAD: 3}


class Stem(NamedTuple):
    marked: str
    kind: Kind
    lemma: str  # its own spelling, or that of the word it is derived from


class _Row(NamedTuple):
    marked: str
    lemma: str
    kind: Kind
    commonness: int
    free: bool = False
    as_head: int = 0
    as_tail: int = 0


def _commonness(use: float) -> int:
    return min(round(0.7 * math.log2(1 + use)), MAX_COMMONNESS)


def _bound_spellings(
    language: Language, stems: Mapping[str, Stem], words: Iterable[Labelled]
) -> Iterator[tuple[str, str]]:
    """Each spelling that a stem takes before a suffix, and that stem."""
    if not (rules := language.morphology):
        return
    for stem, (_, kind, _) in stems.items():
        yield from ((spelling, stem) for spelling in bound_spellings(rules, stem, kind))
    for marked, lemma, _ in words:
        # A vowel near the end is shortened (vasút, vasut-) or lost (bokor, bokr-).
        word = unmark(marked)
        if lemma in stems and not word.startswith(lemma) and word[:1] == lemma[:1]:
            for spelling in (word[: len(lemma) - 1], word[: len(lemma)]):
                if len(spelling) > 2 and spelling[-1] == lemma[-1] not in language.vowels:
                    yield spelling, lemma
                    break


def _junctions(word: str, seams: list[int], stems: Container[str]) -> Iterator[tuple[str, str]]:
    """At each seam, the longest stem that ends there and the longest that starts there."""
    for seam in seams:
        heads = (word[start:seam] for start in (0, *seams) if start < seam)
        yield next((head for head in heads if head in stems), ""), longest_stem(word[seam:], stems)


def build_lexicon(
    language: Language,
    stems: Mapping[str, Stem],
    words: list[Labelled],
    use: Mapping[str, float],
    kept_out: Callable[[str], bool],
) -> tuple[Lexicon, list[str]]:
    """The lexicon, and each entry's lemma. `use` weighs a word; lemmas `kept_out` join nothing."""
    stem_of = {stem: stem for stem in stems}
    for spelling, stem in _bound_spellings(language, stems, words):
        stem_of.setdefault(spelling, stem)
    uses: defaultdict[str, float] = defaultdict(float)
    pairs, suffixed = set[tuple[str, str]](), set[tuple[str, str]]()
    for marked, lemma, _ in words:
        members = [unmark(member) for member in marked.split("|")]
        word = "".join(members)
        found = {longest_stem(member, stem_of) for member in (*members, word)}
        for spelling in sorted(found - {""}):
            uses[stem_of[spelling]] += use.get(word, 1)
        # Where every word is an entry, only a shorter entry shows what its ending is.
        last = members[-1]
        if spelling := longest_stem(last, stem_of, len(last) - 1):
            suffixed.add((spelling, last[len(spelling) :]))
        if not kept_out(lemma):
            seams = list(accumulate(map(len, members[:-1])))
            pairs.update((h, stem_of.get(t, "")) for h, t in _junctions(word, seams, stem_of))
    as_head, as_tail = (Counter(pair[side] for pair in pairs) for side in (0, 1))

    rule, rows = Syllabifier(language), []
    for spelling, stem in sorted(stem_of.items()):
        marked, kind, lemma = stems[stem]
        free = spelling == stem
        commonness = max(_commonness(uses[stem]), _LEAST_COMMONNESS.get(kind, 0))
        marked = marked if free else rule.inflect(marked, spelling)
        rows.append(_Row(marked, lemma, kind, commonness, free, as_head[spelling], as_tail[stem]))
    for ending, count in sorted(Counter(ending for _, ending in suffixed).items()):
        if count >= _FEWEST_STEMS_OF_AN_ENDING and not _is_a_word(ending, count, stem_of, as_tail):
            rows.append(_Row(ending, "", Kind.ENDING, _commonness(count / 4)))
    lexicon = Lexicon(
        Corpus.from_marked(language.alphabet, [row.marked for row in rows]),
        np.array([row.kind for row in rows], np.uint8),
        np.array([row.commonness for row in rows], np.uint8),
        np.array([row.free for row in rows], np.bool_),
        np.array([row.as_head for row in rows], np.int32),
        np.array([row.as_tail for row in rows], np.int32),
    )
    return lexicon, [row.lemma for row in rows]


def _is_a_word(ending: str, count: int, stem_of: Mapping[str, str], as_tail: Counter[str]) -> bool:
    """Sources leave out the seams that move no break, so common tails pass for endings too."""
    stem = longest_stem(ending, stem_of)
    return len(stem) > 2 and as_tail[stem_of[stem]] > count
