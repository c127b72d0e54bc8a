from pathlib import Path

import click

from patgen_nn.commands.shared import PATH


@click.command()
@click.argument("program", type=click.Choice(["libreoffice", "tex"]))
@click.argument("folder", type=PATH, required=False)
@click.option(
    "--lang", default="hu", show_default=True, help="A bundled language, with your fixes."
)
@click.option("--dic", type=PATH, help="Any .dic file or TeX patterns, in place of --lang.")
@click.option("--locale", help="Such as de-AT, if the file's name does not give it.")
@click.option("--shared", is_flag=True, help="LibreOffice: for all users. Root needs this.")
@click.option("--dry-run", is_flag=True, help="Print the steps, and change nothing.")
@click.option("--uninstall", is_flag=True, help="Remove what install has added.")
def install(
    program: str,
    folder: Path | None,
    lang: str,
    dic: Path | None,
    locale: str | None,
    shared: bool,
    dry_run: bool,
    uninstall: bool,
) -> None:
    """Make LibreOffice or TeX use a dictionary: that of --lang, of --dic, or in a build FOLDER."""
    from patgen_nn.pipeline import install_libreoffice, install_tex
    from patgen_nn.pipeline.convert import open_source
    from patgen_nn.pipeline.languages import released_dictionary

    if folder and dic:
        raise click.UsageError("give FOLDER or --dic, not both")
    if shared and program == "tex":
        raise click.UsageError("--shared is for LibreOffice; TeX's files go to your TEXMFHOME")
    source = open_source(folder or dic or released_dictionary(lang), locale)
    if program == "tex" and uninstall:
        steps = install_tex.uninstall(source.edition, dry_run)
    elif program == "tex":
        steps = install_tex.install(source, dry_run)
    elif uninstall:
        steps = install_libreoffice.uninstall(source.edition, shared, dry_run)
    else:
        steps = install_libreoffice.install(source, shared, dry_run)
    for step in steps:
        click.echo(step)
