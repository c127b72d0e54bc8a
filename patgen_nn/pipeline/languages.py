"""The dictionary that a language's code or a path stands for, with the user's corrections."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from patgen_nn.language.folders import (
    current_copies,
    pattern_files,
    shipped_dictionary,
    user_files,
    with_two_levels,
)
from patgen_nn.patterns.dictionary import Dictionary
from patgen_nn.patterns.load import load_dictionary

if TYPE_CHECKING:
    from patgen_nn.correct.project import Pending


class Choice(NamedTuple):
    """Pattern files, and the corrections to go on top. Using them changes none of the files."""

    files: list[Path]  # that of one level first, where there are two
    lang: str | None
    applied: Sequence[Path]  # corrections that the files obey already
    pending: Sequence[Path]

    @classmethod
    def of(
        cls, lang: str = "hu", dic: Path | None = None, corrections: Sequence[Path] = ()
    ) -> "Choice":
        """`dic`, a file or a build's folder; else the language's release with the user's fixes."""
        if dic is not None:
            return cls(pattern_files(dic), None, (), corrections)
        shipped = with_two_levels(shipped_dictionary(lang))
        record = user_files(shipped[0])[0]
        if not record.exists():
            return cls(shipped, lang, (), corrections)
        if copies := current_copies(shipped):
            return cls(copies, lang, [record], corrections)
        return cls(shipped, lang, (), [record, *corrections])

    def dictionary(
        self,
        left: int = 0,
        right: int = 0,
        encoding: str = "utf-8",
        words: Iterable[str] | None = None,
    ) -> Dictionary:
        """The best of the files, corrected in memory; for `words` alone, if they are given."""
        wide = load_dictionary(self.files[-1], left, right, encoding)
        if not self.pending:
            return wide
        found = load_dictionary(self.files[-1], encoding=encoding) if left or right else wide
        found = self._pending(found).dictionary(found, words)
        return replace(wide, patterns=found.patterns, compounds=found.compounds)

    @contextmanager
    def on_disk(self) -> Iterator[list[Path]]:
        """The files; with pending corrections, temporary copies of the same names."""
        from tempfile import TemporaryDirectory  # late, for a quick start

        if not self.pending:
            yield self.files
            return
        first, pending = self.files[0], self._pending(load_dictionary(self.files[0]))
        beside = first.parent.glob("*.hyp.txt")  # TeX's exceptions are read with their patterns
        contents = {path: path.read_bytes() for path in beside}
        contents |= {path: pending.file(path) for path in self.files}
        with TemporaryDirectory() as folder:
            copies = {path: Path(folder, path.relative_to(first.parent)) for path in contents}
            for path, copy in copies.items():
                copy.parent.mkdir(exist_ok=True)
                copy.write_bytes(contents[path])
            yield [copies[path] for path in self.files]

    def _pending(self, dictionary: Dictionary) -> "Pending":
        from patgen_nn.correct.project import Pending  # late: only corrections need these
        from patgen_nn.patterns.file_language import language_of

        language = language_of(self.files[0], dictionary, self.lang)
        return Pending(language, self.lang, self.applied, self.pending)


def released_dictionary(lang: str) -> Path:
    """A lasting file of one level, as Pyphen needs, with the user's corrections.

    If those or the release have changed since the last `fix`, this runs it.
    """
    if Choice.of(lang).pending:
        from patgen_nn.pipeline.fix import fix_language

        fix_language(lang)
    return Choice.of(lang).files[0]
