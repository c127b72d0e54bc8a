from dataclasses import replace
from typing import Any

import click

from patgen_nn.commands.shared import (
    PATH,
    encoding_option,
    print_table,
    progress_bars,
    spelling_option,
)
from patgen_nn.tagger.design import DEFAULT_DESIGN, ENSEMBLES, TAGS, Design


def chosen_design(architectures: tuple[str, ...], ensemble: str | None) -> Design:
    """What ``--arch`` and ``--ensemble`` ask for."""
    design = Design(architectures) if architectures else DEFAULT_DESIGN
    return replace(design, ensemble=ensemble or design.ensemble)


@click.command()
@click.option("--lang", default="hu", show_default=True, help="A language's code or folder.")
@click.option("--out", type=PATH, required=True, help="The tagger to write.")
@click.option("--list", "word_list", type=PATH, help="Learn from this hyphenated list.")
@click.option("--hunspell", type=PATH, metavar="DIR", help="[default: /usr/share/hunspell]")
@click.option(
    "--arch",
    "architectures",
    multiple=True,
    metavar="NAME",
    help="conv-lstm, small-conv, ffnn, cnn, lstm or hyphenn; several make an ensemble.  "
    "[default: a cascade of small-conv and conv-lstm]",
)
@click.option("--ensemble", type=click.Choice(ENSEMBLES), help="[default: mean]")
@click.option("--tags", type=click.Choice(TAGS), default="bm", show_default=True)
@click.option("--epochs", type=click.IntRange(1), help="[default: by the amount of data]")
@click.option("--seed", type=click.IntRange(0, 2**31), default=0, show_default=True)
@spelling_option
@encoding_option
def train(architectures: tuple[str, ...], ensemble: str | None, tags: str, **options: Any) -> None:
    """Train a tagger on a list, or on the language's own label sources.

    Run an interrupted command again, and it goes on after its last whole epoch.
    """
    from patgen_nn.pipeline.train import train

    design = replace(chosen_design(architectures, ensemble), tags=tags)
    with progress_bars() as progress:
        data, notes = train(design=design, progress=progress, **options)
    for note in notes:
        click.echo(note, err=True)
    rows = (
        [kind, count["words"], count["wrong"], f"{1 - count['wrong'] / max(count['words'], 1):.2%}"]
        for kind, count in data.report["held_out"].items()
    )
    print_table(["Kept out of training", "words", "wrong", "as labelled"], rows)
    click.echo(f"Wrote {options['out']}")
