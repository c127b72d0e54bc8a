"""Small plots in one style."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

Series = Mapping[str, Sequence[float]]


@contextmanager
def panels(path: Path, count: int = 1) -> Iterator[list[Axes]]:
    figure = Figure(figsize=(6.4 if count == 1 else 9, 3), layout="constrained")
    row = list(figure.subplots(1, count, squeeze=False)[0])
    for axes in row:
        axes.spines[["top", "right"]].set_visible(False)
    yield row
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=100, metadata={"Software": None})


def bars(axes: Axes, groups: Sequence[str], series: Series, label: str) -> None:
    """Horizontal, with a bar for each series in each group."""
    height, rows = 0.8 / len(series), np.arange(len(groups))
    for at, (name, values) in enumerate(series.items()):
        axes.barh(rows + (at + 0.5) * height - 0.4, values, height, label=name)
    axes.set_yticks(rows, groups)
    axes.invert_yaxis()
    axes.set_xlabel(label)
    if len(series) > 1:
        axes.legend(frameon=False, loc="lower left", bbox_to_anchor=(0, 1), ncols=len(series))
