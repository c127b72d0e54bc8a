from pathlib import Path

import click

from patgen_nn.commands.shared import PATH, encoding_option, progress_bars


@click.command()
@click.argument("file", type=PATH)
@click.option("--lang", default="hu", show_default=True, help="Use this language's tagger.")
@click.option("--tagger", type=PATH, help="A tagger that `train` wrote, in place of --lang.")
@encoding_option
def label(file: Path, lang: str, tagger: Path | None, encoding: str) -> None:
    """Print the words of FILE as the tagger breaks them, one a line."""
    from patgen_nn.lists.word_list import read_words
    from patgen_nn.pipeline.label import Labeller

    listed = read_words(file, encoding)
    labeller = Labeller(lang, tagger)
    with progress_bars() as progress:
        click.echo("\n".join(labeller.words(listed.words, progress)))
    for note in listed.notes(file):
        click.echo(note, err=True)
    if strangers := [word for word in listed.words if not labeller.knows(word)]:
        cause = f"letters outside the {labeller.language.name} alphabet"
        click.echo(f"Left whole for {cause}: {len(strangers):,}, as {strangers[0]!r}", err=True)
