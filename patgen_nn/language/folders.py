"""Finding a language's folder, its dictionary, and the user's corrections to it."""

import glob
import os
from pathlib import Path

import patgen_nn.dicts
from patgen_nn import __version__
from patgen_nn.core.errors import InputError
from patgen_nn.core.files import MAX_TEXT_BYTES, read_limited

BUNDLED = Path(patgen_nn.dicts.__file__).parent
SETTINGS = "language.toml"
SIGNATURE = "written by patgen-nn"  # in the first comment of a dictionary that we have built
_STAMP = b"% With local corrections: "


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
    """The language's dictionary as released, of one level and without the user's corrections."""
    found = min(language_folder(lang).glob("hyph_*.dic"), default=None)
    if found is None:
        raise InputError(f"{lang!r} has no released dictionary; build one and pass it as a file")
    return found


def with_two_levels(dic: Path) -> list[Path]:
    """A build's main file, and then its ``libreoffice/`` file if only that one has two levels."""

    def has_two(path: Path) -> bool:
        # A first level that only cuts at hyphens, to keep the apostrophe a letter, has no seams.
        data = read_limited(path, MAX_TEXT_BYTES)
        return b"\nNEXTLEVEL" in data and "\n1–1\nNEXTLEVEL".encode() not in data

    others = sorted(dic.parent.glob(f"libreoffice/{glob.escape(dic.stem)}*.dic"))
    others = [path for path in others if f"{path.stem}_".startswith(f"{dic.stem}_")]
    return [dic, *others[:1]] if others and has_two(others[0]) and not has_two(dic) else [dic]


def pattern_files(path: Path) -> list[Path]:
    """A file by itself, or the one or two dictionaries of a build's folder."""
    if not path.is_dir():
        return [path]
    found = sorted(path.glob("hyph_*.dic"))
    if len(found) != 1:
        raise InputError(f"holds {len(found)} hyph_*.dic files, where a build has one", path)
    return with_two_levels(found[0])


def user_files(shipped: Path) -> tuple[Path, Path]:
    """The user's corrections to a released dictionary, and their corrected copy of it."""
    corrections = corrections_file(shipped.stem.split("_")[1])
    return corrections, corrections.with_name(shipped.name)


def copies_of(shipped: list[Path]) -> list[Path]:
    """Where `fix` keeps its copy of each of a release's files."""
    home = user_files(shipped[0])[0].parent
    return [home / path.relative_to(shipped[0].parent) for path in shipped]


def current_copies(shipped: list[Path]) -> list[Path]:
    """The copies, unless one is missing, or the release or the corrections have changed since."""
    copies, record = copies_of(shipped), user_files(shipped[0])[0]
    for path, copy in zip(shipped, copies, strict=True):
        data = copy.read_bytes() if copy.exists() and record.exists() else b""
        if not data or data != stamp(data, path.read_bytes(), record.read_bytes()):
            return []
    return copies


def stamp(copy: bytes, shipped: bytes, corrections: bytes) -> bytes:
    """A corrected copy with a new last line, which says what it was made from."""
    from hashlib import sha256  # late: only users with corrections pay for it

    body = copy.partition(_STAMP)[0]
    digest = sha256(b"\0".join([__version__.encode(), body, shipped, corrections])).hexdigest()
    return body + _STAMP + f"{digest[:32]}\n".encode()
