"""What `diff` and `compare` set side by side, and the words that they try."""

import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from patgen_nn.evaluate.distances import Opinions
from patgen_nn.evaluate.engine_check import made_up_words
from patgen_nn.language.settings import Language
from patgen_nn.lists.known_words import known_words, listed_words
from patgen_nn.patterns.dictionary import Dictionary


@dataclass(frozen=True)
class Contender:
    """A dictionary, a tagger, a hyphenated list or a label source."""

    name: str
    language: Language
    opinions: Callable[[Sequence[str]], Opinions]
    dictionary: Dictionary | None = None
    words: Sequence[str] = ()  # of a list
    lang: str | None = None  # the language's code or folder, where one was named
    record: Path | None = None  # where `fix` keeps the corrections of a dictionary


@dataclass(frozen=True)
class Sample:
    words: dict[str, float]  # with their uses in a million, most frequent first
    source: str


def sample(
    contenders: Sequence[Contender], word_lists: Sequence[Path], encoding: str, most: int | None
) -> Sample:
    """The words given, else those of the lists among `contenders`, else the language's own."""

    def first(words: Iterable[tuple[str, float]], source: str) -> Sample:
        return Sample(dict(islice(words, most)), source)

    if word_lists:
        return first(listed_words(word_lists, encoding).items(), "given words")
    if listed := list(dict.fromkeys(word for contender in contenders for word in contender.words)):
        random.Random(0).shuffle(listed)  # or `most` would keep the start of the alphabet
        return first(((word, 0) for word in listed), "listed words")
    for contender in contenders:
        if known := known_words(contender.language, contender.lang):
            return first(known.items(), "real words")
    dictionaries = filter(None, (contender.dictionary for contender in contenders))
    made_up = (word for dictionary in dictionaries for word in made_up_words(dictionary))
    return first(((word, 0) for word in made_up), "strings made from the patterns")
