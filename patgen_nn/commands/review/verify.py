from pathlib import Path

import click

from patgen_nn.commands.shared import PATH, encoding_option


@click.command()
@click.argument("dic", type=PATH, required=False)
@click.option("--lang", default="hu", show_default=True, help="The language, if no DIC is given.")
@click.option(
    "--words", "lists", type=PATH, multiple=True, help="Word list; default: made up from DIC."
)
@encoding_option
@click.pass_context
def verify(
    ctx: click.Context, dic: Path | None, lang: str, lists: tuple[Path, ...], encoding: str
) -> None:
    """Run DIC through each installed engine, and print the words on which they differ.

    The exit status is 1 if there are any.
    """
    from patgen_nn.lists.word_list import read_words
    from patgen_nn.pipeline.languages import released_dictionary
    from patgen_nn.pipeline.verify import verify as run_engines

    words: list[str] = []
    for path in lists:
        found = read_words(path, encoding)
        words += found.words
        for note in found.notes(path):
            click.echo(note, err=True)
    result = run_engines(dic or released_dictionary(lang), words if lists else None)
    for difference in result.differences:
        click.echo(difference)
    verdict = f"differ on {len(result.differences):,} of" if result.differences else "agree on all"
    kind = "words" if lists else "words made up from the patterns"
    click.echo(f"{', '.join(result.engines)} {verdict} {result.words:,} {kind}.", err=True)
    if result.missing:
        click.echo(f"Not installed: {', '.join(result.missing)}.", err=True)
    ctx.exit(bool(result.differences))
