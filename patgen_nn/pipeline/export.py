"""From patterns to the files that engines load, checked before any is written."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import MappingProxyType

from patgen_nn import __version__
from patgen_nn.core.language import Language
from patgen_nn.core.patterns import PatternSet
from patgen_nn.formats.dic import render_dic
from patgen_nn.formats.files import write_files
from patgen_nn.formats.tex import render_tex
from patgen_nn.pipeline.verify import check_dictionary


@dataclass(frozen=True)
class Published:
    paths: tuple[Path, ...]  # the main .dic file first
    engines: tuple[str, ...]  # those that gave the patterns' own breaks on every word


def _notes(language: Language) -> list[str]:
    return [
        f"{language.name} hyphenation patterns, written by patgen-nn {__version__}",
        *([f"Licence: {language.licence}"] if language.licence else []),
        *(f"Credit: {credit}" for credit in language.credits),
    ]


def release_dic(patterns: PatternSet, language: Language) -> bytes:
    """The main ``.dic`` file alone, as `release_files` has it."""
    return render_dic(patterns, _notes(language), language.alphabet)


def release_files(patterns: PatternSet, language: Language) -> dict[str, bytes]:
    """Every released file by its relative path, the main ``.dic`` first."""
    code = language.code
    return {
        f"hyph_{code}.dic": release_dic(patterns, language),
        f"tex/hyph-{code}.tex": render_tex(patterns, language, _notes(language)),
    }


def publish(
    patterns: PatternSet,
    language: Language,
    out: Path,
    words: Sequence[str],
    extra: Mapping[str, bytes] = MappingProxyType({}),
) -> Published:
    """Write the release and `extra` under `out`, if every engine breaks `words` as intended."""
    files = release_files(patterns, language)
    engines = check_dictionary(next(iter(files.values())), patterns, words)
    contents = {out / name: content for name, content in {**files, **extra}.items()}
    write_files(contents)
    return Published(tuple(contents), engines)
