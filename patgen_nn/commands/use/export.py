from pathlib import Path
from typing import Any

import click

from patgen_nn.commands.shared import (
    PATH,
    corrections_option,
    encoding_option,
    language_option,
    locale_option,
    print_lines,
)
from patgen_nn.export import TARGETS


@click.command()
@click.argument("file", type=PATH, required=False)
@language_option
@corrections_option
@click.option("--out", type=PATH, default="out/export", show_default=True, help="Output folder.")
@click.option("--to", "targets", type=click.Choice(TARGETS), multiple=True, default=TARGETS)
@locale_option
@encoding_option
def export(file: Path | None, **options: Any) -> None:
    """Convert FILE, a .dic file, TeX patterns or a build, for LibreOffice, TeX and the web.

    Without FILE, it converts the dictionary of --lang. Without --to, it writes every target.
    """
    from patgen_nn.pipeline.export import export as convert

    result = convert(file, **options)
    print_lines(result.paths)
    print_lines((f"Note for {loss}" for loss in result.losses), err=True)
