"""Finding a language's folder."""

import os
from pathlib import Path

from patgen_nn import dicts
from patgen_nn.core.errors import InputError

BUNDLED = Path(dicts.__file__).parent
SETTINGS = "language.toml"


def bundled_languages() -> list[str]:
    return sorted(path.parent.name for path in BUNDLED.glob(f"*/{SETTINGS}"))


def find_language(lang: str) -> Path | None:
    """The folder of a bundled language's code, or `lang` itself if it is a language's folder."""
    folders = (BUNDLED / lang, Path(lang))
    return next((folder for folder in folders if os.path.isfile(folder / SETTINGS)), None)


def language_folder(lang: str) -> Path:
    folder = find_language(lang)
    if folder is None:
        known = ", ".join(bundled_languages())
        raise InputError(f"unknown language {lang!r}; use one of {known}, or a {SETTINGS}'s folder")
    return folder


def corrections_file(code: str) -> Path:
    """Where `fix` records the user's corrections for a language."""
    from platformdirs import user_data_path

    return user_data_path("patgen-nn", appauthor=False) / code / "corrections.txt"


def released_dictionary(lang: str) -> Path:
    folder = language_folder(lang)
    found = next(folder.glob("hyph_*.dic"), None)
    if found is None:
        raise InputError(f"{lang!r} has no released dictionary; build one and pass it as a file")
    return found
