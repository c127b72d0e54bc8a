"""A word list with counts, from a publisher's own documents."""

from collections.abc import Sequence
from dataclasses import dataclass
from logging import getLogger
from pathlib import Path

from patgen_nn.core.errors import InputError
from patgen_nn.documents.running_text import document_text
from patgen_nn.documents.word_counts import WordCounter
from patgen_nn.language.folders import find_language
from patgen_nn.language.settings import Language
from patgen_nn.language.settings_file import named_language
from patgen_nn.lists.known_words import known_words


@dataclass(frozen=True)
class Counted:
    counts: list[tuple[str, int]]  # lower case, most frequent first, then by code point
    splits: int  # words that a line's end had split
    empty: list[Path]  # documents without a word, such as a scanned PDF

    def lines(self) -> str:
        """A word, a tab and its count on each line, as ``--words`` takes them."""
        return "".join([f"{word}\t{count}\n" for word, count in self.counts])


def count_words(
    paths: Sequence[Path], lang: str = "hu", encoding: str = "utf-8", least: int = 1
) -> Counted:
    """The words met at least `least` times.

    If `lang` has settings, its spelling changes are undone in split words.
    """
    language = named_language(lang) if find_language(lang) else None
    counter = WordCounter(_has_dotless_i(lang, language))
    empty = [p for p in paths if not counter.add(document_text(p, encoding, besides=paths))]
    known = known_words(language, lang) if language and counter.splits else {}
    counts = counter.counts(language.spelling_changes if language else (), known)
    if counter.splits and not language:
        getLogger(__name__).warning("%r has no settings, so no spelling change is undone", lang)
    if not counts:
        raise InputError("holds no words; a scanned page needs OCR first", next(iter(paths), None))
    kept = sorted((-count, word) for word, count in counts.items() if count >= least)
    return Counted([(word, -count) for count, word in kept], counter.splits, empty)


def _has_dotless_i(lang: str, language: Language | None) -> bool:
    if language:
        return "ı" in language.alphabet
    from wordfreq.language_info import get_language_info  # late: it loads slowly

    try:
        return bool(get_language_info(lang)["dotless_i"])
    except ValueError:  # not a language tag
        return False
