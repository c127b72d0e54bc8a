from pathlib import Path
from typing import Any

import click

from patgen_nn.commands.shared import PATH, dic_option, language_option, locale_option, print_lines


@click.command()
@click.argument("program", type=click.Choice(["libreoffice", "tex"]))
@click.argument("folder", type=PATH, required=False)
@language_option
@dic_option
@locale_option
@click.option("--shared", is_flag=True, help="LibreOffice: for all users. Root needs this.")
@click.option("--dry-run", is_flag=True, help="Print the steps, and change nothing.")
@click.option("--uninstall", is_flag=True, help="Remove what install has added.")
def install(program: str, folder: Path | None, dic: Path | None, lang: str, **options: Any) -> None:
    """Make LibreOffice or TeX use a dictionary: that of --lang, of --dic, or in a build FOLDER."""
    from patgen_nn.pipeline import install_libreoffice, install_tex
    from patgen_nn.pipeline.convert import open_source
    from patgen_nn.pipeline.languages import released_dictionary

    if folder and dic:
        raise click.UsageError("give FOLDER or --dic, not both")
    if program == "tex" and options.pop("shared"):
        raise click.UsageError("--shared is for LibreOffice; TeX's files go to your TEXMFHOME")
    source = open_source(folder or dic or released_dictionary(lang), options.pop("locale"))
    installer = install_tex if program == "tex" else install_libreoffice
    if options.pop("uninstall"):
        print_lines(installer.uninstall(source.edition, **options))
    else:
        print_lines(installer.install(source, **options))
