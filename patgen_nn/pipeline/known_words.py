"""A language's real words, from the sources that load in a second."""

from patgen_nn.core.language import Language
from patgen_nn.formats.files import read_text
from patgen_nn.pipeline.languages import find_language


def known_words(language: Language) -> dict[str, float]:
    """Words with their uses in a million, most frequent first; 0 where that is not known."""
    found: dict[str, float] = {}
    if language.sources.wordfreq:
        from wordfreq import get_frequency_dict  # late: slow to import

        shares = get_frequency_dict(language.sources.wordfreq)
        found = {word: share * 1e6 for word, share in shares.items()}
    if folder := find_language(language.code):
        for name in language.sources.words:
            for word in read_text(folder / name).split():
                found.setdefault(word, 0.0)
    letters = set(language.alphabet)
    return {word: uses for word, uses in found.items() if letters.issuperset(word)}
