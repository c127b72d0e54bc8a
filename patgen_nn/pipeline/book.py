"""What `check` and `exceptions` are both given: a book's files, its language and its dictionary."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from patgen_nn.core.errors import InputError
from patgen_nn.core.files import read_text
from patgen_nn.correct.corrections_file import language_named
from patgen_nn.correct.impose import read_corrections
from patgen_nn.language.edition import UNDETERMINED
from patgen_nn.language.folders import SETTINGS, language_folder, pattern_files
from patgen_nn.language.settings import Language
from patgen_nn.language.settings_file import read_language
from patgen_nn.patterns.file_language import language_of
from patgen_nn.patterns.load import load_dictionary
from patgen_nn.pipeline.languages import Choice

Paths = Path | str | Sequence[Path | str]


def as_paths(given: Paths) -> list[Path]:
    return [Path(given)] if isinstance(given, str | PathLike) else list(map(Path, given))


@dataclass(frozen=True)
class Book:
    files: list[Path]
    lang: str  # a bundled language's code, or a language's folder
    language: Language
    chosen: Choice
    project: list[Path]  # its own corrections

    @classmethod
    def of(
        cls, files: Paths, lang: str | None, dic: Path | str | None, corrections: Paths
    ) -> "Book":
        """Without `lang`, the dictionary or the corrections name the language; else it is hu."""
        paths, project = as_paths(files), as_paths(corrections)
        if not paths:
            raise InputError("name at least one file of the book")
        if lang is None and dic is not None:
            first = pattern_files(Path(dic))[0]
            code = language_of(first, load_dictionary(first)).code
            lang = None if code == UNDETERMINED else code
        named = (language_named(read_text(path)) for path in project)
        lang = lang or next(filter(None, named), "hu")
        language = read_language(language_folder(lang) / SETTINGS)
        chosen = Choice.of(lang, None if dic is None else Path(dic), project)
        return cls(paths, lang, language, chosen._replace(lang=lang), project)

    @property
    def inputs(self) -> list[Path]:
        return [*self.files, *self.chosen.files, *self._records]

    def corrections(self) -> list[str]:
        """The marked words that the user has settled; of two for one word, the later counts."""
        return [one for path in self._records for one in read_corrections(path, self.language)]

    @property
    def _records(self) -> list[Path]:
        first = self.chosen.files[0]
        beside = first.with_name(f"{first.name}.corrections.txt")  # that of `fix --dic`
        return [*filter(Path.is_file, [beside]), *self.chosen.applied, *self.chosen.pending]
