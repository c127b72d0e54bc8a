"""Infers a language's settings from a hyphenated list."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.breaks import Break, SpellingChange
from patgen_nn.core.corpus import Corpus
from patgen_nn.core.letters import vowels_among
from patgen_nn.core.marks import CHANGE
from patgen_nn.language.edition import UNDETERMINED
from patgen_nn.language.settings import Language
from patgen_nn.patterns.closure import are_rivals

_SURE = 0.8  # letters predict a change if the list makes it at this share of their places
_TELLING = 6  # letters; so long a context is trusted even if only one word shows it
_WIDEST = 12
Gaps = NDArray[np.intp]


def infer_language(corpus: Corpus, respelt: Mapping[int, Break]) -> Language:
    """`respelt` gives the break at each gap of the corpus that is labelled `CHANGE`."""
    edits = defaultdict(list)
    for gap, spot in respelt.items():
        lost = corpus.text[gap - spot.cut_before : gap + spot.cut_after]
        pair = corpus.text[gap - 1 : gap + 1]
        edits[spot._replace(at=0), lost.tobytes(), pair.tobytes()].append(gap)
    found: list[SpellingChange] = []
    for (edit, _, _), gaps in sorted(edits.items(), key=lambda item: (-len(item[1]), item[0])):
        _Contexts(corpus, edit, found).cover(np.array(gaps))
    changes = {f"{c.left}-{c.right}": f"{c.new_left}-{c.new_right}" for c in found}
    vowels = vowels_among(corpus.alphabet)
    return Language(UNDETERMINED, "Undetermined", corpus.alphabet, vowels, changes=changes)


@dataclass(frozen=True)
class _Contexts:
    """Grows the letters around one edit until they predict it.

    A change is a trigger that fires wherever its letters stand, in unseen words too, and only
    learned exceptions hold it back. Swedish ``l-l`` is thus far too little; ``til-lå`` will do.
    """

    corpus: Corpus
    edit: Break
    found: list[SpellingChange]

    def cover(self, wanted: Gaps) -> None:
        """Add changes that fit the `wanted` gaps, but none that a ``.dic`` file could not hold."""
        text = self.corpus.text
        left, right = max(self.edit.cut_before, 1), max(self.edit.cut_after, 1)
        matches = np.flatnonzero(text == text[wanted[0]])
        for offset in range(-left, right):
            matches = matches[text.take(matches + offset, mode="clip") == text[wanted[0] + offset]]
        self._grow(wanted, matches, left, right)

    def _grow(self, wanted: Gaps, matches: Gaps, left: int, right: int) -> None:
        text = self.corpus.text
        # One gap cannot hold two triggers, so another edit must never match.
        alone = np.count_nonzero(self.corpus.labels[matches] == CHANGE) == len(wanted)
        doubt = left + right < _TELLING
        sure = alone and len(wanted) >= _SURE * (len(matches) + doubt)
        sides = [offset for offset in (right, -left - 1) if text[wanted + offset].all()]
        sides = sides or [offset for offset in (right, -left - 1) if text[wanted + offset].any()]
        last_chance = not sides or left + right >= _WIDEST
        if sure or last_chance:
            change = self._change(wanted[0], left, right)
            if not any(are_rivals(change, other) for other in self.found):
                self.found.append(change)
                return
            if last_chance:
                return
            sides = sides[:1]  # a letter on the right ends most clashes
        offset = max(sides, key=lambda side: self._purity(wanted, matches, side))
        for code in np.unique(text[wanted + offset]):
            some, others = (gaps[text[gaps + offset] == code] for gaps in (wanted, matches))
            if code:
                self._grow(some, others, left + (offset < 0), right + (offset > 0))
            else:  # these words end here, so their context can only grow on the other side
                self._grow(some, matches, left, right)

    def _purity(self, wanted: Gaps, matches: Gaps, offset: int) -> float:
        """Large if the letter at `offset` leaves few groups, each of mostly wanted gaps."""
        hits, total = (
            np.bincount(self.corpus.text[gaps + offset], minlength=256)
            for gaps in (wanted, matches)
        )
        return float((hits**2 / (total + 1)).sum())

    def _change(self, gap: int, left: int, right: int) -> SpellingChange:
        codes = self.corpus.text[gap - left : gap + right]
        context = "".join(self.corpus.alphabet[code - 1] for code in codes)
        broken = self.edit._replace(at=left).split(context)
        return SpellingChange(context[:left], context[left:], *broken)
