from typing import Any

import click

from patgen_nn.commands.shared import (
    PATH,
    column_option,
    encoding_option,
    print_lines,
    progress_bars,
    spelling_option,
    without_collections,
)
from patgen_nn.induction.profile import PROFILES, Profile


@click.command()
@click.argument("word_list", metavar="LIST", type=PATH)
@click.option("--out", type=PATH, required=True, help="The .dic file to write.")
@click.option(
    "--profile",
    help=f"{', '.join(PROFILES)}, or levels as '1 3 1 5 1 / 2 6 1 3 1'.  [default: search for one]",
)
@click.option(
    "--wrong-cost",
    type=click.IntRange(1, 100),
    help="For the search: how many missed breaks are as bad as a wrong one.  [default: 1]",
)
@click.option("--max-size", type=click.IntRange(1), metavar="KB", help="The file's size limit.")
@click.option("--lang", help="Take alphabet, margins and spelling changes from this language.")
@click.option(
    "--margins",
    type=(click.IntRange(1, 14),) * 2,
    metavar="LEFT RIGHT",
    help="Fewest letters before and after a break.  [default: 2 2]",
)
@spelling_option
@column_option
@click.option("--seed", type=click.IntRange(0), default=0, help="Of the validation split.")
@encoding_option
@without_collections()
def induce(
    profile: str | None, wrong_cost: int, max_size: int | None, lang: str | None, **options: Any
) -> None:
    """Make patterns from a hyphenated LIST alone, with no tagger."""
    if profile is not None and wrong_cost:
        raise click.UsageError("--wrong-cost steers the search, so it cannot go with --profile")
    levels = None if profile is None else Profile.parse(profile)
    from patgen_nn.language.settings_file import named_language
    from patgen_nn.pipeline.induce import induce_dictionary

    options |= {"wrong_cost": wrong_cost or 1, "max_size": max_size and max_size * 1000}
    language = named_language(lang) if lang else None
    with progress_bars() as progress:
        result = induce_dictionary(profile=levels, language=language, progress=progress, **options)
    print_lines(result.notes, err=True)
    if levels is None:
        click.echo(f"Profile: {result.profile}")
    if changes := [f"{old} > {new}" for old, new in result.language.changes.items()]:
        click.echo(f"Spelling changes: {len(changes):,}, such as {', '.join(changes[:3])}")
    click.echo(f"Words: {result.words:,}; broken otherwise by the patterns: {result.wrong_words:,}")
    click.echo(f"Wrote {options['out']}: {len(result.patterns):,} patterns, {result.size:,} bytes")
    if seams := result.seams:
        counts = f"{len(seams.patterns):,} patterns in two levels, {seams.size:,} bytes"
        click.echo(f"Wrote {seams.dic}: {counts}; words broken otherwise: {seams.wrong_words:,}")
        click.echo(f"Wrote {seams.tex}: the seams alone")
    click.echo(f"Checked in {', '.join(result.engines)}")
