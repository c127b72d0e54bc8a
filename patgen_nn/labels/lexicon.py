"""The stems and endings that a tagger knows."""

from collections.abc import Container
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.corpus import Bytes, Corpus
from patgen_nn.language.settings import Morphology

MAX_COMMONNESS = 7


class Kind(IntEnum):
    """Taggers store these numbers: add to the end only."""

    OTHER = 0
    NOUN = 1
    ADJECTIVE = 2
    NUMBER = 3
    VERB = 4
    NAME = 5
    PREFIX = 6  # joins verbs
    HEAD = 7  # begins compounds, but is no word
    ENDING = 8  # one suffix or a chain of them
    NOUN_AND_VERB = 9
    VERB_FORM = 10  # irregular: it joins prefixes, and takes no further ending


VERBS = (Kind.VERB, Kind.NOUN_AND_VERB)


@dataclass(frozen=True)
class Lexicon:
    """One row for each entry. A spelling stands at most once as a stem and once as an ending."""

    entries: Corpus  # labelled with seams, and with the breaks that leave a lone letter
    kinds: Bytes
    commonness: Bytes  # 0 to MAX_COMMONNESS, on a log scale
    free: NDArray[np.bool_]  # not a spelling that needs a suffix, as almá- does
    as_head: NDArray[np.int32]  # the real compounds that it begins
    as_tail: NDArray[np.int32]  # and those that it continues


def bound_spellings(rules: Morphology, stem: str, kind: Kind) -> list[str]:
    """How a stem is spelt before some of its endings: almá- for alma, utaz- for utazik."""
    swaps = {} if kind in (Kind.VERB, Kind.VERB_FORM) else rules.stem_endings
    swaps = swaps | rules.verb_endings if kind in VERBS else swaps
    fitting = (old for old in swaps if stem.endswith(old) and len(stem) > len(old) + 1)
    return [stem.removesuffix(old) + swaps[old] for old in fitting]


def longest_stem(word: str, stems: Container[str], longest: int | None = None) -> str:
    """The longest of `stems` that begins `word` and has two letters or more, or ""."""
    for length in range(len(word) if longest is None else longest, 1, -1):
        if word[:length] in stems:
            return word[:length]
    return ""
