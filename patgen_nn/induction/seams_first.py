"""Two levels of patterns: the first cuts a word at its seams, the second breaks the pieces.

Only libhyphen reads such a file. Its first level needs ``1üveg`` once, where a single level needs
``2m3üveg``, ``2r3üveg`` and so on, since it must also cancel the usual break.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.corpus import Corpus
from patgen_nn.core.marks import BREAK, NONE, SEAM, UNKNOWN
from patgen_nn.core.novel import novel
from patgen_nn.core.progress import Progress
from patgen_nn.induction.apply import CorpusMatcher, labels_of
from patgen_nn.induction.levels import Inducer
from patgen_nn.induction.narrow import narrowed
from patgen_nn.induction.profile import Profile
from patgen_nn.language.settings import Language
from patgen_nn.patterns.pattern_set import PatternSet
from patgen_nn.patterns.two_levels import TwoLevels

Gaps = NDArray[np.intp]


def cut_at(words: Corpus, gaps: Gaps) -> Corpus:
    """The pieces as words of their own. `gaps` are in order."""
    labels = words.labels.copy()
    labels[gaps] = NONE
    text, weights = np.insert(words.text, gaps, 0), np.insert(words.weights, gaps, 0)
    return Corpus(words.alphabet, text, np.insert(labels, gaps, NONE), weights)


def _inserted(gaps: Gaps) -> Gaps:
    """Where `cut_at` has put the new boundaries."""
    return gaps + np.arange(len(gaps))


class SeamMatcher:
    """Breaks a whole corpus as `TwoLevels.breaks` does one word."""

    def __init__(self, patterns: TwoLevels, alphabet: str) -> None:
        seams, pieces = patterns.seams, patterns.pieces
        self._seams, self._pieces = CorpusMatcher(seams, alphabet), CorpusMatcher(pieces, alphabet)
        self._margins = pieces.left_min, pieces.right_min

    def cuts(self, words: Corpus, threads: bool = True) -> Gaps:
        """libhyphen gives each piece to the first level again, until none is cut further."""
        is_cut = (self._seams.digits(words, threads) & 1 > 0) & words.inside_margins(1, 2)
        gaps = np.flatnonzero(is_cut)
        if not len(gaps):
            return gaps
        chosen = words.any_in_word(is_cut)
        some, places = words.select(chosen), np.flatnonzero(words.positions(chosen))
        own = np.flatnonzero(is_cut[places])
        more = self.cuts(cut_at(some, own), threads)
        return np.union1d(gaps, places[more - np.searchsorted(_inserted(own), more)])

    def broken(self, words: Corpus, threads: bool = True) -> Corpus:
        gaps = self.cuts(words, threads)
        labels = np.delete(
            self._pieces.broken(cut_at(words, gaps), threads).labels, _inserted(gaps)
        )
        labels[gaps] = BREAK
        return replace(words, labels=labels * words.inside_margins(*self._margins))


def cut_at_seams(words: Corpus, language: Language, rule: CorpusMatcher) -> tuple[Corpus, Corpus]:
    """Lessons for each level. The first must cut only at seams that the rule would miss.

    It gets the pieces as well as the words, since it meets them again and must leave them whole.
    """
    usual = labels_of(rule.digits(words), bool(language.spelling_changes))
    inside = words.inside_margins(language.left_min, language.right_min)
    is_seam = words.labels == SEAM
    wanted = is_seam & (usual != BREAK)
    # A cut also keeps the rule from leaving one letter beside the seam: fa|a-nyag.
    lone = (usual == BREAK) & (words.labels == NONE) & inside
    wanted |= is_seam & (np.roll(lone, 1) | np.roll(lone, -1))
    harmless = is_seam | (words.labels == UNKNOWN) | (words.labels == BREAK) & (usual != BREAK)
    labels = np.where(harmless, np.uint8(UNKNOWN), np.uint8(NONE))
    labels[wanted & inside] = BREAK
    cuts = replace(words, labels=labels)
    # A piece that is spelt as a word yields to that word's labels: felül, though fe-lül|ír.
    is_cut = cuts.any_in_word(labels == BREAK)
    whole, compounds = words.select(~is_cut), words.select(is_cut)
    compound_cuts = cuts.select(is_cut)
    gaps = np.flatnonzero(compound_cuts.labels == BREAK)
    again, pieces = cut_at(compound_cuts, gaps), cut_at(compounds, gaps)
    pieces = novel(pieces, [whole])
    return Corpus.join([cuts, novel(again, [cuts])]), Corpus.join([whole, pieces])


class SeamInducer(Inducer):
    """Learns the first level. It cuts inside the margins too, where k|özön would lose its break."""

    def __init__(self, corpus: Corpus, language: Language, longest: int, given: PatternSet) -> None:
        super().__init__(
            corpus, replace(language, changes={}, left_min=1, right_min=2), longest, given
        )

    def _passes(self, profile: Profile, progress: Progress) -> Iterator[NDArray[np.void]]:
        wanted = self._labels == BREAK
        for choices in super()._passes(profile, progress):
            cuts = choices["digit"][0] % 2
            yield narrowed(choices, self._index, self._text, wanted, profile) if cuts else choices
