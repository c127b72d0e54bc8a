"""The patterns for each engine with a table of limited size: all of them, or the most useful."""

from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, starmap
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from patgen_nn.export import limits
from patgen_nn.export.limits import AndroidTrie, Mask, numbered
from patgen_nn.patterns.pattern_set import PatternSet, format_pattern

if TYPE_CHECKING:
    from patgen_nn.export.worth import Appraisal, Floats

Words = Callable[[], Mapping[str, int]]  # loads words with their weights, if they are needed
_FIREFOX_AIM = 0.97  # of its limit, since the lines that stay take on new shapes
_RARE_LETTERS = 0.001  # the share of words that may go unbroken, to save a bit of the alphabet
_SEARCH_STEPS = 8


@dataclass(frozen=True)
class Fit:
    patterns: PatternSet
    note: str = ""  # what is too large, and what was done about it


class Fitter:
    """Without `words` it only checks: another author's patterns are not ours to thin out."""

    def __init__(self, patterns: PatternSet, words: Words | None, vital: Sequence[str]) -> None:
        """The patterns with the `vital` letters always stay."""
        self._patterns, self._words, self._vital = patterns, words, frozenset(vital)

    def for_firefox(self, render: Callable[[PatternSet], bytes]) -> tuple[Fit, bytes]:
        """Also the file that `render` makes of the result, since the limit applies to its lines."""
        states, shapes = limits.firefox_lines(dic := render(self._patterns))
        size = limits.firefox_bytes(shapes)
        if size <= limits.FIREFOX_BYTES:
            return Fit(self._patterns), dic
        excess = f"their digits take {size:,} bytes of {limits.FIREFOX_BYTES:,}"
        if self._words is None:
            return self._too_large("Firefox", excess), dic
        kept = self._all()
        while limits.firefox_bytes(shapes) > limits.FIREFOX_BYTES:
            kept = self._without_rare_lines(kept, states, shapes)
            states, shapes = limits.firefox_lines(dic := render(self._appraisal.only(kept)))
        return self._fitted("Firefox", kept), dic

    def for_typst(self) -> Fit:
        shapes = limits.typst_shapes(list(starmap(format_pattern, self._patterns.digits.items())))
        unfit = {shape for shape in set(shapes) if not limits.typst_holds(shape)}
        size = limits.typst_digits(shapes)
        if size <= limits.TYPST_DIGITS and not unfit:
            return Fit(self._patterns)
        if self._words is None:
            excess = f"their digits take {size:,} places or more, of {limits.TYPST_DIGITS:,}"
            crowded = size > limits.TYPST_DIGITS
            return self._too_large("Typst", excess if crowded else "a pattern is too long")
        distinct, numbers = list(dict.fromkeys(shapes)), numbered(shapes)
        gains = np.bincount(numbers, self._appraisal.worth) / list(map(len, distinct))
        gains[[shape in unfit for shape in distinct]] = -1

        def fits(chosen: Mask) -> bool:
            return limits.typst_digits(compress(distinct, chosen)) <= limits.TYPST_DIGITS

        return self._fitted("Typst", _best_that_fit(gains, fits)[numbers])

    def for_android(self) -> Fit:
        """Chrome has Android's tables, and Hyphenopoly is built from the same files."""
        digits, trie = self._patterns.digits, AndroidTrie(self._patterns)
        bits = trie.bits(len(set("".join(digits)) - {"."}))
        rules = {
            "Android and Chrome": limits.android_holds,
            "Hyphenopoly": limits.hyphenopoly_holds,
        }
        distinct = set(digits.values())
        unfit = {name: {v for v in distinct if not holds(v)} for name, holds in rules.items()}
        excess = {name: "a pattern is too long" for name in rules if unfit[name]}
        if bits > limits.ANDROID_BITS:
            excess["Android and Chrome"] = f"an entry needs {bits} bits of {limits.ANDROID_BITS}"
        if not excess:
            return Fit(self._patterns)
        if self._words is None:
            notes = (self._too_large(*item).note for item in excess.items())
            return Fit(self._patterns, "; ".join(notes))
        barred = set().union(*unfit.values())
        kept = np.array([values not in barred for values in digits.values()])
        if bits > limits.ANDROID_BITS:
            kept = self._within_bits(trie, kept)
        return self._fitted("Android, Chrome and Hyphenopoly", kept)

    @cached_property
    def _appraisal(self) -> "Appraisal":
        from patgen_nn.export.worth import Appraisal  # late: it loads Numba

        assert self._words is not None
        return Appraisal(self._patterns, self._words(), self._vital)

    def _all(self) -> Mask:
        return np.ones(len(self._patterns), np.bool_)

    def _too_large(self, engine: str, excess: str) -> Fit:
        return Fit(self._patterns, f"the patterns do not fit {engine}: {excess}")

    def _fitted(self, engine: str, kept: Mask) -> Fit:
        used, aside = self._appraisal.differences(kept)
        note = f"{kept.sum():,} of {len(kept):,} patterns fit {engine}; they break {used} words"
        note += f" that chose them, and {aside} others, differently from the whole set"
        return Fit(self._appraisal.only(kept), note)

    def _without_rare_lines(self, kept: Mask, states: list[str], shapes: list[bytes]) -> Mask:
        """Give up the patterns behind the shapes that do least for their bytes."""
        texts = list(self._patterns.digits)
        order = np.array(sorted(np.flatnonzero(kept).tolist(), key=texts.__getitem__))
        ordered = [texts[number] for number in order]
        # A line is a pattern's own, or else is there for all the patterns that start with it.
        first = np.array([bisect_left(ordered, state) for state in states])
        last = first + 1
        for line, state in enumerate(states):
            if first[line] == len(ordered) or ordered[first[line]] != state:
                last[line] = bisect_left(ordered, state + "\U0010ffff")
        worth = np.concatenate([[0], np.cumsum(self._appraisal.worth[order])])
        numbers = numbered(shapes)
        sizes = np.array([len(shape) + 1 for shape in dict.fromkeys(shapes)])
        gains = np.bincount(numbers, worth[last] - worth[first]) / sizes
        room = _FIREFOX_AIM * limits.FIREFOX_BYTES
        gains[numbers[first == last]] = np.inf  # lines that guard the margins at a written hyphen
        staying = _best_that_fit(gains, lambda chosen: bool(sizes[chosen].sum() <= room))
        kept = kept.copy()
        for line in np.flatnonzero(~staying[numbers]).tolist():
            kept[order[first[line] : last[line]]] = False
        return kept

    def _within_bits(self, trie: AndroidTrie, usable: Mask) -> Mask:
        """Share an entry's bits out between the letter, the link and the shape."""
        texts, shares = self._patterns.digits, self._appraisal.letter_weights
        letters = sorted(set("".join(texts)) - {"."}, key=lambda x: (-shares.get(x, 0), x))
        fewer = (1 << len(letters).bit_length() - 1) - 1  # as many as one bit less can number
        if sum(shares.get(letter, 0) for letter in letters[fewer:]) < _RARE_LETTERS:
            usable = usable & list(map(set(letters[fewer:]).isdisjoint, texts))
            letters = letters[:fewer]
        worth = self._appraisal.worth * usable
        by_shape = _ranks(np.bincount(trie.shapes, worth).astype(float))[trie.shapes]
        per_letter = worth / list(map(len, texts))

        def best_with(link_bits: int) -> Mask:
            shape_bits = limits.ANDROID_BITS - len(letters).bit_length() - link_bits
            allowed = usable & (by_shape < (1 << shape_bits) - 1)
            gains = np.where(allowed, per_letter, -1)
            return _best_that_fit(gains, lambda kept: trie.slots(kept) < 1 << link_bits)

        most = trie.slots(usable).bit_length()
        return max(map(best_with, (most, most - 1, most - 2)), key=lambda kept: worth[kept].sum())


def _ranks(gains: "Floats") -> NDArray[np.intp]:
    """Each item's place, counted from the best."""
    return np.argsort(np.argsort(-gains, kind="stable"))


def _best_that_fit(gains: "Floats", fits: Callable[[Mask], bool]) -> Mask:
    """Nearly as many of the best items as fit. One with a negative gain is never taken."""
    ranks, low, high = _ranks(gains), 0, int((gains >= 0).sum())
    if fits(ranks < high):
        return ranks < high
    for _ in range(_SEARCH_STEPS):
        middle = (low + high) // 2
        low, high = (middle, high) if fits(ranks < middle) else (low, middle)
    return ranks < low
