"""Builds a tagger's lexicon from labelled stems, counting their use in labelled real words."""

import math
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from patgen_nn.core.corpus import Corpus
from patgen_nn.core.language import Language
from patgen_nn.core.lexicon import MAX_COMMONNESS, Kind, Lexicon, longest_stem
from patgen_nn.core.marks import unmark
from patgen_nn.labels.joined import Labelled
from patgen_nn.labels.syllables import Syllabifier

_FEWEST_STEMS_OF_AN_ENDING = 8
_LEAST_COMMONNESS = {Kind.PREFIX: 6, Kind.HEAD: 3}


class Stem(NamedTuple):
    marked: str
    kind: Kind


def _commonness(use: float) -> int:
    return min(round(0.7 * math.log2(1 + use)), MAX_COMMONNESS)


def _bound_spellings(
    language: Language, stems: Mapping[str, Stem], words: Iterable[Labelled]
) -> Iterator[tuple[str, str]]:
    """Each spelling that a stem takes before a suffix, and that stem."""
    if not (rules := language.morphology):
        return
    for stem, (_, kind) in stems.items():
        for old, new in (rules.verb_endings if kind == Kind.VERB else rules.stem_endings).items():
            if stem.endswith(old) and len(stem) > len(old) + 1:
                yield stem.removesuffix(old) + new, stem
    for marked, lemma in words:
        # A vowel near the end is shortened (vasút, vasut-) or lost (bokor, bokr-).
        word = unmark(marked)
        if lemma in stems and not word.startswith(lemma) and word[:1] == lemma[:1]:
            for spelling in (word[: len(lemma) - 1], word[: len(lemma)]):
                if len(spelling) > 2 and spelling[-1] == lemma[-1] not in language.vowels:
                    yield spelling, lemma
                    break


def build_lexicon(
    language: Language,
    stems: Mapping[str, Stem],
    words: list[Labelled],
    use: Mapping[str, float],
    kept_out: Container[str] = (),
) -> tuple[Lexicon, list[str]]:
    """The lexicon, and each entry's lemma. `use` weighs a word; lemmas `kept_out` add no counts."""
    lemma_of = {stem: stem for stem in stems}
    for spelling, stem in _bound_spellings(language, stems, words):
        lemma_of.setdefault(spelling, stem)
    uses: Counter[str] = Counter()
    pairs, suffixed = set(), set()
    for marked, lemma in words:
        members = [unmark(member) for member in marked.split("|")]
        word = "".join(members)
        found = [longest_stem(member, lemma_of) for member in members]
        whole = longest_stem(word, lemma_of, len(word) - (len(members) == 1 and word == lemma))
        for spelling in {*found, whole} - {""}:
            uses[lemma_of[spelling]] += use.get(word, 1)  # type: ignore[assignment]
        if last := longest_stem(
            members[-1], lemma_of, len(members[-1]) - (not language.morphology)
        ):
            suffixed.add((last, members[-1][len(last) :]))
        if lemma not in kept_out:
            tails = (lemma_of.get(spelling, "") for spelling in found[1:])
            pairs.update(zip(members, tails, strict=False))
    as_head, as_tail = (Counter(pair[side] for pair in pairs) for side in (0, 1))

    rule = Syllabifier(language)
    rows = []
    for spelling, lemma in sorted(lemma_of.items()):
        marked, kind = stems[lemma]
        free = spelling == lemma
        commonness = max(_commonness(uses[lemma]), _LEAST_COMMONNESS.get(kind, 0))
        marked = marked if free else rule.inflect(marked, spelling)
        rows.append((marked, lemma, kind, commonness, free, as_head[spelling], as_tail[lemma]))
    for ending, count in sorted(Counter(ending for _, ending in suffixed).items()):
        if ending and count >= _FEWEST_STEMS_OF_AN_ENDING:
            rows.append((ending, "", Kind.ENDING, _commonness(count / 4), False, 0, 0))
    entries, lemmas, *columns = ([row[at] for row in rows] for at in range(7))
    types = (np.uint8, np.uint8, np.bool_, np.int32, np.int32)
    arrays = (np.array(column, kind) for column, kind in zip(columns, types, strict=True))
    return Lexicon(Corpus.from_marked(language.alphabet, entries), *arrays), lemmas  # type: ignore[arg-type]
