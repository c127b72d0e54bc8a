"""Options and output that several commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from patgen_nn.core.progress import Progress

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
