"""Finding what makes engines misread a pattern file, and repairing what is certain."""

from dataclasses import dataclass, replace
from pathlib import Path

from patgen_nn.core.errors import blaming
from patgen_nn.core.files import read_limited
from patgen_nn.core.in_place import InPlace
from patgen_nn.lint.example_words import Witness, Witnesses
from patgen_nn.lint.file_checks import DicLint, tex_findings
from patgen_nn.lint.findings import Fault, Finding
from patgen_nn.patterns.dic_file import is_dic
from patgen_nn.patterns.dic_text import MAX_EDITED_BYTES
from patgen_nn.patterns.tex_file import read_tex, with_patterns


@dataclass(frozen=True)
class Group:
    kind: Fault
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
    with blaming(path):
        checked, findings = _findings(path)
        if fix and any(finding.repairable for finding in findings):
            return _repair(path)
    by_kind = {kind: [one for one in findings if one.kind is kind] for kind in Fault}
    harmful = {kind: some for kind, some in by_kind.items() if some and kind.harmful}
    witnesses = Witnesses(path, checked).of(harmful) if checked else {}
    return Lint([Group(kind, some, witnesses.get(kind)) for kind, some in by_kind.items() if some])


def _findings(path: Path) -> tuple[DicLint | None, list[Finding]]:
    if is_dic(path):
        checked = DicLint(read_limited(path, MAX_EDITED_BYTES))
        return checked, checked.findings
    return None, list(tex_findings(path))


def _repair(path: Path) -> Lint:
    with InPlace.of(path) as file:
        checked, findings = _findings(path)
        data = (
            checked.repaired() if checked else with_patterns(path, read_tex(path).patterns.digits)
        )
        backup = InPlace.write({file: data}, {})
    repaired = sum(finding.repairable for finding in findings)
    return replace(lint(path), repaired=repaired, backup=backup)
