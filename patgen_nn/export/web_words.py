"""The words by which a smaller set of patterns is chosen."""

from collections.abc import Iterable
from dataclasses import replace

from patgen_nn.labels.folder_sources import Folder
from patgen_nn.labels.vocabulary import PARADIGM_WEIGHT, packaged_words, packages_of
from patgen_nn.language.folders import find_language
from patgen_nn.language.settings import Language

_CORRECTED_WEIGHT = 100_000


def words_of(
    language: Language, more: Iterable[str], corrected: Iterable[str], lang: str | None = None
) -> dict[str, int]:
    """The language's real words with their weights, and `more`. `lang` may name its folder."""
    sources, folder = language.sources, find_language(lang or language.code)
    if folder and sources.words and all((folder / name).exists() for name in sources.words):
        # Beside such lists, inflection tables add seconds of loading and next to no accuracy.
        quick = replace(language, sources=replace(sources, simplemma=""))
        vocabulary = Folder(folder, quick).real_words()
    elif sources.simplemma or sources.wordfreq:
        vocabulary = packaged_words(language)
    else:
        vocabulary = packaged_words(replace(language, sources=packages_of(language.code)))
    vocabulary.add(more, PARADIGM_WEIGHT)
    vocabulary.add(corrected, _CORRECTED_WEIGHT)
    return vocabulary.weights
