"""How far apart several ways of breaking the same words are: figures, tables and a map."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase as LETTERS

import numpy as np

from patgen_nn.core.break_table import BreakTable, Flags
from patgen_nn.reports.charts import Point, line_chart
from patgen_nn.reports.pages import render_page

_COLUMNS, _ROWS = 60, 15  # of the drawn map; a character is twice as high as wide
Opinions = tuple[BreakTable, Flags]  # the breaks, and the words on which there is an opinion


@dataclass(frozen=True)
class SideBySide:
    """Every list, and every row and column of a table, is in the order of `names`."""

    names: list[str]
    words: int
    source: str  # what the words are
    margins: tuple[int, int]  # the widest of all; only breaks inside them count
    coverage: list[float]  # the share of the words on which it has an opinion
    agreement: list[list[float | None]]  # the share of commonly covered words broken alike
    distance: list[list[float]]  # the share of the breaks in those that only one makes
    map: list[tuple[float, float]]  # points at about those distances


def agreement_and_distance(one: Opinions, other: Opinions) -> tuple[float | None, float]:
    """On the words that both cover; None and 1 if there are none.

    ``al-ma-fa`` and ``al-mafa`` do not agree, and share one of two breaks: a distance of 0.5.
    """
    table, both = one[0], one[1] & other[1]
    if not both.any():
        return None, 1.0
    differs, ours, theirs = table.differs(other[0]), table.codes > 0, other[0].codes > 0
    alone = table.count(differs & ours)[both] + table.count(differs & theirs)[both]
    made = alone.sum() + table.count(~differs & ours)[both].sum()
    return float(np.mean(alone == 0)), float(alone.sum() / max(made, 1))


def flat_map(distances: Sequence[Sequence[float]]) -> list[tuple[float, float]]:
    """Points in the plane whose distances come close to these: classical scaling.

    >>> [(round(x, 6), abs(round(y, 6))) for x, y in flat_map([[0, 2], [2, 0]])]
    [(-1.0, 0.0), (1.0, 0.0)]
    """
    centre = np.eye(len(distances)) - 1 / len(distances)
    spread, axes = np.linalg.eigh(-0.5 * centre @ np.square(distances) @ centre)
    points = axes[:, :-3:-1] * np.sqrt(spread[:-3:-1].clip(0))
    points *= np.where(points[0] > 0, -1, 1)  # an axis may point either way; choose one
    return [(x, y) for x, y in points.tolist()]


def tables(result: SideBySide) -> dict[str, tuple[list[str], list[list[str]]]]:
    """The header and the rows of each table, by its title."""
    keys = list(LETTERS[: len(result.names)])
    names = [f"{key}  {name}" for key, name in zip(keys, result.names, strict=True)]
    agreement = [["-" if s is None else f"{s:.2%}" for s in row] for row in result.agreement]
    distance = [[f"{value:.4f}" for value in row] for row in result.distance]
    contents = {
        "Coverage": (["words"], [[f"{share:.2%}"] for share in result.coverage]),
        "Agreement: words broken alike, of those that both cover": (keys, agreement),
        "Distance: the share of their breaks that only one makes": (keys, distance),
    }
    return {
        title: (["", *header], [[name, *row] for name, row in zip(names, rows, strict=True)])
        for title, (header, rows) in contents.items()
    }


def text_map(result: SideBySide) -> str:
    """Each contender's letter at its place. Letters at one place stand side by side."""
    xs, ys = zip(*result.map, strict=True)
    unit = max((max(xs) - min(xs)) / _COLUMNS, (max(ys) - min(ys)) / (2 * _ROWS), 1e-7)
    places = [((x - min(xs)) / unit, (max(ys) - y) / unit) for x, y in result.map]
    rows: dict[int, str] = {}
    for (x, y), key in sorted(zip(places, LETTERS, strict=False)):
        rows[round(y / 2)] = rows.get(round(y / 2), "").ljust(round(x)) + key
    drawn = [rows.get(row, "") for row in range(min(rows), max(rows) + 1)]
    width = max(map(len, drawn))
    edge = f"+{'-' * (width + 2)}+"
    scale = f"10 columns or 5 rows are a distance of {10 * unit:.4f}"
    return "\n".join([edge, *(f"| {row:<{width}} |" for row in drawn), edge, scale])


def comparison_page(result: SideBySide) -> bytes:
    keys: dict[tuple[float, float], str] = {}
    for (x, y), key in zip(result.map, LETTERS, strict=False):  # equals share one label
        place = round(x, 4), round(y, 4)
        keys[place] = f"{keys.get(place, '')} {key}".lstrip()
    chart = line_chart("", "Distance", [Point(*place, key) for place, key in keys.items()], True)
    return render_page(
        "evaluate/comparison.html.j2", result=result, tables=tables(result), chart=chart
    )
