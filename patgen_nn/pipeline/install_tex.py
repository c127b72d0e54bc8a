"""Adding patterns to the user's own TeX tree. The system's files and formats stay as they are."""

import hashlib
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from patgen_nn.core.errors import InputError
from patgen_nn.core.files import read_text, write_files
from patgen_nn.core.programs import run_program
from patgen_nn.export.release import Source
from patgen_nn.export.tex import tex_files, tex_names
from patgen_nn.language.edition import Edition

RECORD = "installed.txt"  # the SHA-256 of each file that is ours to replace or remove
_RECORD_HEADER = "patgen-nn install record, format 1"
# pdfTeX and XeTeX take patterns only while they build a format. These commands build one.
_FORMATS = {"pdflatex": ["pdftex", "-translate-file=cp227.tcx"], "xelatex": ["xetex"]}


class _Tree:
    """Where one language's files go in TEXMFHOME."""

    def __init__(self, edition: Edition) -> None:
        homes = run_program(["kpsewhich", "--expand-braces", "$TEXMFHOME"]).strip()
        self.home = Path(homes.split(os.pathsep)[0].removeprefix("!!"))
        self.folder = self.home / "tex" / "generic" / "patgen-nn" / edition.code
        self.record = self.folder / RECORD
        self.formats = {
            program: self.home / "web2c" / engine / f"{program}-{edition.code}.fmt"
            for program, (engine, *_) in _FORMATS.items()
        }
        paths = [*(self.folder / name for name in tex_names(edition)), *self.formats.values()]
        present = {path: _digest(path) for path in paths if os.path.lexists(path)}
        known = read_text(self.record).split() if self.record.exists() else []
        self.ours = {path: digest for path, digest in present.items() if digest in known}
        self.foreign = [path for path in present if path not in self.ours]


def install(source: Source, dry_run: bool = False) -> list[str]:
    """Write the TeX files, and a format for each of pdfLaTeX and XeLaTeX. Returns the steps."""
    edition, tree = source.edition, _Tree(source.edition)
    for path in tree.foreign:
        raise InputError("patgen-nn did not write this, or it was edited since; move it away", path)
    files = tex_files(source.rules, edition, source.two_levels)
    contents = {tree.folder / name: content for name, content in files.items()}
    programs = [program for program in _FORMATS if shutil.which(program)]
    notes = [f"Note for {loss}" for loss in source.losses_in(["tex"])]
    if dry_run:
        paths = [*contents, *(tree.formats[program] for program in programs)]
        return [*(f"Would write {path}" for path in paths), *notes]

    name = f"hyph-{edition.code}.tex"
    usage = [f"\\usepackage{{patgen-nn-{edition.code}}} in LuaLaTeX"]
    with ThreadPoolExecutor() as pool:
        built = list(pool.map(partial(_build_format, name, files[name]), programs))
    for program, content in zip(programs, built, strict=True):
        if content is None:
            notes.append(f"No format for {program}: no language of this TeX loads {name}")
        else:
            contents[tree.formats[program]] = content
            usage.append(f"{program} -fmt={tree.formats[program].stem}")
    # The record goes first and keeps the old digests, so a killed run disowns no file.
    digests = [*tree.ours.values(), *(hashlib.sha256(c).hexdigest() for c in contents.values())]
    record = "\n".join([_RECORD_HEADER, *sorted(set(digests)), ""]).encode()
    write_files({tree.record: record, **contents}, edits=[tree.record, *contents])
    return [*(f"Wrote {path}" for path in contents), *notes, f"Use {', or '.join(usage)}"]


def uninstall(edition: Edition, dry_run: bool = False) -> list[str]:
    """Remove the files that `install` wrote, unless they were edited since."""
    tree = _Tree(edition)
    steps = [f"{'Would remove' if dry_run else 'Removed'} {path}" for path in tree.ours]
    steps += [f"Keeping {path}, which is not as patgen-nn wrote it" for path in tree.foreign]
    if not dry_run and tree.record.exists():
        for path in (*tree.ours, tree.record):
            path.unlink()
            for folder in path.parents:
                if folder == tree.home or any(folder.iterdir()):
                    break
                folder.rmdir()
    return steps or [f"Nothing is installed in {tree.folder}"]


def _digest(path: Path) -> str:
    """Empty for a link or a folder, which are never ours."""
    regular = path.is_file() and not path.is_symlink()
    return hashlib.sha256(path.read_bytes()).hexdigest() if regular else ""


def _build_format(name: str, patterns: bytes, program: str) -> bytes | None:
    """LaTeX with all the system's languages, and `patterns` for the one that loads `name`."""
    with TemporaryDirectory() as folder:
        Path(folder, name).write_bytes(patterns)
        options = ["-ini", "-etex", "-interaction=nonstopmode", "-halt-on-error", "-recorder"]
        names = ["-jobname=format", f"-progname={program}", f"{program}.ini"]
        run_program([*_FORMATS[program], *options, *names], folder)
        inputs = Path(folder, "format.fls").read_text(errors="replace").splitlines()
        used = not {f"INPUT {name}", f"INPUT ./{name}"}.isdisjoint(inputs)
        return Path(folder, "format.fmt").read_bytes() if used else None
