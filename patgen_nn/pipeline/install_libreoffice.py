"""Adding a dictionary to LibreOffice, as an extension that its own ``unopkg`` manages."""

import os
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from patgen_nn.core.errors import InputError
from patgen_nn.core.programs import run_program
from patgen_nn.export.libreoffice import extension_id, render_oxt
from patgen_nn.export.release import Source
from patgen_nn.language.edition import Edition

# The installers for macOS and Windows do not put LibreOffice on the PATH.
_FOLDERS = ("/Applications/LibreOffice.app/Contents/MacOS", r"C:\Program Files\LibreOffice\program")


def install(source: Source, shared: bool = False, dry_run: bool = False) -> list[str]:
    """Add or update the extension, for this user or, if `shared`, for all. Returns the steps."""
    unopkg, scope = _unopkg(), _scope(shared, dry_run)
    name = extension_id(source.edition)
    notes = [f"Note for {loss}" for loss in source.losses_in(["libreoffice"])]
    if dry_run:
        return [f"Would add the extension {name} with {' '.join([unopkg, 'add', *scope])}", *notes]
    with TemporaryDirectory() as folder:
        path = Path(folder, f"{name}.oxt")
        path.write_bytes(render_oxt(source.for_libreoffice, source.edition))
        # --force replaces only an extension with the same identifier: an earlier one of ours.
        run_program([unopkg, "add", "--force", *scope, str(path)])
    return [f"Added the extension {name}. It takes effect when LibreOffice next starts.", *notes]


def uninstall(edition: Edition, shared: bool = False, dry_run: bool = False) -> list[str]:
    """Remove the extension, so that LibreOffice's own hyphenation applies again."""
    unopkg, scope, name = _unopkg(), _scope(shared, dry_run), extension_id(edition)
    if dry_run:  # even `unopkg list` would create a profile
        return [f"Would remove the extension {name}, if it is installed"]
    if name not in run_program([unopkg, "list", *scope]).split():
        return [f"The extension {name} is not installed"]
    run_program([unopkg, "remove", *scope, name])
    return [f"Removed the extension {name}"]


def _unopkg() -> str:
    found = shutil.which("unopkg", path=os.pathsep.join([*os.get_exec_path(), *_FOLDERS]))
    if found is None:
        way_out = "or open the .oxt file of `patgen-nn export` in LibreOffice"
        raise InputError(f"cannot find LibreOffice's unopkg; put it on the PATH, {way_out}")
    return found


def _scope(shared: bool, dry_run: bool) -> list[str]:
    if not (shared or dry_run) and sys.platform != "win32" and os.geteuid() == 0:
        raise InputError("LibreOffice lets root manage only all users' extensions; add --shared")
    return ["--shared"] if shared else []
