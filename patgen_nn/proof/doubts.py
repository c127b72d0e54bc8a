"""From the weighed stretches of a word to what a typesetter is told about it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from patgen_nn.core.breaks import Break, hyphenated
from patgen_nn.core.letters import written_breaks
from patgen_nn.language.settings import Language
from patgen_nn.proof.known_labels import KnownLabels
from patgen_nn.proof.line_ends import LineEnd
from patgen_nn.proof.manuscript import Context
from patgen_nn.proof.panel import CORRECTIONS, FOREIGN, LISTS, TAGGER, Panel
from patgen_nn.proof.stretches import Reading, Weighed, reading_in

# The least chance for a word to be listed. Without a syllable rule, the sources differ in every
# tenth word, and mostly by convention.
_LEAST_WITH_RULE, _LEAST_WITHOUT = 0.03, 0.15
LIKELY = 0.5  # for it to be called wrong
_COUNT_DAMPING = 0.5  # a word that stands four times as often weighs twice as much


class Judged(NamedTuple):
    """One dictionary's breaks of a word."""

    name: str
    breaks: list[Break]
    uncorrected: list[Break]


@dataclass(frozen=True)
class Doubt:
    word: str  # folded
    count: int
    chance: float  # that one of its breaks is wrong; good for ranking, and no more
    breaks: list[Break]  # the dictionary's
    better: list[Break]  # the likeliest if that is so
    faulty: list[Break]  # those in doubt
    reason: str
    opinions: dict[str, str]  # the broken word by source
    only_in: str | None  # the dictionary, if there are two and the other is not in doubt
    line_ends: list[LineEnd]  # where a PDF prints a faulty break
    context: Context | None = None

    @property
    def dictionary(self) -> str:
        return hyphenated(self.word, self.breaks)

    @property
    def suggested(self) -> str:
        return hyphenated(self.word, self.better)

    @property
    def level(self) -> str:
        return "wrong" if self.chance >= LIKELY else "doubtful"

    @property
    def importance(self) -> tuple[bool, float]:
        times = len(self.line_ends) or self.count
        return self.chance >= LIKELY, self.chance * times**_COUNT_DAMPING

    @property
    def printed(self) -> list[str]:
        """Each faulty line end once: ``as-szony``."""
        return list(dict.fromkeys("-".join(end.spot.split(self.word)) for end in self.line_ends))

    @property
    def pages(self) -> list[int]:
        return sorted({end.page for end in self.line_ends})

    @property
    def written(self) -> str:
        """With the capitals that it has in its context."""
        seen = self.context.word if self.context else self.word
        if self.line_ends:  # there it is split, and perhaps respelt
            seen = self.word.upper() if seen.isupper() else seen[0] + self.word[1:]
        return seen if seen.lower() == self.word and len(seen) == len(self.word) else self.word

    def as_written(self, breaks: list[Break]) -> str:
        return hyphenated(self.written, written_breaks(self.written, lambda _: breaks))


class _Fault(NamedTuple):
    chance: float
    stretch: Weighed
    reading: Reading


class Judge:
    def __init__(self, language: Language, panel: Panel, corrections: KnownLabels) -> None:
        self._language, self._panel, self._corrections = language, panel, corrections
        self._least = _LEAST_WITH_RULE if language.syllables else _LEAST_WITHOUT

    def doubt(
        self,
        word: str,
        count: int,
        judged: Sequence[Judged],
        line_ends: Sequence[LineEnd],
        is_to_be_set: bool,
    ) -> Doubt | None:
        """Of a disputed word. A dictionary's breaks matter only in a text that is yet to be set."""
        printed = [[end.spot] for end in line_ends]
        weighed = self._panel.weigh(word, [*(one.breaks for one in judged), *printed])
        stretches = [self._corrected(word, stretch, judged) for stretch in weighed]
        faults = [self._faults(word, stretches, one.breaks) for one in judged]
        in_print = [(end, self._faults(word, stretches, [end.spot])) for end in line_ends]
        # Of two dictionaries in equal doubt, the first is shown.
        worst = max(range(len(judged)), key=lambda n: round(_chance(faults[n]), 2))
        found = [fault for _, some in in_print for fault in some] + faults[worst] * is_to_be_set
        if not found:
            return None
        shown = worst if is_to_be_set and faults[worst] else 0
        main = max(found, key=lambda fault: fault.chance)
        better = self._better(word, stretches, judged[shown].breaks, main)
        faulty = [spot for fault in found for spot in fault.reading if spot not in better]
        spared = any(set(faulty).isdisjoint(one.breaks) for one in judged)
        opinions = {name: hyphenated(word, b) for name, b in self._panel.opinions[word].items()}
        return Doubt(
            word,
            count,
            main.chance,
            judged[shown].breaks,
            better,
            list(dict.fromkeys(faulty)),
            _reason(main, is_made=set(main.reading) <= set(judged[shown].breaks)),
            opinions,
            judged[shown].name if spared and is_to_be_set and faults[shown] else None,
            [end for end, some in in_print if some],
        )

    def _corrected(self, word: str, stretch: Weighed, judged: Sequence[Judged]) -> Weighed:
        """The user has settled a corrected word, and its forms as far as they follow it."""
        gaps, own = stretch.gaps, self._corrections.breaks(word)
        settled = [
            now
            for one in judged
            if (now := reading_in(gaps, one.breaks)) != reading_in(gaps, one.uncorrected)
            or now == self._corrections.of_stem(word, gaps)
        ]
        if own is not None and not self._corrections.is_open(word, gaps):
            settled = [reading_in(gaps, own)]
        return Weighed(gaps, {settled[0]: 1}, {settled[0]: [CORRECTIONS]}) if settled else stretch

    def _faults(self, word: str, stretches: list[Weighed], breaks: list[Break]) -> list[_Fault]:
        found = []
        for stretch in stretches:
            reading = reading_in(stretch.gaps, breaks)
            chance = stretch.doubt(reading)
            if chance >= self._least and not self._is_harmless(word, stretch, reading):
                found.append(_Fault(chance, stretch, reading))
        return found

    def _is_harmless(self, word: str, stretch: Weighed, reading: Reading) -> bool:
        """The rule parts two vowels. Some sources do not before a seam, rá-di(-)ó-jel: that is
        a matter of taste. In a foreign word the two may be one sound."""
        backers = stretch.backers.get((), [])
        between_vowels = len(stretch.gaps) == 1 and word[reading[0].at] in self._language.vowels
        is_taste = between_vowels and not stretch.rival(reading) and self._language.syllables
        return bool(is_taste) and {FOREIGN, LISTS, CORRECTIONS}.isdisjoint(backers)

    def _better(
        self, word: str, stretches: list[Weighed], breaks: list[Break], main: _Fault
    ) -> list[Break]:
        """The main fault mended. A seam also decides the break after it, há-za-mig or ház-amig,
        so the source that has the mended stretch is followed there."""
        rival, opinions = main.stretch.rival(main.reading), self._panel.opinions[word]
        names = (name for name in main.stretch.backers.get(rival, []) if name in opinions)
        champion = opinions.get(next(names, ""), [])
        gaps = main.stretch.gaps
        # A new seam right before the stretch's vowel must not leave that vowel alone.
        follows_seam = self._language.syllables and len(gaps) > 1 and Break(gaps[-1]) in rival
        found: list[Break] = []
        for stretch in stretches:
            reading = reading_in(stretch.gaps, breaks)
            likeliest = max(stretch.chances, key=stretch.chances.__getitem__)
            if stretch is main.stretch:
                reading = rival
            elif stretch.chances[likeliest] == 1 or stretch.doubt(reading) >= LIKELY:
                reading = likeliest
            elif not reading and stretch.gaps.start == main.stretch.gaps.stop:
                reading = reading_in(stretch.gaps, champion)
            if not (stretch.chances[likeliest] == 1 or stretch is main.stretch) and follows_seam:
                reading = tuple(spot for spot in reading if spot.at != main.stretch.gaps.stop)
            found += reading
        return found


def _chance(faults: list[_Fault]) -> float:
    return max((fault.chance for fault in faults), default=0)


def _reason(fault: _Fault, is_made: bool) -> str:
    backers = fault.stretch.backers
    rivals = list(dict.fromkeys(backers.get(fault.stretch.rival(fault.reading), [])))
    if not is_made and fault.chance >= LIKELY and CORRECTIONS not in rivals:
        return "the dictionary has no such break: other patterns or a soft hyphen made it"
    if not rivals:
        return (
            "the tagger is unsure"
            if TAGGER in backers.get(fault.reading, [])
            else "an unusual break"
        )
    listed = " and ".join(filter(None, [", ".join(rivals[:-1]), rivals[-1]]))
    return f"suggested by {listed}"
