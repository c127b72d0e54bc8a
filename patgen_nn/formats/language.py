"""``language.toml``."""

import tomllib
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any

import msgspec

from patgen_nn.core.errors import InputError
from patgen_nn.core.language import Language
from patgen_nn.formats.files import read_text

FORMAT = 1


def read_language(path: Path) -> Language:
    try:
        table = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise InputError(str(error), path) from error
    if table.pop("format", FORMAT) != FORMAT:
        raise InputError(f"this release reads only format {FORMAT}; upgrade patgen-nn", path)
    return language_from(table, path)


def language_from(table: dict[str, Any], path: Path) -> Language:
    """Check the settings that were stored in `path`."""
    try:
        language = msgspec.convert(table, Language)
        _refuse_unknown_keys(table, language)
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
