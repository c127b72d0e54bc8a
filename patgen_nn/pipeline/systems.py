"""Whatever can break words, opened by name, and the words to try it on."""

import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from patgen_nn.core.breaks import Break
from patgen_nn.core.dictionary import Dictionary
from patgen_nn.core.errors import InputError
from patgen_nn.core.language import Language
from patgen_nn.core.marks import unmark
from patgen_nn.formats.hyphenated import read_hyphenated
from patgen_nn.pipeline.evaluate import stock_dictionary
from patgen_nn.pipeline.identify import language_of, letters_in, named_language
from patgen_nn.pipeline.in_place import InPlace
from patgen_nn.pipeline.known_words import known_words, listed_words
from patgen_nn.pipeline.languages import (
    corrections_file,
    find_language,
    released_dictionary,
    shipped_dictionary,
)
from patgen_nn.pipeline.load import load_dictionary
from patgen_nn.pipeline.verify import made_up_words

Opinions = list[list[Break] | None]  # for each word; None where the system does not cover it


@dataclass(frozen=True)
class System:
    name: str
    language: Language
    breaks: Callable[[Sequence[str]], Opinions]
    dictionary: Dictionary | None = None
    words: Sequence[str] = ()  # of a list
    lang: str | None = None  # the language's code or folder, where one was named
    record: Path | None = None  # where `fix` keeps the corrections of a dictionary


@dataclass(frozen=True)
class Sample:
    words: dict[str, float]  # with their uses in a million, most frequent first
    source: str


def open_system(name: str, lang: str | None = None, encoding: str = "utf-8") -> System:
    """`name` is a pattern or tagger file, a language, or such as ``stock:hu`` and ``list:FILE``."""
    kind, _, value = ("", "", name) if Path(name).is_file() else name.rpartition(":")
    if kind == "hunspell":
        from patgen_nn.pipeline.sources import morphology_breaks  # late: it needs an extra

        return System(name, named_language(value), lambda words: morphology_breaks(value, words))
    if kind == "tagger" or name.endswith(".npz"):
        return _tagger(name, value if find_language(value) else None, value)
    if kind == "list":
        return _list(name, Path(value), lang, encoding)
    path = _pattern_file(name, kind, value)
    dictionary = load_dictionary(path, encoding=encoding)
    letters = set(letters_in(dictionary))

    def breaks(words: Sequence[str]) -> Opinions:
        return [dictionary.breaks(word) if letters.issuperset(word) else None for word in words]

    own = value if kind != "stock" and find_language(value) else lang
    language = language_of(path, dictionary, own)
    record = corrections_file(language.code) if name == own else InPlace(path).corrections
    return System(name, language, breaks, dictionary, lang=own, record=record)


def _pattern_file(name: str, kind: str, value: str) -> Path:
    if kind == "released":
        return shipped_dictionary(value)
    if kind == "stock":
        if found := stock_dictionary(value):
            return found
        raise InputError(f"Pyphen has no dictionary for {value!r}")
    return (
        released_dictionary(name)
        if find_language(name) and not Path(name).is_file()
        else Path(name)
    )


def _tagger(name: str, lang: str | None, file: str) -> System:
    from patgen_nn.pipeline.label import Labeller  # late: it loads TensorFlow

    labeller = Labeller(lang) if lang else Labeller(tagger=file)

    def breaks(words: Sequence[str]) -> Opinions:
        found = zip(words, labeller.breaks(words), strict=True)
        return [spots if labeller.knows(word) else None for word, spots in found]

    return System(name, labeller.language, breaks)


def _list(name: str, path: Path, lang: str | None, encoding: str) -> System:
    listed = read_hyphenated(
        path, named_language(lang) if lang and find_language(lang) else None, encoding
    )
    marked = {unmark(one): one for one in listed.marked}

    def breaks(words: Sequence[str]) -> Opinions:
        return [listed.language.breaks(marked[word]) if word in marked else None for word in words]

    return System(name, listed.language, breaks, words=list(marked))


def sample(
    systems: Sequence[System], word_lists: Sequence[Path], encoding: str, most: int | None
) -> Sample:
    """The words given, else those of the lists among `systems`, else the language's own."""

    def first(words: Iterable[tuple[str, float]], source: str) -> Sample:
        return Sample(dict(islice(words, most)), source)

    if word_lists:
        return first(listed_words(word_lists, encoding).items(), "given words")
    if listed := list(dict.fromkeys(word for system in systems for word in system.words)):
        random.Random(0).shuffle(listed)  # or `most` would keep the start of the alphabet
        return first(((word, 0) for word in listed), "listed words")
    for system in systems:
        if known := known_words(system.language, system.lang):
            return first(known.items(), "real words")
    dictionaries = filter(None, (system.dictionary for system in systems))
    made_up = (word for dictionary in dictionaries for word in made_up_words(dictionary))
    return first(((word, 0) for word in made_up), "strings made from the patterns")
