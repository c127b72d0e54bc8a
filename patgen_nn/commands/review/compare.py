from typing import Any

import click

from patgen_nn.commands.shared import (
    PATH,
    corrections_option,
    encoding_option,
    json_option,
    print_json,
    print_table,
    without_collections,
    words_option,
)


@click.command()
@click.argument("names", nargs=-1, required=True, metavar="A B [C]...")
@words_option
@corrections_option
@click.option("--lang", help="Whose words to try.  [default: the xx of hyph_xx.dic]")
@click.option("--most", type=click.IntRange(1), default=50_000, help="Try only so many words.")
@click.option("--html", type=PATH, help="Also write the tables and the map to this page.")
@json_option
@encoding_option
@without_collections()
def compare(as_json: bool, **options: Any) -> None:
    """Set dictionaries, taggers and label sources side by side on one corpus.

    Each is a .dic, TeX or tagger file, a language (hu), or one of released:hu, stock:hu,
    tagger:hu, hunspell:hu and list:FILE. --corrections go to the last.
    """
    from patgen_nn.evaluate.side_by_side import tables, text_map
    from patgen_nn.pipeline.compare import compare

    result = compare(**options)
    if as_json:
        print_json(vars(result))
        return
    left, right = result.margins
    click.echo(f"{result.words:,} {result.source}, margins {left} and {right}")
    for title, table in tables(result).items():
        click.secho(f"\n{title}", bold=True)
        print_table(*table)
    click.secho("\nMap", bold=True)
    click.echo(text_map(result))
