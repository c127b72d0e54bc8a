"""Running other programs: TeX, LibreOffice's installer, and engines that may crash."""

import os
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from patgen_nn.core.errors import InputError


def run_program(
    command: Sequence[str],
    folder: str | None = None,
    given: bytes = b"",
    seconds: float | None = None,
    variables: Mapping[str, str] | None = None,
) -> str:
    """What the program prints for the input `given`. A failure raises with its last words.

    It may take so many `seconds`, and has `variables` on top of our own environment.
    """
    environment = {**os.environ, **variables} if variables else None
    try:
        done = subprocess.run(
            command, cwd=folder, input=given, capture_output=True, timeout=seconds, env=environment
        )
    except subprocess.TimeoutExpired as error:
        raise InputError(f"{Path(command[0]).name} took more than {seconds} seconds") from error
    except OSError as error:
        raise InputError(f"cannot run {command[0]}: {error.strerror}; is it installed?") from error
    if done.returncode:
        said = (done.stdout + done.stderr).decode(errors="replace").split() or ["it crashed"]
        raise InputError(f"{Path(command[0]).name} failed: {' '.join(said)[-400:]}")
    return done.stdout.decode(errors="replace")
