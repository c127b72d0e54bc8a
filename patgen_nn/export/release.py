"""A dictionary's files for every target, written to one folder."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from patgen_nn.core.errors import InputError
from patgen_nn.core.files import write_files
from patgen_nn.core.in_place import locked
from patgen_nn.evaluate.engine_check import check_dictionary
from patgen_nn.export import TARGETS
from patgen_nn.export.fitting import Words
from patgen_nn.export.libreoffice import libreoffice_files
from patgen_nn.export.luatex import seams_name
from patgen_nn.export.tex import tex_files
from patgen_nn.export.web import WebFiles, web_files
from patgen_nn.export.web_words import words_of
from patgen_nn.language.edition import Edition
from patgen_nn.language.settings import Language
from patgen_nn.patterns.dic_file import render_dic
from patgen_nn.patterns.exportable import ExportablePatterns
from patgen_nn.patterns.pattern_set import PatternSet
from patgen_nn.patterns.two_levels import TwoLevels


class Loss(NamedTuple):
    targets: tuple[str, ...]
    text: str


@dataclass(frozen=True)
class Source:
    dic: bytes
    rules: ExportablePatterns
    edition: Edition
    losses: tuple[Loss, ...] = ()
    two_levels: bytes | None = None  # a better file for LibreOffice, which Pyphen cannot read
    words: Words | None = None  # to fit our own patterns to the web's engines

    @cached_property
    def web(self) -> WebFiles:
        return web_files(self.rules, self.edition, self.words)

    @property
    def for_libreoffice(self) -> bytes:
        return self.two_levels or self.dic

    def losses_in(self, targets: Collection[str]) -> tuple[str, ...]:
        fits = [Loss(("web",), note) for note in self.web.notes] if "web" in targets else []
        return tuple(
            f"{', '.join(touched)}: {loss.text}"
            for loss in (*self.losses, *fits)
            if (touched := [target for target in loss.targets if target in targets])
        )


@dataclass(frozen=True)
class Published:
    paths: tuple[Path, ...]  # the main .dic file first
    engines: tuple[str, ...]  # those that gave the patterns' own breaks on every word
    notes: tuple[str, ...] = ()  # on each engine that got a smaller set, and how that agrees


def release_dic(
    patterns: PatternSet | TwoLevels, language: Language, notes: Sequence[str] = ()
) -> bytes:
    """A ``.dic`` file alone, as `publish` writes it."""
    return render_dic(patterns, (*Edition.of(language).notes, *notes), language.alphabet)


def publish(
    patterns: PatternSet,
    language: Language,
    out: Path,
    words: Sequence[str],
    extra: Mapping[str, bytes] = MappingProxyType({}),
    two_levels: TwoLevels | None = None,
    notes: Sequence[str] = (),
    inputs: Sequence[Path] = (),
    corrected: Sequence[str] = (),
) -> Published:
    """Write the release and `extra` under `out`, if every engine breaks `words` as intended.

    LibreOffice's files hold `two_levels`, if given, in place of `patterns`. `notes` join the
    files' headers, and `inputs` are never replaced. A smaller set for the web serves the
    `corrected` words first.
    """
    dic = release_dic(patterns, language, notes)
    engines = check_dictionary(dic, patterns, words)
    second = None
    if two_levels is not None:
        second = release_dic(two_levels, language, notes)
        check_dictionary(second, two_levels, words)
    rules = ExportablePatterns.of(patterns).of_letters()[0]
    edition = Edition.of(language)
    edition = replace(edition, notes=(*edition.notes, *notes))
    source = Source(dic, rules, edition, (), second, partial(words_of, language, words, corrected))
    paths = write_folder(out, {**target_files(source, TARGETS), **extra}, inputs)
    return Published(paths, engines, source.losses_in(["web"]))


def published_names(language: Language) -> list[str]:
    """The relative paths of the files that a release may have."""
    sample = ExportablePatterns(PatternSet.of([f"{language.alphabet[0]}1"]))
    edition = Edition.of(language)
    return [*target_files(Source(b"", sample, edition), TARGETS), f"tex/{seams_name(edition)}"]


def target_files(source: Source, targets: Collection[str]) -> dict[str, bytes]:
    dic, rules, edition = source.dic, source.rules, source.edition
    files = {f"hyph_{edition.code}.dic": dic} if "dic" in targets else {}
    renderers: dict[str, Callable[[], dict[str, bytes]]] = {
        "libreoffice": lambda: libreoffice_files(source.for_libreoffice, edition),
        "tex": lambda: tex_files(rules, edition, source.two_levels),
        "web": lambda: source.web.files,
    }
    for folder, render in renderers.items():
        if folder in targets:
            files |= {f"{folder}/{name}": content for name, content in render().items()}
    return files


def write_folder(
    out: Path, files: Mapping[str, bytes], inputs: Sequence[Path] = ()
) -> tuple[Path, ...]:
    """Write files by their relative paths. A second writer to the folder waits for the first."""
    contents = {out / name: content for name, content in files.items()}
    try:
        with locked(out / "patgen-nn"):
            write_files(contents, inputs)
    except OSError as error:
        raise InputError(f"cannot write: {error.strerror}", out) from error
    return tuple(contents)
