import shlex
from pathlib import Path
from typing import Any

import click

from patgen_nn.commands.shared import (
    PATH,
    corrections_option,
    dic_option,
    language_option,
    locale_option,
    print_lines,
)


@click.command()
@click.argument("program", type=click.Choice(["libreoffice", "tex"]))
@click.argument("folder", type=PATH, required=False)
@language_option
@dic_option
@corrections_option
@locale_option
@click.option("--shared", is_flag=True, help="LibreOffice: for all users. Root needs this.")
@click.option("--dry-run", is_flag=True, help="Print the steps, and change nothing.")
@click.option("--uninstall", is_flag=True, help="Remove what install has added.")
def install(program: str, folder: Path | None, dic: Path | None, lang: str, **options: Any) -> None:
    """Make LibreOffice or TeX use a dictionary: that of --lang, of --dic, or in a build FOLDER."""
    from patgen_nn.export.installations import forget_installation, note_installation
    from patgen_nn.language.folders import user_files
    from patgen_nn.pipeline import install_libreoffice, install_tex
    from patgen_nn.pipeline.convert import open_choice
    from patgen_nn.pipeline.languages import Choice

    if folder and dic:
        raise click.UsageError("give FOLDER or --dic, not both")
    if program == "tex" and options.pop("shared"):
        raise click.UsageError("--shared is for LibreOffice; TeX's files go to your TEXMFHOME")
    path, locale, corrections = folder or dic, options.pop("locale"), options.pop("corrections")
    chosen, removing = Choice.of(lang, path, corrections), options.pop("uninstall")
    source = open_choice(chosen._replace(pending=()) if removing else chosen, locale)
    installer = install_tex if program == "tex" else install_libreoffice
    if removing:
        print_lines(installer.uninstall(source.edition, **options))
    else:
        print_lines(installer.install(source, **options))
    name = f"{program}-{source.edition.locale}"
    if options["dry_run"]:
        return
    if removing:
        forget_installation(name)
        return
    again = ["--dic", str(path.absolute())] if path else ["--lang", lang]
    again += [part for one in corrections for part in ("--corrections", str(one.absolute()))]
    again += ["--locale", locale] * bool(locale) + ["--shared"] * options.get("shared", False)
    sources = [chosen.files[0] if path else user_files(chosen.files[0])[0], *corrections]
    note_installation(name, shlex.join(["patgen-nn", "install", program, *again]), sources)
