from pathlib import Path

import click

from patgen_nn.commands.shared import (
    PATH,
    corrections_option,
    encoding_option,
    language_option,
    print_lines,
    words_option,
)


@click.command()
@click.argument("dic", type=PATH, required=False)
@language_option
@corrections_option
@words_option
@encoding_option
def verify(
    dic: Path | None,
    lang: str,
    word_lists: tuple[Path, ...],
    encoding: str,
    corrections: tuple[Path, ...],
) -> None:
    """Run DIC through each installed engine, and print the words on which they differ.

    Without --words, they are made up from the patterns. The exit status is 1 if any differ. A
    language or a build's folder may have two dictionaries, and both are run.
    """
    from patgen_nn.lists.known_words import listed_words
    from patgen_nn.pipeline.languages import Choice
    from patgen_nn.pipeline.verify import verify as run_engines

    words = listed_words(word_lists, encoding) if word_lists else None
    with Choice.of(lang, dic, corrections).on_disk() as files:
        results = [run_engines(path, words) for path in files]
    for path, result in zip(files, results, strict=True):
        print_lines(result.differences)
        verdict = (
            f"differ on {len(result.differences):,} of" if result.differences else "agree on all"
        )
        kind = "words" if word_lists else "words made up from the patterns"
        name = f"{path.name}: " * (len(files) > 1)
        click.echo(
            f"{name}{', '.join(result.engines)} {verdict} {result.words:,} {kind}.", err=True
        )
    if results[0].missing:
        click.echo(f"Not installed: {', '.join(results[0].missing)}.", err=True)
    raise SystemExit(int(any(result.differences for result in results)))
