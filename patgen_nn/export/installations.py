"""A note of what `install` has installed from which files, for `fix` to say what is out of date."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from patgen_nn.core.errors import InputError
from patgen_nn.core.files import read_text, write_files


def note_installation(name: str, command: str, sources: Iterable[Path]) -> None:
    """`name` tells the program and the language, since each pair has one installation."""
    note = {"command": command, "sources": [str(path.resolve()) for path in sources]}
    path = _folder() / f"{name}.json"
    write_files({path: json.dumps(note).encode()}, edits=[path])


def forget_installation(name: str) -> None:
    (_folder() / f"{name}.json").unlink(missing_ok=True)


def installations(source: Path) -> list[str]:
    """The commands that would renew those made from this file."""
    commands = []
    for path in sorted(_folder().glob("*.json")):
        with suppress(InputError, ValueError, LookupError, TypeError):  # a damaged note
            note = json.loads(read_text(path))
            if str(source.resolve()) in note["sources"]:
                commands.append(note["command"])
    return commands


def _folder() -> Path:
    return user_data_path("patgen-nn", appauthor=False) / "installed"
