"""The geometry of small charts. The template ``charts.j2`` draws it as inline SVG."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

_TICKS = 5


class Point(NamedTuple):
    x: float
    y: float
    label: str = ""


@dataclass(frozen=True)
class Axis:
    title: str
    ticks: list[float]  # evenly spaced; the first and the last are its ends

    @classmethod
    def around(cls, title: str, values: Sequence[float], least_step: float = 0) -> "Axis":
        """An axis with round ticks that holds all the values.

        >>> Axis.around("KB", [130, 470]).ticks
        [100, 200, 300, 400, 500]
        """
        low, high = min(values), max(values)
        rough = max(((high - low) or abs(high) / 10 or 1) / _TICKS, least_step)
        power = 10 ** math.floor(math.log10(rough))
        step = next(size * power for size in (1, 2, 5, 10) if size * power >= rough)
        first = math.floor(low / step)
        last = max(math.ceil(high / step), first + 1)
        return cls(title, [round(number * step, 10) for number in range(first, last + 1)])

    def share(self, value: float) -> float:
        """How far along the axis the value lies, from 0 to 1."""
        return (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])


@dataclass(frozen=True)
class Chart:
    x: Axis
    y: Axis
    points: list[Point]


def line_chart(x_title: str, y_title: str, points: Sequence[Point]) -> Chart | None:
    """None if there is nothing to draw. The ticks along the bottom are whole numbers."""
    drawn = sorted(point for point in points if math.isfinite(point.x + point.y))
    if not drawn:
        return None
    xs, ys, _ = zip(*drawn, strict=True)
    return Chart(Axis.around(x_title, xs, 1), Axis.around(y_title, ys), drawn)
