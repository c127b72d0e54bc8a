from typing import Any

import click

from patgen_nn.commands.shared import (
    PATH,
    corrections_option,
    dic_option,
    encoding_option,
    print_lines,
    without_collections,
)


@click.command()
@click.argument("files", nargs=-1, required=True, type=PATH)
@click.option(
    "--to",
    type=click.Choice(["tex", "libreoffice", "indesign"]),
    required=True,
    help="\\hyphenation for LaTeX, a user dictionary, or a word list.",
)
@click.option("--out", type=PATH, help="Write the list here.  [default: standard output]")
@click.option("--lang", help="A code or folder.  [default: that of --dic or --corrections, or hu]")
@corrections_option
@dic_option
@click.option("--stock", type=PATH, multiple=True, help="The program's own pattern file.")
@encoding_option
@without_collections()
def exceptions(**options: Any) -> None:
    """Write the words of FILES that a program's stock patterns break otherwise than we do.

    With this list it sets the book with our breaks and your corrections, and nothing is installed.
    """
    from patgen_nn.pipeline.exceptions import exceptions

    found = exceptions(**options)
    if not options["out"]:
        click.echo(found.content, nl=False)
    stock = " and ".join(map(str, found.stock)) or "no patterns"
    summary = f"{len(found.words):,} of {found.different_words:,} different words"
    print_lines([f"{summary}, compared with {stock}", *found.notes], err=True)
