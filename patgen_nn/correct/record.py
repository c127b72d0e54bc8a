"""The file in which `fix` keeps corrections, and changes to it."""

from collections.abc import Iterable
from pathlib import Path

from patgen_nn.core.errors import InputError
from patgen_nn.core.files import read_text
from patgen_nn.core.marks import unmark
from patgen_nn.correct.corrections_file import HEADER, Correction, in_force, parse_corrections
from patgen_nn.language.settings import Language


class Record:
    """Changes stay in `text` until the caller, who holds the file's lock, writes it."""

    def __init__(self, path: Path, language: Language) -> None:
        self.path, self._language = path, language
        self.stored = read_text(path) if path.exists() else ""
        self.text = self.stored or f"{HEADER}# language: {language.code}\n"
        self._lines = parse_corrections(self.text, path, language)
        self.before = self.marked = in_force(self._lines)

    def add(self, new: Iterable[Correction]) -> None:
        """A correction that is in force already is not written again."""
        latest, lines = {unmark(marked): marked for marked in self.marked}, []
        for correction in new:
            readings = {unmark(marked): marked for marked in correction.readings}
            if not readings.items() <= latest.items():
                lines.append(correction.written)
                latest |= readings
        self._become([self.text.rstrip("\n"), *lines, ""], list(latest.values()))

    def remove(self, unwanted: list[Correction]) -> list[Correction]:
        """Drop and return every line for these words, or with none given the last line."""
        gone = [] if unwanted else self._lines[-1:]
        for correction in unwanted:
            words = set(map(unmark, correction.readings))
            found = [one for one in self._lines if words.intersection(map(unmark, one.readings))]
            if not found:
                raise InputError(f"{correction.written!r} is not recorded here", self.path)
            gone += found
        if not gone:
            raise InputError("no correction is recorded here", self.path)
        numbers = {one.line for one in gone}
        lines = [line for n, line in enumerate(self.text.split("\n"), 1) if n not in numbers]
        self._become(lines, in_force([one for one in self._lines if one not in gone]))
        return gone

    def _become(self, lines: list[str], marked: list[str]) -> None:
        self.text, self.marked = "\n".join(lines), marked
        if in_force(parse_corrections(self.text, self.path, self._language)) != marked:
            cause = "it would be misread after this change; keep it a plain list, one word a line"
            raise InputError(cause, self.path)
