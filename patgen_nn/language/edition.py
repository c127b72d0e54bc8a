"""What a language's exported files are called, and what their headers say."""

import locale
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

from patgen_nn import __version__
from patgen_nn.core.errors import InputError
from patgen_nn.language.folders import SIGNATURE
from patgen_nn.language.known_names import (
    LIBREOFFICE_NODES,
    TEX_DEFAULT_LANGUAGE,
    TEX_DEFAULT_TAG,
    TEX_TAGS,
)
from patgen_nn.language.settings import Language

UNDETERMINED = "und"  # the code that ISO 639 has for it
_TAG = re.compile(r"[A-Za-z0-9]+(?:[-_][A-Za-z0-9]+)*")  # safe in a file name and in TeX
_FILE_NAME = re.compile(r"hyph[-_]([a-z]{2,3})((?:[-_][a-z0-9]+)*)\.", re.IGNORECASE)
_COUNTRY_OR_SCRIPT = re.compile("[a-z]{2}|latn|cyrl", re.IGNORECASE)
_BUNDLED_LOCALES = {tag.lower(): tag for tag in " ".join(LIBREOFFICE_NODES.values()).split()}
_TITLE = f" hyphenation patterns, {SIGNATURE} "
_SETTINGS_KEYS = "Version", "Copyright", "Author", "Licence", "Licence text", "Credit"
_KEY = re.compile("[A-Z][a-z]+( [a-z]+){0,2}: ")
_FULL_LINE = 96  # bytes of a comment in a .dic file
_SPDX = {"Apache-2.0", "CC-BY-4.0", "CC-BY-SA-4.0", "CC0-1.0", "LPPL-1.3c", "MIT", "MPL-2.0"}


@dataclass(frozen=True)
class Edition:
    """What the exported files are called, and what their headers say."""

    code: str  # as in hyph_CODE.dic: hu, en, de-1996
    locale: str  # as LibreOffice names it: hu-HU
    name: str
    notes: tuple[str, ...] = ()  # the comments of a .dic file
    tex_header: str = ""  # those that open a TeX file of another author, as they stand
    more_locales: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for tag in (self.code, *self.locales):
            _check_tag(tag)

    @property
    def locales(self) -> tuple[str, ...]:
        return self.locale, *self.more_locales

    @property
    def is_ours(self) -> bool:
        return _TITLE in "".join(_entries(self.notes)[:1])

    def stated(self, key: str) -> list[str]:
        """What our own header says after "Credit", "Version" or another of its keys."""
        entries = _entries(self.notes) if self.is_ours else []
        return [entry.partition(": ")[2] for entry in entries if entry.startswith(f"{key}: ")]

    @property
    def version(self) -> str:
        return "".join(self.stated("Version")[:1])

    @property
    def licence(self) -> str:
        return "".join(self.stated("Licence")[:1])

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
        address = f"https://spdx.org/licenses/{language.licence}.html" * (language.licence in _SPDX)
        values = (
            [language.version],
            [language.copyright],
            language.authors,
            [language.licence],
            [address],
            language.credits,
        )
        pairs = zip(_SETTINGS_KEYS, values, strict=True)
        notes = (f"{key}: {value}" for key, some in pairs for value in some if value)
        region = language.locale or usual_locale(language.code)
        return cls(
            language.code, region, language.name, (language.name + _TITLE + __version__, *notes)
        )

    def with_notes(self, notes: Sequence[str], language: Language | None = None) -> "Edition":
        """With a file's comments. Our own give the name, and `language` brings them up to date.

        >>> notes = ["Old Toy hyphenation patterns, written by patgen-nn 1", "Licence: MIT"]
        >>> read = Edition("xx", "xx", "").with_notes(notes)
        >>> read.name, read.licence
        ('Old Toy', 'MIT')
        """
        read = replace(self, notes=tuple(notes))
        if not read.is_ours:
            return read
        title, *entries = _entries(notes)
        name, _, written_by = title.rpartition(_TITLE)
        if language:
            others = (entry for entry in entries if entry.partition(":")[0] not in _SETTINGS_KEYS)
            name, entries = language.name, [*Edition.of(language).notes[1:], *others]
        return replace(self, name=name, notes=(name + _TITLE + written_by, *entries))


def _entries(notes: Sequence[str]) -> list[str]:
    """Our own comments, with those joined again that were too long for a line of a .dic file."""
    entries: list[str] = []
    for before, note in pairwise(["", *notes]):
        would_fit = len(f"{before} {note.partition(' ')[0]}".encode()) <= _FULL_LINE
        if not entries or would_fit or _KEY.match(note):
            entries.append(note)
        else:
            entries[-1] += f" {note}"
    return entries


def usual_locale(tag: str) -> str:
    """LibreOffice offers a dictionary only under a language with its country.

    >>> usual_locale("is"), usual_locale("de_AT"), usual_locale("en-gb"), usual_locale("de-1996")
    ('is-IS', 'de-AT', 'en-GB', 'de-DE')
    >>> usual_locale("sr_Latn"), usual_locale("sr-Cyrl"), usual_locale("ca-ES-valencia")
    ('sr-Latn-RS', 'sr-RS', 'ca-ES-valencia')
    """
    language, *rest = re.split("[-_]", tag.lower())
    known = re.match(rf"{re.escape(language)}_(?!XX)([A-Z]{{2}})\b", locale.normalize(language))
    given = (part for part in rest if len(part) == 2 and part.isalpha())
    country = next(given, known[1] if known else "")
    for whole in ("-".join([language, *rest]), "-".join([language, *rest, country.lower()])):
        if rest and whole in _BUNDLED_LOCALES:
            return _BUNDLED_LOCALES[whole]
    return language + f"-{country.upper()}" * bool(country)


def tags_in_option(option: str) -> tuple[str, tuple[str, ...]]:
    """The code and the locales that ``--locale`` gives. A variant of spelling stays in the code.

    >>> tags_in_option("nl-NL, nl_be"), tags_in_option("de-1996")
    (('nl', ('nl-NL', 'nl-BE')), ('de-1996', ('de-DE',)))
    """
    tags = re.findall(r"[^\s,;]+", option) or [option]
    for tag in tags:
        _check_tag(tag)
    language, *rest = re.split("[-_]", tags[0].lower())
    is_variant = not all(map(_COUNTRY_OR_SCRIPT.fullmatch, rest))
    return "-".join([language, *rest * is_variant]), (*dict.fromkeys(map(usual_locale, tags)),)


def _check_tag(tag: str) -> None:
    if not _TAG.fullmatch(tag):
        raise InputError(f"{tag!r} is not a language tag such as hu or hu-HU")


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
