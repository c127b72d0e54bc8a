import sys
from pathlib import Path

import click

from patgen_nn.commands.common import PATH


@click.command()
@click.argument("words", nargs=-1)
@click.option("--lang", default="hu", show_default=True, help="A bundled language.")
@click.option("--dic", type=PATH, help="Any libhyphen .dic file, in place of --lang.")
def hyphenate(words: tuple[str, ...], lang: str, dic: Path | None) -> None:
    """Print each of WORDS, or of standard input, with its breaks: asz-szony."""
    from patgen_nn.pipeline.hyphenate import Hyphenator

    hyphenator = Hyphenator(lang, dic)
    for word in words or sys.stdin.read().split():
        click.echo(hyphenator.word(word))
