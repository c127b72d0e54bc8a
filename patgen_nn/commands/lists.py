"""The option of the commands that read a hyphenated list."""

import click

from patgen_nn.formats.trennmuster import SPELLINGS

spelling_option = click.option(
    "--spelling",
    type=click.Choice(list(SPELLINGS)),
    default="reformed",
    show_default=True,
    help="Which fields of the German Trennmuster list to read.",
)
