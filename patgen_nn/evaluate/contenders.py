"""What `diff` and `compare` set side by side, and the words that they try."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from patgen_nn.evaluate.engine_check import made_up_words
from patgen_nn.evaluate.side_by_side import Opinions
from patgen_nn.language.settings import Language
from patgen_nn.lists.known_words import Uses, known_words, listed_words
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
    records: Sequence[Path] = ()  # where the corrections of a dictionary are kept


def sample(
    contenders: Sequence[Contender], word_lists: Sequence[Path], encoding: str
) -> tuple[Uses, str]:
    """The words to try, and what they are: given ones, else those of lists, else real ones."""
    if word_lists:
        return listed_words(word_lists, encoding), "given words"
    if listed := list(dict.fromkeys(word for one in contenders for word in one.words)):
        random.Random(0).shuffle(listed)  # or `--most` would keep the start of the alphabet
        return dict.fromkeys(listed, 0), "listed words"
    for contender in contenders:
        if known := known_words(contender.language, contender.lang):
            return known, "real words"
    made_up = (w for one in contenders if one.dictionary for w in made_up_words(one.dictionary))
    return dict.fromkeys(made_up, 0), "strings made from the patterns"
