"""``language.toml``."""

import re
import tomllib
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any

import msgspec

from patgen_nn.core.errors import InputError
from patgen_nn.core.files import read_text
from patgen_nn.core.letters import is_letter, lower_case
from patgen_nn.language.edition import Edition
from patgen_nn.language.folders import SETTINGS, language_folder
from patgen_nn.language.settings import Language, Morphology

FORMAT = 1
MAX_MARGIN = 14
_MAX_BYTES = 1 << 20
_INNER_SIGNS = "·'’"  # letters in Catalan, French and Ukrainian patterns
_PLACE = re.compile(r" \(at line (\d+), column \d+\)$")


def read_language(path: Path) -> Language:
    try:
        table = tomllib.loads(read_text(path, limit=_MAX_BYTES))
    except (ValueError, RecursionError) as error:
        place = _PLACE.search(str(error))
        line = int(place[1]) if place else None
        raise InputError(f"not TOML: {_PLACE.sub('', str(error))}", path, line) from error
    if (given := table.pop("format", FORMAT)) != FORMAT:
        cause = f"format {given!r}; this release of patgen-nn reads only format = {FORMAT}"
        raise InputError(cause, path)
    for key in ("alphabet", "vowels"):
        if isinstance(table.get(key), str):  # also as "A a, B b"
            table[key] = "".join(dict.fromkeys(re.sub(r"[\s,]", "", lower_case(table[key]))))
    return language_from(table, path)


def language_from(table: dict[str, Any], path: Path) -> Language:
    """Check the settings that were stored in `path`."""
    try:
        language = msgspec.convert(table, Language)
        _refuse_unknown_keys(table, language)
        _check_values(language)
    except (msgspec.ValidationError, InputError) as error:
        raise InputError(str(error), path) from error
    return language


def _refuse_unknown_keys(table: dict[str, Any], settings: Any) -> None:
    # msgspec does this for its own structs only, and core stays free of it for a quick start.
    known = {field.name for field in fields(settings)}
    for key, value in table.items():
        if key not in known:
            raise InputError(f"unknown key {key!r}; the keys here are {', '.join(sorted(known))}")
        if is_dataclass(getattr(settings, key)):
            _refuse_unknown_keys(value, getattr(settings, key))


def _check_values(language: Language) -> None:
    """What would otherwise fail minutes into a build."""
    Edition.of(language)  # the code and the locale name files
    written = "".join(c.new_left + c.new_right for c in language.spelling_changes)
    for char in language.alphabet + written:
        if char != char.lower() or not (is_letter(char) or char in _INNER_SIGNS):
            raise InputError(f"{char!r}, in the alphabet or a change, is not a lower-case letter")
    if max(language.left_min, language.right_min) > MAX_MARGIN:
        raise InputError(f"left_min and right_min must be at most {MAX_MARGIN}")
    if not re.fullmatch(r"([0-9]+(\.[0-9]+)*)?", language.version):
        raise InputError("write the version as numbers and dots, such as 2027.1")
    if language.max_kb is not None and language.max_kb < 1:
        raise InputError("max_kb must be at least 1")
    if min(language.sources.words.values(), default=1) < 1:
        raise InputError("the weight of a word list must be at least 1")
    if language.morphology:
        _check_morphology(language.morphology)


def _check_morphology(rules: Morphology) -> None:
    if unknown := set(rules.old_endings) - {"noun", "adjective", "verb"}:
        raise InputError(f"old_endings.{min(unknown)}: use noun, adjective or verb")
    swaps = [swap for table in rules.old_endings.values() for swap in table.items()]
    for pattern, replacement in (*swaps, *((sign, "") for sign in rules.bare_kinds.values())):
        try:
            re.sub(pattern, replacement, "")
        except (re.error, IndexError) as error:
            raise InputError(f"{pattern!r} is not a regular expression: {error}") from error


def named_language(lang: str) -> Language:
    return read_language(language_folder(lang) / SETTINGS)
