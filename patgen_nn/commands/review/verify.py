from pathlib import Path

import click

from patgen_nn.commands.shared import (
    PATH,
    encoding_option,
    language_option,
    print_lines,
    words_option,
)


@click.command()
@click.argument("dic", type=PATH, required=False)
@language_option
@words_option
@encoding_option
def verify(dic: Path | None, lang: str, word_lists: tuple[Path, ...], encoding: str) -> None:
    """Run DIC through each installed engine, and print the words on which they differ.

    Without --words, they are made up from the patterns. The exit status is 1 if any differ.
    """
    from patgen_nn.lists.known_words import listed_words
    from patgen_nn.pipeline.languages import released_dictionary
    from patgen_nn.pipeline.verify import verify as run_engines

    words = listed_words(word_lists, encoding) if word_lists else None
    result = run_engines(dic or released_dictionary(lang), words)
    print_lines(result.differences)
    verdict = f"differ on {len(result.differences):,} of" if result.differences else "agree on all"
    kind = "words" if word_lists else "words made up from the patterns"
    click.echo(f"{', '.join(result.engines)} {verdict} {result.words:,} {kind}.", err=True)
    if result.missing:
        click.echo(f"Not installed: {', '.join(result.missing)}.", err=True)
    raise SystemExit(int(bool(result.differences)))
