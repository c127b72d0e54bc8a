"""Adding patterns to the user's own TeX tree. The system's files and formats stay as they are."""

import hashlib
import os
import re
import shutil
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from patgen_nn.core.errors import InputError
from patgen_nn.core.files import read_text, write_files
from patgen_nn.core.programs import run_program
from patgen_nn.export.release import Source
from patgen_nn.export.tex import package_line, tex_files
from patgen_nn.language.edition import Edition

RECORD = "installed.txt"  # the SHA-256 of each file that is ours to replace or remove
_RECORD_HEADER = "patgen-nn install record, format 1"
# pdfTeX and XeTeX take patterns only while they build a format. These commands build one.
_FORMATS = {"pdflatex": ["pdftex", "-translate-file=cp227.tcx"], "xelatex": ["xetex"]}
# The patterns of all languages share one table, which is larger until TeX has packed it.
_ROOM = {"trie_size": "4000000"}


class _Tree:
    """Where one language's files go in TEXMFHOME, and which of those there are ours."""

    def __init__(self, edition: Edition) -> None:
        self.home, tag = _home(), edition.tex_name
        self.folder = self._folder(tag)
        self.record = self.folder / RECORD
        self.formats = self._formats(tag)
        # Release 0.1 named everything after the code: en, where hyph-utf8 says en-us.
        tags = dict.fromkeys([tag, edition.code])
        self.records = [path for one in tags if (path := self._folder(one) / RECORD).exists()]
        known = {digest for path in self.records for digest in read_text(path).split()}
        paths = [path for one in tags for path in sorted(self._folder(one).glob("[!.]*"))]
        paths += [path for one in tags for path in self._formats(one).values()]
        present = {p: _digest(p) for p in paths if os.path.lexists(p) and p.name != RECORD}
        self.ours = {path: digest for path, digest in present.items() if digest in known}
        self.foreign = [path for path in present if path not in self.ours]

    def remove(self, paths: Iterable[Path]) -> None:
        """And the folders that they leave empty."""
        for path in paths:
            path.unlink()
            for folder in path.parents:
                if folder == self.home or any(folder.iterdir()):
                    break
                folder.rmdir()

    def _folder(self, tag: str) -> Path:
        return self.home / "tex" / "generic" / "patgen-nn" / tag

    def _formats(self, tag: str) -> dict[str, Path]:
        return {
            program: self.home / "web2c" / engine / f"{program}-{tag}.fmt"
            for program, (engine, *_) in _FORMATS.items()
        }


def install(source: Source, dry_run: bool = False) -> list[str]:
    """Write the TeX files, and a format for each of pdfLaTeX and XeLaTeX. Returns the steps.

    The last ones give the line that a document needs, for each engine.
    """
    edition, tree = source.edition, _Tree(source.edition)
    files = tex_files(source.rules, edition, source.two_levels)
    contents = {tree.folder / name: content for name, content in files.items()}
    programs = [program for program in _FORMATS if shutil.which(program)]
    paths = [*contents, *(tree.formats[program] for program in programs)]
    for path in filter(paths.__contains__, tree.foreign):
        raise InputError("patgen-nn did not write this, or it was edited since; move it away", path)
    notes = [f"Note for {loss}" for loss in source.losses_in(["tex"])]
    if dry_run:
        return [*(f"Would write {path}" for path in paths), *notes]

    name = f"hyph-{edition.tex_name}.tex"
    usage = [f"For lualatex, put this in the preamble: {package_line(edition)}"]
    with ThreadPoolExecutor() as pool:
        built = list(pool.map(partial(_build_format, edition, name, files[name]), programs))
    for program, content in zip(programs, built, strict=True):
        if content is None:
            notes.append(f"No format for {program}: no language of this TeX loads {name}")
        else:
            contents[tree.formats[program]] = content
            line = f"%&{tree.formats[program].stem}"
            usage.append(f"For {program}, also under latexmk, make this the first line: {line}")
    # The record goes first and keeps the old digests, so a killed run disowns no file.
    digests = [*tree.ours.values(), *(hashlib.sha256(c).hexdigest() for c in contents.values())]
    record = "\n".join([_RECORD_HEADER, *sorted(set(digests)), ""]).encode()
    write_files({tree.record: record, **contents}, edits=[tree.record, *contents])
    outdated = [path for path in tree.ours if path not in contents]
    tree.remove([*outdated, *(path for path in tree.records if path != tree.record)])
    steps = [*(f"Wrote {path}" for path in contents), *(f"Removed {path}" for path in outdated)]
    return [*steps, *notes, *usage]


def uninstall(edition: Edition, dry_run: bool = False) -> list[str]:
    """Remove the files that `install` wrote, unless they were edited since."""
    tree = _Tree(edition)
    steps = [f"{'Would remove' if dry_run else 'Removed'} {path}" for path in tree.ours]
    steps += [f"Keeping {path}, which is not as patgen-nn wrote it" for path in tree.foreign]
    if not dry_run:
        tree.remove([*tree.ours, *tree.records])
    return steps or [f"Nothing is installed in {tree.folder}"]


def _digest(path: Path) -> str:
    """Empty for a link or a folder, which are never ours."""
    regular = path.is_file() and not path.is_symlink()
    return hashlib.sha256(path.read_bytes()).hexdigest() if regular else ""


def _home() -> Path:
    """MiKTeX has no TEXMFHOME, and without a home folder TeX Live answers ./texmf."""
    homes = run_program(["kpsewhich", "--expand-braces", "$TEXMFHOME"]).strip()
    home = Path(homes.split(os.pathsep)[0].removeprefix("!!"))
    if not home.is_absolute():
        raise InputError(
            f"TeX names no folder for your own files (TEXMFHOME is {homes or 'empty'}). Set it to"
            " the full path of one that TeX searches, or put the files of `patgen-nn export --to"
            " tex` beside your document"
        )
    return home


def _build_format(edition: Edition, name: str, patterns: bytes, program: str) -> bytes | None:
    """LaTeX with all the system's languages, and `patterns` for the one that loads `name`."""
    with TemporaryDirectory() as folder:
        Path(folder, name).write_bytes(patterns)
        if edition.tex_languages:
            listed = Path(run_program(["kpsewhich", "language.dat"], folder).strip()).read_bytes()
            for language in edition.tex_languages:
                line = re.compile(rf"^{language}[ \t].*".encode(), re.MULTILINE)
                listed = line.sub(f"{language} {name}".encode(), listed)
            Path(folder, "language.dat").write_bytes(listed)
        options = ["-ini", "-etex", "-interaction=nonstopmode", "-halt-on-error", "-recorder"]
        names = ["-jobname=format", f"-progname={program}", f"{program}.ini"]
        run_program([*_FORMATS[program], *options, *names], folder, variables=_ROOM)
        inputs = Path(folder, "format.fls").read_text(errors="replace").splitlines()
        used = not {f"INPUT {name}", f"INPUT ./{name}"}.isdisjoint(inputs)
        return Path(folder, "format.fmt").read_bytes() if used else None
