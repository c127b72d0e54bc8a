"""From patterns, induced or read from a file, to the files that engines load."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from patgen_nn.core.errors import InputError
from patgen_nn.export import TARGETS
from patgen_nn.export.release import target_files, write_folder
from patgen_nn.language.folders import with_two_levels
from patgen_nn.pipeline.convert import open_choice
from patgen_nn.pipeline.languages import Choice


@dataclass(frozen=True)
class Exported:
    paths: tuple[Path, ...]
    losses: tuple[str, ...]  # what the targets cannot express, a sentence each


def export(
    path: Path | None,
    out: Path,
    targets: Collection[str] = TARGETS,
    locale: str | None = None,
    encoding: str = "utf-8",
    *,
    lang: str = "hu",
    corrections: Sequence[Path] = (),
) -> Exported:
    """Convert a ``.dic`` file or TeX patterns for some of `TARGETS`, in the layout of `publish`.

    `path` may be a build's folder, or None for the dictionary of `lang`.
    `locale` is needed where the file's name does not give it, as ``hyph_de_AT.dic`` does.
    """
    if unknown := set(targets) - set(TARGETS):
        raise InputError(f"unknown target {min(unknown)!r}; use {', '.join(TARGETS)}")
    chosen = Choice.of(lang, path, corrections)
    if chosen.files[0].parent.resolve() == out.resolve():  # LibreOffice keeps its two levels
        chosen = chosen._replace(files=with_two_levels(chosen.files[0]))
    source, read = open_choice(chosen, locale, encoding), [one.resolve() for one in chosen.files]
    files = target_files(source, targets)
    if not chosen.pending:  # exporting a build's own dictionary again must not rewrite it
        files = {name: data for name, data in files.items() if (out / name).resolve() not in read}
    inputs = [*read, *corrections, read[0].with_name(read[0].name.replace(".pat.", ".hyp."))]
    return Exported(write_folder(out, files, inputs), source.losses_in(targets))
