from typing import Any

import click

from patgen_nn.commands.shared import (
    PATH,
    column_option,
    encoding_option,
    print_lines,
    without_collections,
)


@click.command()
@click.argument("words", nargs=-1, metavar="[BRO-KEN-WORD]...")
@click.option("--lang", help="The language to record them for.  [default: hu, without --dic]")
@click.option("--dic", type=PATH, help="Patch this .dic or TeX file, or a build, in place.")
@click.option("--file", "files", type=PATH, multiple=True, help="Corrections, one a line.")
@column_option
@click.option("--corrections", type=PATH, help="Record them in this file of a project.")
@click.option("--undo", is_flag=True, help="Take these words' corrections back, or the last one.")
@click.option("--words", "word_lists", type=PATH, multiple=True, help="More real words to check.")
@click.option("--top", type=click.IntRange(0), default=20, help="Other changed words to show.")
@encoding_option
def fix(top: int, **options: Any) -> None:
    """Record words as they should break, okos-ott-hon, and update the dictionary.

    Inflected forms follow. With no word, the recorded corrections are applied again.
    """
    from patgen_nn.pipeline.fix import fix

    with without_collections():
        fixed = fix(**options)
    print_lines(fixed.notes, err=True)
    for one in fixed.words:
        click.echo(f"{one.after} (as before)" if one.old == one.new else one)
    if fixed.checked:
        click.echo(f"\nOther words changed: {len(fixed.others):,} of {fixed.checked:,} checked")
    else:
        click.echo("\nNo real words are known to check; pass a list with --words.")
    print_lines(f"  {other}" for other in fixed.others[:top])
    if len(fixed.others) > top:
        click.echo(f"  and {len(fixed.others) - top:,} more")
    click.echo(f"\nCorrections: {fixed.corrections}")
    print_lines(f"Dictionary:  {path}" for path in fixed.written)
    click.echo(f"Checked in:  {', '.join(fixed.engines)}")
    if fixed.backup:
        click.echo(f"Original:    {fixed.backup}")
    if not fixed.written:
        click.echo(f"\nOther commands apply them with --corrections {fixed.corrections}")
    if fixed.out_of_date:
        click.echo("\nNow out of date; to renew them, run:")
        print_lines(f"  {command}" for command in fixed.out_of_date)
