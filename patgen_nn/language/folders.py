"""Finding a language's folder, its dictionary, and the user's corrections to it."""

import os
from pathlib import Path

import patgen_nn.dicts
from patgen_nn import __version__
from patgen_nn.core.errors import InputError

BUNDLED = Path(patgen_nn.dicts.__file__).parent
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
    from platformdirs import user_data_path  # late: a command given a file does not need it

    return user_data_path("patgen-nn", appauthor=False) / code / "corrections.txt"


def shipped_dictionary(lang: str) -> Path:
    """The language's dictionary as released, without the user's corrections."""
    found = min(language_folder(lang).glob("hyph_*.dic"), default=None)
    if found is None:
        raise InputError(f"{lang!r} has no released dictionary; build one and pass it as a file")
    return found


def user_files(shipped: Path) -> tuple[Path, Path]:
    """The user's corrections to a released dictionary, and their corrected copy of it."""
    corrections = corrections_file(shipped.stem.split("_")[1])
    return corrections, corrections.with_name(shipped.name)


def stamp(shipped: bytes, corrections: bytes) -> bytes:
    """The last line of a corrected copy, which says what it was made from."""
    from hashlib import sha256  # late: only users with corrections pay for it

    digest = sha256(b"\0".join([__version__.encode(), shipped, corrections])).hexdigest()
    return f"% With local corrections: {digest[:32]}\n".encode()
