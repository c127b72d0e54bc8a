"""A comparison's tables and map, for a terminal and as a page."""

from string import ascii_uppercase as LETTERS

from patgen_nn.evaluate.side_by_side import SideBySide
from patgen_nn.reports.pages import render_page

_COLUMNS, _ROWS = 60, 15  # of the drawn map; a character is twice as high as wide
_WIDTH, _HEIGHT = 440, 260  # of the page's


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
    """Each system's letter at its place. Letters at one place stand side by side."""
    places, unit = _placed(result, _COLUMNS, 2 * _ROWS)
    rows: dict[int, str] = {}
    for (x, y), key in sorted(zip(places, LETTERS, strict=False)):
        rows[round(y / 2)] = rows.get(round(y / 2), "").ljust(round(x)) + key
    drawn = [rows.get(row, "") for row in range(min(rows), max(rows) + 1)]
    width = max(map(len, drawn))
    edge = f"+{'-' * (width + 2)}+"
    scale = f"10 columns or 5 rows are a distance of {10 * unit:.4f}"
    return "\n".join([edge, *(f"| {row:<{width}} |" for row in drawn), edge, scale])


def comparison_page(result: SideBySide) -> bytes:
    places, unit = _placed(result, _WIDTH, _HEIGHT)
    points: dict[tuple[int, int], str] = {}
    for (x, y), key in zip(places, LETTERS, strict=False):
        near = (spot for spot in points if abs(spot[0] - x) + abs(spot[1] - y) < 12)
        spot = next(near, (round(x), round(y)))
        points[spot] = f"{points.get(spot, '')} {key}".lstrip()
    height = max(y for _, y in points)
    values = {"tables": tables(result), "points": points, "height": height, "unit": unit}
    return render_page("evaluate/comparison.html.j2", result=result, **values)


def _placed(result: SideBySide, width: int, height: int) -> tuple[list[tuple[float, float]], float]:
    """The points in a box, on one scale for both axes, and the distance of one unit."""
    xs, ys = zip(*result.map, strict=True)
    unit = max((max(xs) - min(xs)) / width, (max(ys) - min(ys)) / height, 1e-7)
    return [((x - min(xs)) / unit, (max(ys) - y) / unit) for x, y in result.map], unit
