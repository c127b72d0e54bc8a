"""Whatever can break words, opened by name, and the words to try it on."""

import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from patgen_nn.core.breaks import Break
from patgen_nn.evaluate.engine_check import made_up_words
from patgen_nn.language.settings import Language
from patgen_nn.lists.known_words import known_words, listed_words
from patgen_nn.patterns.dictionary import Dictionary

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
