"""What a language's exported files are called, and what their headers say."""

import locale
import re
from dataclasses import dataclass
from pathlib import Path

from patgen_nn import __version__
from patgen_nn.core.errors import InputError
from patgen_nn.language.folders import SIGNATURE
from patgen_nn.language.known_names import TEX_DEFAULT_LANGUAGE, TEX_DEFAULT_TAG, TEX_TAGS
from patgen_nn.language.settings import Language

UNDETERMINED = "und"  # the code that ISO 639 has for it
_TAG = re.compile(r"[A-Za-z0-9]+(?:[-_][A-Za-z0-9]+)*")  # safe in a file name and in TeX
_FILE_NAME = re.compile(r"hyph[-_]([a-z]{2,3})((?:[-_][a-z0-9]+)*)\.", re.IGNORECASE)


@dataclass(frozen=True)
class Edition:
    """What the exported files are called, and what their headers say."""

    code: str  # as in hyph_CODE.dic: hu, en, de-1996
    locale: str  # as LibreOffice names it: hu-HU
    name: str
    licence: str = ""
    notes: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for tag in (self.code, self.locale):
            if not _TAG.fullmatch(tag):
                raise InputError(f"{tag!r} is not a language tag such as hu or hu-HU")

    @property
    def tex_name(self) -> str:
        """hyph-utf8's tag, as in ``hyph-en-us.tex``. A code that has a variant is one already.

        >>> [Edition(code, usual_locale(code), "").tex_name for code in ("hu", "en", "de-1901")]
        ['hu', 'en-us', 'de-1901']
        >>> Edition("en", "en-AU", "").tex_name, Edition("de_AT", "de-AT", "").tex_name
        ('en-gb', 'de-1996')
        """
        code, locale = (tag.lower().replace("_", "-") for tag in (self.code, self.locale))
        language, _, variant = code.partition("-")
        if variant and not re.fullmatch("[a-z]{2}", variant):  # two letters are just a country
            return TEX_TAGS.get(code, code)
        keys = "-".join(locale.split("-")[:2]), code, language
        return next((TEX_TAGS[key] for key in keys if key in TEX_TAGS), language)

    @property
    def tex_languages(self) -> tuple[str, ...]:
        """TeX's names for this language that do not load ``hyph-<tex_name>``, but should get it."""
        return (TEX_DEFAULT_LANGUAGE,) * (self.tex_name == TEX_DEFAULT_TAG)

    @classmethod
    def of(cls, language: Language) -> "Edition":
        notes = (
            f"{language.name} hyphenation patterns, {SIGNATURE} {__version__}",
            *([f"Licence: {language.licence}"] if language.licence else []),
            *(f"Credit: {credit}" for credit in language.credits),
        )
        region = language.locale or usual_locale(language.code)
        return cls(language.code, region, language.name, language.licence, notes)


def usual_locale(tag: str) -> str:
    """LibreOffice offers a dictionary only under a language with its country.

    >>> usual_locale("is"), usual_locale("de_AT"), usual_locale("en-gb"), usual_locale("de-1996")
    ('is-IS', 'de-AT', 'en-GB', 'de-DE')
    """
    language, *rest = re.split("[-_]", tag)
    if country := next((part for part in rest if len(part) == 2 and part.isalpha()), ""):
        return f"{language.lower()}-{country.upper()}"
    known = re.match(rf"{re.escape(language.lower())}_([A-Z]{{2}})\b", locale.normalize(language))
    return language.lower() + (f"-{known[1]}" if known else "")


def tags_in_name(path: Path) -> tuple[str, str] | None:
    """The code and locale that a conventional file name gives.

    >>> tags_in_name(Path("hyph_de_AT.dic")), tags_in_name(Path("hyph-de-1996.pat.txt"))
    (('de', 'de-AT'), ('de-1996', 'de-DE'))
    """
    found = _FILE_NAME.match(path.name)
    if found is None:
        return None
    tag = found[1] + found[2]
    return (found[1] if found[2].startswith("_") else tag).lower(), usual_locale(tag)
