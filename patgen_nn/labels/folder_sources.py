"""The words and labels that a language's folder names."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from pyphen import LANGUAGES, Pyphen, language_fallback

from patgen_nn.core.breaks import Break
from patgen_nn.core.errors import InputError
from patgen_nn.core.letters import fold
from patgen_nn.core.marks import unmark, without_lone_letters
from patgen_nn.labels.joined_sources import JoinedSources
from patgen_nn.labels.lexicon import Kind
from patgen_nn.labels.morphology import SYSTEM_FOLDER, Analyser
from patgen_nn.labels.stem_lexicon import Stem
from patgen_nn.labels.vocabulary import Vocabulary, packaged_words
from patgen_nn.language.folders import SETTINGS, language_folder
from patgen_nn.language.settings import Language
from patgen_nn.language.settings_file import read_language
from patgen_nn.lists.hyphenated import read_hyphenated
from patgen_nn.lists.word_list import read_words


@dataclass(frozen=True)
class Folder:
    """A language with the folder in which its lists lie."""

    path: Path
    language: Language

    @classmethod
    def of(cls, lang: str) -> Self:
        path = language_folder(lang)
        return cls(path, read_language(path / SETTINGS))

    def with_margins(self, margins: tuple[int, int] | None) -> Self:
        left, right = margins or (self.language.left_min, self.language.right_min)
        return replace(self, language=replace(self.language, left_min=left, right_min=right))

    def real_words(self) -> Vocabulary:
        vocabulary = packaged_words(self.language)
        for name, weight in self.language.sources.words.items():
            vocabulary.add(read_words(self.path / name).words, weight)
        return vocabulary

    def stems(self) -> dict[str, Stem]:
        """The listed stems by their spelling; a later list outranks an earlier one."""
        return {
            unmark(marked): Stem(marked, kind_named(kind), unmark(marked))
            for name, kind in self.language.sources.stems.items()
            for marked in self._marked(name)
        }

    def gold(self) -> dict[str, str]:
        """The listed forms by their spelling."""
        names = self.language.sources.gold
        return {unmark(marked): marked for name in names for marked in self._marked(name)}

    def _marked(self, name: str) -> list[str]:
        listed = read_hyphenated(self.path / name, self.language)
        for line, text, cause in listed.skipped:
            raise InputError(f"{text!r}: {cause}", self.path / name, line)
        return listed.marked


def add_word_files(vocabulary: Vocabulary, paths: Sequence[Path], encoding: str) -> list[str]:
    """Add the user's words, each as one that was met in text. Returns notes on those left out."""
    notes = []
    for path in paths:
        listed, counts = read_words(path, encoding), Counter[str]()
        for word, count in zip(listed.words, listed.counts, strict=True):
            counts[word] += count
        notes += listed.notes(path)
        if strangers := vocabulary.add_counted(counts):
            notes.append(f"{path}: words with letters outside the alphabet: {strangers:,}")
    return notes


def kind_named(name: str) -> Kind:
    if name.upper() not in Kind.__members__:
        raise InputError(f"unknown kind {name!r}; use {', '.join(Kind.__members__).lower()}")
    return Kind[name.upper()]


class MorphologySource:
    """Hunspell, the stock patterns and the listed stems as one source of labels."""

    def __init__(self, folder: Folder, hunspell: Path | None = None) -> None:
        language = folder.language
        if not language.morphology:
            raise InputError(f"{language.name} has no label source of its own; pass --list FILE")
        self.analyser = Analyser(language.morphology, hunspell or SYSTEM_FOLDER)
        self.listed = folder.stems()
        # Where a name is spelt like a common word, the common word decides the kind.
        entries = sorted(self.analyser.stems().items(), key=lambda entry: entry[0].islower())
        self.kinds = {
            stem.lower(): kind_named(kind) if stem.islower() else Kind.NAME
            for stem, kind in entries
        }
        listed = {spelling: stem.marked for spelling, stem in self.listed.items()}
        if (name := language_fallback(language.morphology.stock)) is None:
            raise InputError(f"Pyphen has no patterns named {language.morphology.stock!r}")
        self.stock = Path(str(LANGUAGES[name]))
        stock = Pyphen(filename=self.stock, cache=False)
        self.label = JoinedSources(
            language, self.analyser.readings, stock, listed, self.kinds
        ).label


def morphology_breaks(lang: str, words: Sequence[str]) -> list[list[Break] | None]:
    """The sure breaks that the label sources give each word; None where they do not know it."""
    folder = Folder.of(lang)
    source, letters = MorphologySource(folder), set(folder.language.alphabet)
    found = (source.label(word) if letters >= set(word) else None for word in map(fold, words))
    return [one and folder.language.breaks(without_lone_letters(one.marked)) for one in found]
