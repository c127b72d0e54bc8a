"""Reading the corrections that a command is to apply, for a language or for any pattern file."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from patgen_nn.core.files import read_text
from patgen_nn.core.letters import fold, is_letter, lower_case
from patgen_nn.core.marks import unmark
from patgen_nn.correct.corrections_file import in_force, parse_corrections, spelt_out_changes
from patgen_nn.correct.family import Families, start_of
from patgen_nn.correct.file_patch import in_memory, patched
from patgen_nn.correct.impose import starts_in
from patgen_nn.correct.lemmas import lemmas_of
from patgen_nn.language.settings import MAX_ALPHABET, Language
from patgen_nn.patterns.dictionary import Dictionary

Texts = list[tuple[str, Path | None]]  # of corrections, each with its file if it has one


class Pending:
    """The corrections of `files`, for a dictionary that obeys those of `applied` already."""

    def __init__(
        self, language: Language, lang: str | None, applied: Sequence[Path], files: Sequence[Path]
    ) -> None:
        texts: Texts = [(read_text(path), path) for path in (*applied, *files)]
        self.language, self._lang = widened(language, texts), lang
        read = [parse_corrections(*text, self.language) for text in texts]
        self.marked = in_force([one for some in read for one in some])
        self.new = in_force([one for some in read[len(applied) :] for one in some])

    def dictionary(self, dictionary: Dictionary, words: Iterable[str] | None = None) -> Dictionary:
        """Given the only `words` that it will break, corrections far from them are left out."""
        new = self.new if words is None else reaching(self.new, map(fold, words))
        return in_memory(dictionary, self._families(), self.marked, new) if new else dictionary

    def file(self, path: Path) -> bytes:
        return patched(path, self._families(), self.marked, self.new).data

    def _families(self) -> Families:
        return Families(self.language, lemmas_of(self.language, self._lang))


def reaching(corrections: Iterable[str], words: Iterable[str]) -> list[str]:
    """The corrections that could change one of the words."""
    starts = set().union(*map(starts_in, words))
    return [one for one in corrections if start_of(unmark(one)) in starts]


def widened(language: Language, texts: Texts, column: str | None = None) -> Language:
    """Let corrections teach an unknown language its letters, and changes such as {ck/k-k}."""
    if language.locale or language.changes:
        return language
    signs = set(lower_case("".join(text for text, _ in texts)))
    letters = "".join(sorted(filter(is_letter, signs - set(language.alphabet))))
    changes = {old: new for text in texts for old, new in spelt_out_changes(*text, column).items()}
    return replace(language, alphabet=(language.alphabet + letters)[:MAX_ALPHABET], changes=changes)
