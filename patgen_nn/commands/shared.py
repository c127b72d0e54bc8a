"""Options and output that several commands share."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

from patgen_nn.core.progress import Progress
from patgen_nn.lists import SPELLINGS

# Readers report a missing file themselves, in one line and the same way for the API.
PATH = click.Path(path_type=Path)

encoding_option = click.option(
    "--encoding", default="utf-8", show_default=True, help="Encoding of the text files given."
)


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """A bar for each stage on standard error; a line for each where that is no terminal."""
    from rich import progress as rich_progress
    from rich.console import Console

    console = Console(stderr=True)
    columns = (*rich_progress.Progress.get_default_columns(), rich_progress.TimeElapsedColumn())
    bars = rich_progress.Progress(*columns, console=console, disable=not console.is_terminal)
    tasks: dict[str, rich_progress.TaskID] = {}

    def report(stage: str, done: int, total: int) -> None:
        if stage not in tasks:
            tasks[stage] = bars.add_task(stage)
            if not console.is_terminal:
                click.echo(f"{stage}...", err=True)
        bars.update(tasks[stage], completed=done, total=total)

    with bars:
        yield report


def print_table(header: Sequence[str], rows: Iterable[Sequence[str | int]]) -> None:
    """The first column names the row; the others are set to the right."""
    from rich.console import Console
    from rich.table import Column, Table

    columns = (Column(name, justify="right" if at else "left") for at, name in enumerate(header))
    table = Table(*columns, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*(cell if isinstance(cell, str) else f"{cell:,}" for cell in row))
    Console(markup=False, emoji=False, highlight=False).print(table)


spelling_option = click.option(
    "--spelling",
    type=click.Choice(list(SPELLINGS)),
    default="reformed",
    show_default=True,
    help="Which fields of the German Trennmuster list to read.",
)
