"""Soft hyphens in a DOCX, ODT or EPUB file, and out of it again."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from patgen_nn.core.errors import InputError
from patgen_nn.core.files import write_files
from patgen_nn.core.ownership import refuse_to_lose
from patgen_nn.documents.archive import open_archive
from patgen_nn.documents.docx import bare_docx, soften_docx
from patgen_nn.documents.epub import bare_epub, soften_epub
from patgen_nn.documents.odt import bare_odt, soften_odt
from patgen_nn.hyphenate.file_kinds import require_kind
from patgen_nn.pipeline.hyphenate import Hyphenator


@dataclass(frozen=True)
class Rewritten:
    parts: list[str]  # those of the archive that changed
    notes: list[str]


def hyphenate_document(
    source: Path,
    out: Path,
    hyphenator: Hyphenator | None = None,
    respell: bool = False,
    skip: Sequence[str] = (),
) -> Rewritten:
    """Write a copy with soft hyphens. `skip` holds names of styles, or for EPUB CSS selectors."""
    kind = _kind(source, out)
    if respell and kind != ".epub":
        raise InputError("only HTML and EPUB can respell; `install libreoffice` does it in Writer")
    hyphenator = hyphenator or Hyphenator()
    marks, skip = hyphenator.language_marks(), [skip] if isinstance(skip, str) else skip
    with open_archive(source) as archive:
        if kind == ".epub":
            softener = hyphenator.softener("respelt" if respell else "plain")
            changed = soften_epub(archive, softener, marks, skip)
        else:
            soften = soften_docx if kind == ".docx" else soften_odt
            changed = soften(archive, hyphenator.softener("whole"), marks, skip)
        content = archive.with_parts(changed)
    write_files({out: content}, [source])
    return Rewritten(list(changed), marks.notes())


def remove_soft_hyphens(source: Path, out: Path) -> Rewritten:
    """Write a copy without soft hyphens, whoever put them there."""
    bare = {".docx": bare_docx, ".odt": bare_odt, ".epub": bare_epub}[_kind(source, out)]
    with open_archive(source) as archive:
        changed = bare(archive)
        content = archive.with_parts(changed)
    write_files({out: content}, [source])
    return Rewritten(list(changed), [])


def _kind(source: Path, out: Path) -> str:
    require_kind(source, "--document")
    if out.suffix and out.suffix.lower() != source.suffix.lower():
        raise InputError(f"the result is a {source.suffix} file too, so name it so", out)
    refuse_to_lose([out], [source])
    return source.suffix.lower()
