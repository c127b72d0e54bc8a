"""The settings of an induction."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from patgen_nn.core.errors import InputError
from patgen_nn.patterns.pattern_set import TRIGGER

MAX_PATTERN_LENGTH = 15
MAX_ROUNDS = 12
MAX_PARAMETER = 2**31 - 1  # of a weight or a threshold, so that gains fit 64 bits
_ROUND_FACTOR = 3


class Level(NamedTuple):
    """A candidate is accepted if ``fixed * good - spoilt * bad >= threshold``."""

    digit: int  # odd levels add breaks, even ones remove them
    shortest: int
    longest: int
    good: int
    bad: int
    threshold: int
    reuse: int = 0  # if set, letter strings that have a line already go first, at this threshold
    rounds: int = 1  # if more, the level first runs at 3, 9, 27... times its thresholds

    def stricter(self, factor: float) -> "Level":
        def scaled(threshold: int) -> int:
            return min(max(1, round(threshold * factor)), 2**62)

        return self._replace(
            threshold=scaled(self.threshold),
            reuse=self.reuse and scaled(self.reuse),
        )

    def in_rounds(self) -> list["Level"]:
        """Strong patterns of any length go first, so that weak short ones cannot crowd them out."""
        return [self.stricter(_ROUND_FACTOR**left) for left in reversed(range(self.rounds))]


@dataclass(frozen=True)
class Profile:
    levels: tuple[Level, ...]
    price: float = 0  # the weight that a pattern must save for each letter, or it is pruned
    wrong_cost: int = 1  # in pruning, a wrong break counts as this many missed ones

    def __post_init__(self) -> None:
        # A whole number would take the 8 bits of the lengths that it is multiplied with.
        object.__setattr__(self, "price", float(self.price))

    @classmethod
    def parse(cls, text: str, price: float = 0, wrong_cost: int = 1) -> "Profile":
        """A profile's name, or levels such as ``2 4 1 1 1 / 3 5 1 2 1``; ``-`` skips a digit."""
        levels = []
        for digit, row in enumerate(PROFILES.get(text, text).split("/"), 1):
            numbers = row.split()
            if numbers == ["-"]:
                continue
            if digit > 9 or len(numbers) not in (5, 6, 7) or not all(map(str.isdecimal, numbers)):
                raise InputError(
                    f"unknown profile {text!r}; use {', '.join(PROFILES)}, or up to nine levels "
                    "as 'shortest longest good bad threshold / ...'"
                )
            if max(map(len, numbers)) > 10 or max(map(int, numbers)) > MAX_PARAMETER:
                raise InputError(
                    f"level {digit} of the profile has a number above {MAX_PARAMETER:,}"
                )
            level = Level(digit, *map(int, numbers))
            if min(level[:6]) < 1 or not level.shortest <= level.longest <= MAX_PATTERN_LENGTH:
                cause = f"lengths run from 1 to {MAX_PATTERN_LENGTH}, and weights from 1"
                raise InputError(f"level {digit} of the profile is out of range: {cause}")
            if not 1 <= level.rounds <= MAX_ROUNDS:
                raise InputError(f"level {digit} of the profile needs 1 to {MAX_ROUNDS} rounds")
            levels.append(level)
        if not levels:
            raise InputError("the profile has no level")
        return cls(tuple(levels), price, wrong_cost)

    def __str__(self) -> str:
        """The levels as `parse` reads them.

        >>> str(Profile.parse("1 3 1 5 1 / - / 2 6 1 3 4 2"))
        '1 3 1 5 1 / - / 2 6 1 3 4 2'
        """
        rows = ["-"] * max(level.digit for level in self.levels)
        for level in self.levels:
            count = 7 if level.rounds > 1 else 6 if level.reuse else 5
            rows[level.digit - 1] = " ".join(map(str, level[1 : 1 + count]))
        return " / ".join(rows)

    @property
    def longest(self) -> int:
        return max((level.longest for level in self.levels), default=1)

    def around_triggers(self) -> "Profile":
        """For spelling changes: leave the trigger's digit free, and have the two above it."""
        levels = {digit: Level(digit, 2, max(self.longest, 9), 1, 9, 1) for digit in (8, 9)}
        levels |= {level.digit: level for level in self.levels if level.digit != TRIGGER}
        return replace(self, levels=tuple(sorted(levels.values())))

    def stricter(self, factor: float) -> "Profile":
        """Ask `factor` times as much of every pattern."""
        levels = tuple(level.stricter(factor) for level in self.levels)
        return replace(self, levels=levels, price=self.price * factor)


_WORTLISTE = "1 3 2 3 1 / 2 4 1 5 1 / 3 5 1 6 1 / 4 6 1 7 1"
PROFILES = {
    "base": "2 4 1 1 1 / 3 5 1 2 1 / 4 7 1 3 1 / 5 9 1 4 1",
    "cshyphen": "1 3 1 5 1 / 1 3 1 5 1 / 2 6 1 3 1 / 2 7 1 3 1",
    "wortliste": _WORTLISTE,
    "w8": f"{_WORTLISTE} / 5 12 1 8 1 / 6 12 1 9 1 / 7 12 1 9 1 / 8 12 1 9 1",
}
