from typing import Any

import click

from patgen_nn.commands.failures import faults_exit_with_2
from patgen_nn.commands.shared import (
    corrections_option,
    encoding_option,
    json_option,
    print_json,
    without_collections,
    words_option,
)


@click.command()
@click.argument("first", metavar="A")
@click.argument("second", metavar="B")
@words_option
@corrections_option
@click.option("--lang", help="Whose words to try.  [default: the xx of hyph_xx.dic]")
@click.option("--top", type=click.IntRange(0), default=15, help="Words to show of each kind.")
@click.option("--allow", type=click.IntRange(0), default=0, help="Words that may differ.")
@json_option
@encoding_option
@without_collections()
def diff(top: int, allow: int, as_json: bool, **options: Any) -> None:
    """List the words that dictionaries A and B break differently.

    Each is a .dic or TeX file, a language with your fixes (hu), its release (released:hu) or
    Pyphen's (stock:hu). --corrections go to B. Exit status: 0 if they agree, 1 if they differ,
    2 on an error.
    """
    from patgen_nn.pipeline.diff import diff

    with faults_exit_with_2():
        found = diff(**options)
    if as_json:
        rows = [
            {"word": c.word, "a": c.before, "b": c.after, "kind": k, "per_million": c.per_million}
            for k, changes in found.by_kind.items()
            for c in changes
        ]
        print_json({"words": found.words, "source": found.source, "differences": rows})
    else:
        click.echo(f"{len(found):,} of {found.words:,} {found.source} differ.")
        for kind, changes in found.by_kind.items():
            click.secho(f"\n{kind.capitalize()}: {len(changes):,}", bold=True)
            shown = list(map(str, changes[:top]))
            for text, change in zip(shown, changes, strict=False):
                uses = f"{change.per_million:12,.2f} per million" if change.per_million else ""
                click.echo(f"  {text:<{max(map(len, shown))}}{uses}".rstrip())
    raise SystemExit(int(len(found) > allow))
