from typing import Any

import click

from patgen_nn.commands.make.induce import induce
from patgen_nn.commands.shared import (
    PATH,
    encoding_option,
    print_table,
    progress_bars,
    spelling_option,
)


@click.command(params=[option for option in induce.params if option.name == "margins"])
@click.option("--lang", default="hu", show_default=True, help="A language's code or folder.")
@click.option("--out", type=PATH, help="The folder to write.  [default: out/<lang>]")
@click.option("--list", "word_list", type=PATH, help="A hyphenated list to train a tagger on.")
@click.option("--words", type=PATH, multiple=True, help="More words to cover, one a line.")
@click.option("--corrections", type=PATH, multiple=True, help="Broken words that always win.")
@click.option("--no-recorded", is_flag=True, help="Leave out the corrections that `fix` recorded.")
@click.option("--tagger", type=PATH, help="A tagger that `train` or `tune` wrote.")
@click.option("--max-size", type=click.IntRange(1), metavar="KB", help="The .dic file's limit.")
@click.option(
    "--wrong-cost",
    type=click.IntRange(1, 100),
    default=1,
    show_default=True,
    help="How many missed breaks are as bad as a wrong one.",
)
@spelling_option
@encoding_option
def build(no_recorded: bool, max_size: int | None, **options: Any) -> None:
    """Build a language's dictionary for LibreOffice, TeX, Pyphen and the web."""
    from patgen_nn.pipeline.build import build

    with progress_bars() as progress:
        size = max_size and max_size * 1000
        built = build(recorded=not no_recorded, max_size=size, progress=progress, **options)
    report, dic = built.report, built.paths[0]
    for note in built.notes:
        click.echo(note, err=True)
    print_table(["Labelled by", "words"], [row for row in report.labels.items() if row[1]])
    for row in report.scores:
        click.echo(f"\n{row.words:,} {row.test}, against {row.reference}")
        print_table(["", "wrong words"], row.wrong_words.items())
    for path, corrections_read in built.corrections.items():
        click.echo(f"\nCorrections: {corrections_read:,} from {path}")
    click.echo(f"\nChecked {built.checked_words:,} words in {', '.join(built.engines)}")
    click.echo(f"Wrote {dic}: {report.patterns:,} patterns, {report.size:,} bytes")
    click.echo(f"Beside it: libreoffice/, tex/, web/ and {dic.with_name('report.html').name}")
