"""From patterns, induced or read from a file, to the files that engines load."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import MappingProxyType

from filelock import FileLock

from patgen_nn.core.errors import InputError
from patgen_nn.core.language import Language
from patgen_nn.core.patterns import PatternSet
from patgen_nn.core.targets import TARGETS
from patgen_nn.formats.dic import render_dic
from patgen_nn.formats.files import write_files
from patgen_nn.formats.oxt import libreoffice_files
from patgen_nn.formats.portable import Edition, Portable
from patgen_nn.formats.tex_export import tex_files
from patgen_nn.formats.web import web_files
from patgen_nn.pipeline.convert import Source, open_source
from patgen_nn.pipeline.verify import check_dictionary

LOCK = ".patgen-nn.lock"


@dataclass(frozen=True)
class Published:
    paths: tuple[Path, ...]  # the main .dic file first
    engines: tuple[str, ...]  # those that gave the patterns' own breaks on every word


@dataclass(frozen=True)
class Exported:
    paths: tuple[Path, ...]
    losses: tuple[str, ...]  # what the targets cannot express, a sentence each


def release_dic(patterns: PatternSet, language: Language) -> bytes:
    """The main ``.dic`` file alone, as `publish` writes it."""
    return render_dic(patterns, Edition.of(language).notes, language.alphabet)


def publish(
    patterns: PatternSet,
    language: Language,
    out: Path,
    words: Sequence[str],
    extra: Mapping[str, bytes] = MappingProxyType({}),
) -> Published:
    """Write the release and `extra` under `out`, if every engine breaks `words` as intended."""
    dic = release_dic(patterns, language)
    engines = check_dictionary(dic, patterns, words)
    source = Source(dic, Portable.of(patterns).of_letters()[0], Edition.of(language))
    return Published(write_folder(out, {**_files(source, TARGETS), **extra}), engines)


def export(
    path: Path,
    out: Path,
    targets: Collection[str] = TARGETS,
    locale: str | None = None,
    encoding: str = "utf-8",
) -> Exported:
    """Convert a ``.dic`` file or TeX patterns for some of `TARGETS`, in the layout of `publish`.

    `locale` is needed where the file's name does not give it, as ``hyph_de_AT.dic`` does.
    """
    if unknown := set(targets) - set(TARGETS):
        raise InputError(f"unknown target {min(unknown)!r}; use {', '.join(TARGETS)}")
    source = open_source(path, locale, encoding)
    files = _files(source, targets)
    for name in [name for name in files if (out / name).resolve() == path.resolve()]:
        del files[name]  # exporting a build's own dictionary again must not rewrite it
    return Exported(write_folder(out, files), source.losses_in(targets))


def _files(source: Source, targets: Collection[str]) -> dict[str, bytes]:
    dic, rules, edition = source.dic, source.rules, source.edition
    folders: dict[str, Callable[[], dict[str, bytes]]] = {
        "libreoffice": lambda: libreoffice_files(dic, edition),
        "tex": lambda: tex_files(rules, edition),
        "web": lambda: web_files(rules, edition),
    }
    files = {f"hyph_{edition.code}.dic": dic} if "dic" in targets else {}
    for folder, render in folders.items():
        if folder in targets:
            files |= {f"{folder}/{name}": content for name, content in render().items()}
    return files


def write_folder(out: Path, files: Mapping[str, bytes]) -> tuple[Path, ...]:
    """Write files by their relative paths. A second writer to the folder waits for the first."""
    contents = {out / name: content for name, content in files.items()}
    try:
        out.mkdir(parents=True, exist_ok=True)
        with FileLock(out / LOCK):
            write_files(contents)
    except OSError as error:
        raise InputError(f"cannot write: {error.strerror}", out) from error
    return tuple(contents)
