"""A word is judged a *stretch* at a time: the gaps from one vowel to the next.

gye·r·e·k·é·s·s·z·e·l      stretches:  y|e  e|r|e  e|k|é  é|s|s|z|e  e|l

Sources that break a stretch otherwise are rivals: gyere-késszel or gyerek-ésszel.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from patgen_nn.core.breaks import Break

Reading = tuple[Break, ...]  # the breaks of one stretch; seldom more than one


def stretches_of(word: str, vowels: str) -> list[range]:
    """A stretch's last gap is the one before its closing vowel, or before the last letter.

    >>> stretches_of("ostrom", "o")
    [range(1, 5), range(5, 6)]
    """
    ends = [at + 1 for at, letter in enumerate(word) if letter in vowels]
    return [range(*pair) for pair in pairwise(sorted({1, *ends, len(word)}))]


def reading_in(gaps: range, breaks: Iterable[Break]) -> Reading:
    return tuple(spot for spot in breaks if spot.at in gaps)


@dataclass(frozen=True)
class Weighed:
    """What the sources together make of one stretch."""

    gaps: range
    chances: dict[Reading, float]  # they add up to 1
    backers: dict[Reading, list[str]]  # the sources and signs that speak for each, by name

    def doubt(self, reading: Reading) -> float:
        """The chance that one of these breaks is wrong. To leave a break out is no fault."""
        return sum(p for other, p in self.chances.items() if not set(reading) <= set(other))

    def rival(self, reading: Reading) -> Reading:
        """The likeliest reading if one of these breaks is wrong."""
        rivals = (other for other in self.chances if not set(reading) <= set(other))
        return max(rivals, key=self.chances.__getitem__)
