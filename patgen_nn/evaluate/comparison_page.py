"""A comparison's tables and map, for a terminal and as a page."""

from string import ascii_uppercase as LETTERS

from patgen_nn.evaluate.distances import SideBySide
from patgen_nn.reports.charts import Point, line_chart
from patgen_nn.reports.pages import render_page

_COLUMNS, _ROWS = 60, 15  # of the drawn map; a character is twice as high as wide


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
