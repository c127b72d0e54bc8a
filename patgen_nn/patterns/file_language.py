"""Telling a pattern file's language."""

from dataclasses import replace
from pathlib import Path

from patgen_nn.core.letters import vowels_among
from patgen_nn.language.edition import UNDETERMINED, tags_in_name
from patgen_nn.language.folders import bundled_languages, find_language
from patgen_nn.language.settings import MAX_ALPHABET, Language
from patgen_nn.language.settings_file import named_language
from patgen_nn.patterns.dictionary import Dictionary


def language_of(path: Path, dictionary: Dictionary, lang: str | None = None) -> Language:
    """A bundled language if `lang`, the file's name or its title names one; else the file's own."""
    left, right = dictionary.margins
    code = lang or (tags_in_name(path) or [UNDETERMINED])[0].partition("-")[0]
    for language in map(named_language, bundled_languages()):
        titled = any(note.startswith(f"{language.name} ") for note in dictionary.notes[:1])
        if code == language.code or (code == UNDETERMINED and titled):
            return replace(language, left_min=left, right_min=right)
    if lang and find_language(lang):
        return replace(named_language(lang), left_min=left, right_min=right)
    letters = dictionary.letters[:MAX_ALPHABET] or "a"
    return Language(code, path.name, letters, vowels_among(letters), left_min=left, right_min=right)
