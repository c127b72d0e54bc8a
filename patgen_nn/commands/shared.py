"""Options and output that several commands share."""

import gc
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
language_option = click.option("--lang", default="hu", show_default=True, help="A code or folder.")
dic_option = click.option(
    "--dic", type=PATH, help="Any .dic or TeX file, or a build, in place of --lang."
)
corrections_option = click.option(
    "--corrections", type=PATH, multiple=True, help="A project's corrections, to apply on top."
)
column_option = click.option(
    "--column", help="Which of a table's columns to read: names or numbers."
)
words_option = click.option("--words", "word_lists", type=PATH, multiple=True, help="Words to try.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, with every word.")
locale_option = click.option("--locale", help="Such as de-AT, if the file's name does not give it.")


def print_json(document: object) -> None:
    import json  # late, for a quick start

    click.echo(json.dumps(document, ensure_ascii=False, indent=1))


def print_lines(lines: Iterable[object], err: bool = False) -> None:
    click.echo("".join(f"{line}\n" for line in lines), nl=False, err=err)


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


@contextmanager
def without_collections() -> Iterator[None]:
    """Numba and long word lists make so many lasting objects that scanning them slows a run."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
