"""Running the programs that a dictionary is installed into."""

import subprocess
from collections.abc import Sequence
from pathlib import Path

from patgen_nn.core.errors import InputError


def run_program(
    command: Sequence[str], folder: Path | str | None = None, check: bool = True
) -> str:
    """What the program prints. With `check`, a failure raises with its last words."""
    try:
        done = subprocess.run(command, cwd=folder, input=b"", capture_output=True, check=False)
    except OSError as error:
        raise InputError(f"cannot run {command[0]}: {error.strerror}; is it installed?") from error
    if check and done.returncode:
        said = (done.stdout + done.stderr).decode(errors="replace").split()
        raise InputError(f"{Path(command[0]).name} failed: {' '.join(said)[-400:]}")
    return done.stdout.decode(errors="replace")
