from pathlib import Path

import click

from patgen_nn.commands.shared import PATH, encoding_option
from patgen_nn.export.targets import TARGETS


@click.command()
@click.argument("file", type=PATH, required=False)
@click.option("--lang", default="hu", show_default=True, help="The language, if no FILE is given.")
@click.option("--out", type=PATH, default="out/export", show_default=True, help="Output folder.")
@click.option(
    "--to", "targets", type=click.Choice(TARGETS), multiple=True, help="Repeatable; default: all."
)
@click.option("--locale", help="Such as de-AT, if the name of FILE does not give it.")
@encoding_option
def export(
    file: Path | None,
    lang: str,
    out: Path,
    targets: tuple[str, ...],
    locale: str | None,
    encoding: str,
) -> None:
    """Convert FILE, a .dic file or TeX patterns, for LibreOffice, TeX and the web."""
    from patgen_nn.pipeline.export import export as convert
    from patgen_nn.pipeline.languages import released_dictionary

    result = convert(file or released_dictionary(lang), out, targets or TARGETS, locale, encoding)
    for path in result.paths:
        click.echo(path)
    for loss in result.losses:
        click.echo(f"Note for {loss}", err=True)
