"""From patterns, induced or read from a file, to the files that engines load."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from patgen_nn.core.errors import InputError
from patgen_nn.export import TARGETS
from patgen_nn.export.release import target_files, write_folder
from patgen_nn.pipeline.convert import open_source


@dataclass(frozen=True)
class Exported:
    paths: tuple[Path, ...]
    losses: tuple[str, ...]  # what the targets cannot express, a sentence each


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
    files = target_files(source, targets)
    for name in [name for name in files if (out / name).resolve() == path.resolve()]:
        del files[name]  # exporting a build's own dictionary again must not rewrite it
    return Exported(write_folder(out, files), source.losses_in(targets))
