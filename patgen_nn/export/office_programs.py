"""Where LibreOffice is installed, and how its programs are started there."""

import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

_ROOT = Path("/")
_FLATPAK = "org.libreoffice.LibreOffice"
_IN_FLATPAK = f"flatpak/app/{_FLATPAK}/current/active/files/libreoffice/program"
_IN_SNAP = "lib/libreoffice/program"
_IN_BUNDLE = "Applications/LibreOffice*.app/Contents/MacOS"
_SYSTEM_FOLDERS = (
    "opt/libreoffice*/program",
    "usr/lib*/libreoffice/program",
    "usr/local/lib/libreoffice/program",
    _IN_BUNDLE,
    f"snap/libreoffice/current/{_IN_SNAP}",
    f"var/lib/snapd/snap/libreoffice/current/{_IN_SNAP}",
    f"var/lib/{_IN_FLATPAK}",
)


def find_unopkg() -> str | None:
    """LibreOffice's installer of extensions: on the PATH, or else in one of the usual places."""
    beside = (shutil.which("unopkg", path=folder) for folder in _folders())
    return shutil.which("unopkg") or next(filter(None, beside), None)


def soffice_beside(unopkg: str) -> str | None:
    """The office of the same installation."""
    return shutil.which("soffice", path=Path(unopkg).parent.absolute()) or shutil.which(
        "soffice", path=Path(unopkg).resolve().parent
    )


def command_line(program: str, folder: str | None = None) -> list[str]:
    """What starts it. A Snap or a Flatpak must run in its sandbox, with access to `folder`."""
    name = Path(program).name
    if _is_snap(program):
        script = f'exec "$SNAP/{_IN_SNAP}/{name}" "$@"'
        return ["snap", "run", "--shell", "libreoffice", "-c", script, name]
    if _FLATPAK in Path(program).parts:
        access = [f"--filesystem={folder}"] if folder else []
        return ["flatpak", "run", *access, f"--command=/app/libreoffice/program/{name}", _FLATPAK]
    return [program]


def is_sandboxed(program: str) -> bool:
    return command_line(program) != [program]


def folder_for(program: str) -> TemporaryDirectory[str]:
    """A temporary folder that it can read. A Snap has a /tmp of its own."""
    parent = Path.home() / "snap/libreoffice/common" if _is_snap(program) else None
    if parent:
        parent.mkdir(parents=True, exist_ok=True)
    return TemporaryDirectory(dir=parent, ignore_cleanup_errors=True)


def _is_snap(program: str) -> bool:
    return "/snap/libreoffice/" in program


def _folders() -> Iterator[Path]:
    # The packages of libreoffice.org put only a link such as libreoffice25.8 on the PATH.
    for folder in os.get_exec_path():
        links = *Path(folder).glob("soffice"), *_newest_first(Path(folder), "libreoffice*")
        yield from (link.resolve().parent for link in links)
    for pattern in _SYSTEM_FOLDERS:
        yield from _newest_first(_ROOT, pattern)
    yield from _newest_first(Path.home(), _IN_BUNDLE)
    yield Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share", _IN_FLATPAK)
    for name in ("PROGRAMFILES", "PROGRAMFILES(X86)"):
        if name in os.environ:
            yield from _newest_first(Path(os.environ[name]), "LibreOffice*/program")


def _newest_first(folder: Path, pattern: str) -> list[Path]:
    """By the numbers in their names, so that 25.8 goes before 7.6."""

    def version(path: Path) -> list[int]:
        return [int(number) for number in re.findall("[0-9]+", str(path.relative_to(folder)))]

    return sorted(folder.glob(pattern), key=version, reverse=True)
