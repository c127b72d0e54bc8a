"""Choosing the few beginnings of words at which a correction's patterns stand.

``.motor`` reaches every form of motor in one line, but motorizál too. So either each form gets a
longer beginning of its own, or ``.motori`` restores the old breaks: whichever takes fewer lines.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from itertools import groupby

from patgen_nn.core.breaks import Break
from patgen_nn.correct.corrections_file import fits_a_pattern
from patgen_nn.correct.family import START, Goal
from patgen_nn.correct.set_patch import Patch, faults

Faults = tuple[tuple[int, Break | None], ...]


class Placement:
    """Patches until each word meets its goal. `strangers` keep the breaks that they have."""

    def __init__(self, patch: Patch, goals: dict[str, Goal], strangers: list[str]) -> None:
        self._patch, self._goals = patch, goals
        self._strangers = sorted(f".{word}." for word in strangers)
        self._found: dict[str, Faults] = {}

    def settle(self) -> None:
        for text, words in groupby(sorted(self._goals), lambda word: f".{word}."[: START + 1]):
            self._settle(text, list(words))

    def _settle(self, text: str, words: list[str]) -> None:
        """`words` are those with a goal for which ``.word.`` begins with `text`."""
        if not any(map(self._faults, words)):
            return
        if text[1:].endswith("."):
            self._patch.impose(words[0], self._goals[words[0]].wanted, len(text))
            return
        if leader := self._leader(text, words):
            words = [*words, *self._guarded(text)]
            wanted, last_shared, _ = self._goals[leader]
            last = min(last_shared, len(text) - 2)
            self._patch.impose(leader, {g: s for g, s in wanted.items() if g <= last}, len(text))
            for word in words:
                self._found.pop(word, None)
        for longer, some in groupby(sorted(words), lambda word: f".{word}."[: len(text) + 1]):
            self._settle(longer, list(some))

    def _faults(self, word: str) -> Faults:
        if word not in self._found:
            self._found[word] = faults(self._patch, word, self._goals[word].wanted)
        return self._found[word]

    def _leader(self, text: str, words: list[str]) -> str | None:
        """A word whose breaks are best given to all that begin with `text`, if there is one."""
        size, goals = len(text), self._goals
        needs = {}
        for word in words:
            if goals[word].reach <= size:
                need = tuple(f for f in self._faults(word) if f[0] <= goals[word].last_shared)
                if need and need[-1][0] <= size - 2:
                    needs[word] = need
        if not needs:
            return None
        need = Counter(needs.values()).most_common(1)[0][0]
        helped = [word for word in needs if needs[word] == need]
        strangers = [one[1:-1] for one in self._strangers[self._span(text)]]
        hurt = [w for w in words if any(goals[w].wanted.get(g, s) != s for g, s in need)]
        if not hurt and not strangers:
            return helped[0]
        saved = _lines_saved(helped, hurt + strangers, size - 1)
        worth = saved > 1 and all(map(fits_a_pattern, strangers))
        gaps = [gap for gap, _ in need]
        undoable = worth and all(
            self._patch.can_undo(w, gaps) for w in (helped[0], *hurt, *strangers)
        )
        return helped[0] if undoable else None

    def _guarded(self, text: str) -> list[str]:
        """Make its present breaks the goal of each stranger that a pattern is about to reach."""
        span = self._span(text)
        words = [one[1:-1] for one in self._strangers[span]]
        del self._strangers[span]
        for word in words:
            now = {spot.at: spot for spot in self._patch.views(word)[0]}
            self._goals[word] = Goal({g: now.get(g) for g in range(1, len(word))}, len(word), 0)
        return words

    def _span(self, text: str) -> slice:
        return slice(*(bisect_left(self._strangers, key) for key in (text, f"{text}\uffff")))


def _lines_saved(helped: list[str], hurt: list[str], size: int) -> int:
    """By a line for the `size` letters that all these words begin with, not counting that line.

    It spares one at each next letter that leads to helped words, and costs one at each that leads
    to hurt ones. Where a letter leads to both, the letters after it decide.
    """
    saved, branches = 0, defaultdict[str, tuple[list[str], list[str]]](lambda: ([], []))
    for side, words in enumerate((helped, hurt)):
        for word in words:
            branches[word[size : size + 1]][side].append(word)
    for good, bad in branches.values():
        lead = _lines_saved(good, bad, size + 1) if good and bad else len(good) - len(bad)
        saved += (lead > 0) - (lead < 0)
    return saved
