"""Finding what makes engines misread a pattern file, and repairing what is certain."""

from dataclasses import dataclass, replace
from pathlib import Path

from patgen_nn.core.errors import InputError
from patgen_nn.core.files import read_text, write_files
from patgen_nn.core.in_place import InPlace
from patgen_nn.lint.example_words import Witness, Witnesses
from patgen_nn.lint.file_checks import DicLint, tex_findings
from patgen_nn.lint.findings import Finding, Kind
from patgen_nn.patterns import tex_text
from patgen_nn.patterns.dic_file import is_dic
from patgen_nn.patterns.dic_text import read_bytes
from patgen_nn.patterns.tex_file import read_tex


@dataclass(frozen=True)
class Group:
    kind: Kind
    findings: list[Finding]
    witness: Witness | None = None


@dataclass(frozen=True)
class Lint:
    groups: list[Group]  # the harmful kinds first
    repaired: int = 0
    backup: Path | None = None

    @property
    def harmful(self) -> bool:
        return any(group.kind.harmful for group in self.groups)


def lint(path: Path, fix: bool = False) -> Lint:
    """Check a ``.dic`` or TeX pattern file.

    With `fix`, make the certain repairs in place and report what is left. ``FILE.orig`` keeps the
    first version.
    """
    try:
        checked, findings = _findings(path)
        if fix and any(finding.repairable for finding in findings):
            return _repair(path)
    except InputError as error:
        raise InputError(error.cause, error.path or path, error.line) from error
    by_kind = {kind: [one for one in findings if one.kind is kind] for kind in Kind}
    harmful = {kind: some for kind, some in by_kind.items() if some and kind.harmful}
    witnesses = Witnesses(path, checked).of(harmful) if checked else {}
    return Lint([Group(kind, some, witnesses.get(kind)) for kind, some in by_kind.items() if some])


def _findings(path: Path) -> tuple[DicLint | None, list[Finding]]:
    if is_dic(path):
        checked = DicLint(read_bytes(path))
        return checked, checked.findings
    read_tex(path)  # raises at an entry that is no pattern
    return None, list(tex_findings(read_text(path)))


def _repair(path: Path) -> Lint:
    with InPlace.of(path) as file:
        checked, findings = _findings(path)
        if checked:
            data = checked.repaired()
        else:
            merged = read_tex(path).patterns.digits
            data = tex_text.with_patterns(tex_text.editable(path), merged).encode()
        write_files({**file.first_version(), file.path: data})
    repaired = sum(finding.repairable for finding in findings)
    return replace(lint(path), repaired=repaired, backup=file.backup)
