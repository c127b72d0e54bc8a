from typing import Any

import click

from patgen_nn.commands.make.train import chosen_design, train
from patgen_nn.commands.shared import PATH, print_table, progress_bars

_AS_IN_TRAIN = {
    "lang",
    "out",
    "architectures",
    "ensemble",
    "epochs",
    "seed",
    "spelling",
    "encoding",
}
_SHOWN_TRIALS = 10


@click.command(params=[option for option in train.params if option.name in _AS_IN_TRAIN])
@click.option("--list", "word_list", type=PATH, required=True, help="A hyphenated list.")
@click.option(
    "--trials",
    type=click.IntRange(1),
    default=20,
    show_default=True,
    help="Stop when so many have finished, in all runs together.",
)
@click.option(
    "--storage",
    metavar="FILE|URL",
    help="Where the trials are kept; machines that share it search together.  "
    "[default: OUT.trials]",
)
def tune(architectures: tuple[str, ...], ensemble: str | None, **options: Any) -> None:
    """Search for the settings that suit a list, and write a tagger trained with the best.

    Run an interrupted command again, and it goes on. Raise --trials to search further.
    """
    from patgen_nn.pipeline.tune import tune
    from patgen_nn.tagger.list_examples import HELD_OUT

    with progress_bars() as progress:
        tuned = tune(design=chosen_design(architectures, ensemble), progress=progress, **options)
    for note in tuned.notes:
        click.echo(note, err=True)
    click.echo(
        f"Study {tuned.study}: {len(tuned.trials):,} trials "
        f"on {tuned.validation_words:,} validation words"
    )
    rows: list[list[str | int]] = [
        [
            str(number or "0 (as train)"),
            wrong,
            choice.tags,
            *(f"{x:.2f}" for x in (choice.width, choice.pace, choice.dropout, choice.forget_self)),
        ]
        for rank, (wrong, number, choice) in enumerate(tuned.trials)
        if rank < _SHOWN_TRIALS or number == 0
    ]
    print_table(["Trial", "wrong words", "tags", "width", "pace", "dropout", "forget self"], rows)
    counts = tuned.tagger.report["held_out"][HELD_OUT]
    wrong = f"{counts['wrong']:,} of {counts['words']:,} {HELD_OUT} are wrong"
    click.echo(f"Wrote {options['out']}: {wrong}")
