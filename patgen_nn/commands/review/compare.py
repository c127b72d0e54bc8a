import json
from pathlib import Path

import click

from patgen_nn.commands.shared import PATH, encoding_option, print_table
from patgen_nn.commands.startup import without_collections


@click.command()
@click.argument("names", nargs=-1, required=True, metavar="A B [C]...")
@click.option("--words", "lists", type=PATH, multiple=True, help="The words to try.")
@click.option("--lang", help="Whose words to try.  [default: the xx of hyph_xx.dic]")
@click.option("--most", type=click.IntRange(1), default=50_000, help="Try only so many words.")
@click.option("--html", type=PATH, help="Also write the tables and the map to this page.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@encoding_option
@without_collections()
def compare(
    names: tuple[str, ...],
    lists: tuple[Path, ...],
    lang: str | None,
    most: int,
    html: Path | None,
    as_json: bool,
    encoding: str,
) -> None:
    """Set dictionaries, taggers and label sources side by side on one corpus.

    Each is a .dic, TeX or tagger file, a language (hu), or one of released:hu, stock:hu,
    tagger:hu, hunspell:hu and list:FILE.
    """
    from patgen_nn.evaluate.comparison_page import tables, text_map
    from patgen_nn.pipeline.compare import compare

    result = compare(names, lists, lang, most, encoding, html)
    if as_json:
        click.echo(json.dumps(vars(result), ensure_ascii=False, indent=1))
        return
    left, right = result.margins
    click.echo(f"{result.words:,} {result.source}, margins {left} and {right}")
    for title, table in tables(result).items():
        click.secho(f"\n{title}", bold=True)
        print_table(*table)
    click.secho("\nMap", bold=True)
    click.echo(text_map(result))
