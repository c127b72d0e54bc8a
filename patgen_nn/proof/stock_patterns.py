"""The patterns that a program has when nothing is installed."""

import os
import shutil
from dataclasses import replace
from pathlib import Path
from subprocess import run

from patgen_nn.evaluate.engines import stock_dictionary
from patgen_nn.language.edition import Edition
from patgen_nn.language.settings import Language
from patgen_nn.patterns.dictionary import Dictionary
from patgen_nn.patterns.load import load_dictionary

_SYSTEM_FOLDER = Path("/usr/share/hyphen")  # where Linux distributions keep LibreOffice's


def in_tex(language: Language) -> list[Path]:
    """Those of this machine's TeX, if it has one. Ours, in TEXMFHOME or here, do not count."""
    edition = Edition.of(language)
    names = [f"hyph-{edition.tex_name}.tex", *["hyphen.tex"] * bool(edition.tex_languages)]
    if not (program := shutil.which("kpsewhich")):
        return []
    settings, folder = os.environ | {"TEXMFHOME": os.devnull}, Path(program).parent
    found = run([program, *names], capture_output=True, env=settings, cwd=folder)
    return [Path(os.fsdecode(line)) for line in found.stdout.splitlines()]


def in_libreoffice(language: Language) -> list[Path]:
    """Pyphen bundles LibreOffice's dictionaries; a distribution may have an older one."""
    locale = Edition.of(language).locale.replace("-", "_")
    found = stock_dictionary(locale), _SYSTEM_FOLDER / f"hyph_{locale}.dic"
    return [path for path in found if path and path.is_file()]


def opened(path: Path, language: Language) -> Dictionary:
    """With our margins, since the program's own settings decide those."""
    return replace(load_dictionary(path), margins=(language.left_min, language.right_min))
