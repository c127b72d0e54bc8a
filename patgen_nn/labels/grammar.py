"""How likely each way to put a word together is: which stems join, and which endings follow.

The word generator draws from these odds, and the tagger reads words with them.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.corpus import Bytes
from patgen_nn.labels.lexicon import Kind, Lexicon

Odds = NDArray[np.float64]
CLOSED = 0  # the class that takes no further ending
NO_ENDING = 0  # the number of the empty ending, which stands for the end of the word
NOMINAL, VERBAL = 0, 1  # the columns of `Grammar.classes`
ABSENT = -1  # in `Grammar.classes`: the stem is never used in that way
_STEPS, _NEVER = 4, 255  # a stored cost is a negative logarithm, in quarters

_MORE_IF_COMMON = 2.5  # for each step of commonness, a stem has so many times as many forms
_REPEAT_DAMPING = 0.7  # a stem of 100 known compounds joins 25 times as many new ones, not 100
_BOUND_SHARE = 0.4  # almá- stands in fewer words than alma does
_LONGEST_TOLD_APART = 12  # letters; longer stems join compounds equally seldom


@dataclass(frozen=True)
class Grammar:
    """Stems that take the same endings form a *class*, such as nouns in -r with back vowels.

    An ending leads to another class, so endings chain: tanár + -kod (a verb) + -ás (a noun) + -t.
    """

    endings: list[str]  # a spelling stands once for each class that it leads to
    leads_to: NDArray[np.int16]  # of each ending
    classes: NDArray[np.int16]  # of each lexicon entry: as a noun or adjective, and as a verb
    kinds: Bytes  # of each class: NOUN, ADJECTIVE, VERB, or OTHER for the closed one
    costs: Bytes  # by class and ending; see `odds`

    @cached_property
    def odds(self) -> NDArray[np.float32]:
        """By class and ending: the chance that this ending comes next."""
        table = np.exp(-np.arange(_NEVER + 1) / _STEPS).astype(np.float32)
        table[_NEVER] = 0
        return table[self.costs]


def costs_of(odds: NDArray[np.floating]) -> Bytes:
    """Chances as `Grammar.costs` stores them, in a byte each."""
    with np.errstate(divide="ignore"):
        return np.asarray(np.clip(np.rint(-_STEPS * np.log(odds)), 0, _NEVER), np.uint8)


class StemOdds(NamedTuple):
    """For each lexicon entry, its share of the stems that stand in each place."""

    alone: Odds  # the only stem of a word
    head: Odds  # before a seam
    tail: Odds  # after a seam


def stem_odds(lexicon: Lexicon) -> StemOdds:
    is_stem = lexicon.kinds != Kind.ENDING
    spelling_share = np.where(lexicon.free, 1, _BOUND_SHARE) * is_stem
    rows = (
        _MORE_IF_COMMON**lexicon.commonness * spelling_share,
        (_productivity(lexicon, lexicon.as_head) + 3 * (lexicon.kinds == Kind.HEAD)) * lexicon.free,
        _productivity(lexicon, lexicon.as_tail) * spelling_share,
    )
    return StemOdds(*(row / max(row.sum(), 1e-9) for row in rows))


def _productivity(lexicon: Lexicon, compounds_seen: NDArray[np.int32]) -> Odds:
    """Half comes from a stem's own compounds, and half from those of stems like it.

    So ín, which ends few listed compounds, is still a likely tail: short, common nouns are.
    """
    # Numerals count for less: every number joins the same few hundred tails.
    own = compounds_seen**_REPEAT_DAMPING * np.where(lexicon.kinds == Kind.NUMBER, 0.3, 1)
    lengths = np.minimum(lexicon.entries.lengths, _LONGEST_TOLD_APART)
    traits = np.stack([lexicon.kinds, lexicon.commonness, lengths], axis=1)
    _, group = np.unique(traits, axis=0, return_inverse=True)
    alike = (np.bincount(group, own) + 0.2) / np.bincount(group)
    return np.asarray(own + alike[group])
