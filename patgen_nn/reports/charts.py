"""Small charts as inline SVG, in the colours of the page around them."""

from collections.abc import Sequence
from io import StringIO
from typing import NamedTuple

from markupsafe import Markup

_INK = "#010101"  # stands in for the page's text colour, which is light in a dark theme
_INKED = "text.color", "axes.labelcolor", "axes.edgecolor", "xtick.color", "ytick.color"


class Point(NamedTuple):
    x: float
    y: float
    label: str = ""


def line_chart(x_title: str, y_title: str, points: Sequence[Point], as_map: bool = False) -> str:
    """Empty without points. A map has no line between them, and one scale on both axes."""
    if not points:
        return ""
    from matplotlib import figure, style, ticker  # late: it takes half a second

    # With a salt and no date, the same points give the same bytes.
    settings = {"svg.fonttype": "none", "svg.hashsalt": y_title} | dict.fromkeys(_INKED, _INK)
    with style.context(["default", settings]), StringIO() as svg:
        chart = figure.Figure((5.5, 3.3), layout="constrained")
        axes = chart.add_subplot(xlabel=x_title, ylabel=y_title, xmargin=0.1, ymargin=0.15)
        axes.plot(*list(zip(*sorted(points), strict=True))[:2], "o" if as_map else "o-", gid="data")
        for x, y, label in points:
            axes.annotate(label, (x, y), (0, 7), textcoords="offset points", ha="center")
        if as_map:
            axes.set_aspect("equal", "datalim")
        else:
            axes.xaxis.set_major_locator(ticker.MaxNLocator(6, integer=True))
        metadata = dict.fromkeys(["Creator", "Date", "Format", "Type"]) | {"Title": y_title}
        chart.savefig(svg, format="svg", transparent=True, metadata=metadata)
        return Markup(svg.getvalue()[svg.getvalue().index("<svg") :].replace(_INK, "currentColor"))
