"""A language's real words, from the sources that load in a second."""

from collections import Counter
from collections.abc import Sequence
from logging import getLogger
from pathlib import Path

from patgen_nn.core.files import read_text
from patgen_nn.language.folders import find_language
from patgen_nn.language.settings import Language
from patgen_nn.lists.word_list import read_words

Uses = dict[str, float]  # words with their uses in a million, most frequent first; 0 if unknown


def known_words(language: Language, lang: str | None = None) -> Uses:
    """From wordfreq and the language's lists. `lang` names its folder, if it is not bundled."""
    import wordfreq  # late: slow to import

    found: Uses = {}
    code = language.sources.wordfreq or language.code
    if code in wordfreq.available_languages():
        found = {word: 1e6 * part for word, part in wordfreq.get_frequency_dict(code).items()}
    if folder := find_language(lang or language.code):
        for name in language.sources.words:
            for word in read_text(folder / name).split():
                found.setdefault(word, 0.0)
    letters = set(language.alphabet)
    return {word: uses for word, uses in found.items() if letters.issuperset(word)}


def listed_words(paths: Sequence[Path], encoding: str = "utf-8") -> Uses:
    """The same from word lists, with or without counts."""
    counts: Counter[str] = Counter()
    for path in paths:
        listed = read_words(path, encoding)
        for word, count in zip(listed.words, listed.counts, strict=True):
            counts[word] = counts.get(word, 0) + count
        for note in listed.notes(path):
            getLogger(__name__).warning("%s", note)
    total = counts.total() or 1
    return {word: 1e6 * count / total for word, count in counts.most_common()}
