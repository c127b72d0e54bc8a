"""Running other programs: TeX, LibreOffice's installer, and engines that may crash."""

import subprocess
from collections.abc import Sequence
from pathlib import Path

from patgen_nn.core.errors import InputError


def run_program(command: Sequence[str], folder: str | None = None, given: bytes = b"") -> str:
    """What the program prints for the input `given`. A failure raises with its last words."""
    try:
        done = subprocess.run(command, cwd=folder, input=given, capture_output=True)
    except OSError as error:
        raise InputError(f"cannot run {command[0]}: {error.strerror}; is it installed?") from error
    if done.returncode:
        said = (done.stdout + done.stderr).decode(errors="replace").split() or ["it crashed"]
        raise InputError(f"{Path(command[0]).name} failed: {' '.join(said)[-400:]}")
    return done.stdout.decode(errors="replace")
