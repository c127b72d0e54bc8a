from pathlib import Path
from typing import TYPE_CHECKING

import click

from patgen_nn.commands.failures import faults_exit_with_2
from patgen_nn.commands.shared import PATH

if TYPE_CHECKING:
    from patgen_nn.pipeline.lint import Group

_SHOWN = 5
_WIDEST = 100


@click.command()
@click.argument("files", nargs=-1, required=True, type=PATH)
@click.option("--fix", is_flag=True, help="Make the certain repairs in place; keeps FILE.orig.")
@click.option("--all", "every", is_flag=True, help=f"Show every line, not {_SHOWN} of each kind.")
def lint(files: tuple[Path, ...], fix: bool, every: bool) -> None:
    """Find what makes engines misread .dic or TeX pattern FILES.

    Exit status: 0 if nothing harmful is left, 1 if something is, 2 on an error.
    """
    from patgen_nn.pipeline.lint import lint

    harmful = False
    for path in files:
        with faults_exit_with_2():
            result = lint(path, fix)
        harmful |= result.harmful
        if result.backup:
            click.echo(f"{path}: repaired {result.repaired:,}; the original is {result.backup}")
        for group in result.groups:
            _print_group(path, group, None if every else _SHOWN)
        if not result.groups:
            click.echo(f"{path}: clean")
    raise SystemExit(int(harmful))


def _print_group(path: Path, group: "Group", most: int | None) -> None:
    kind, findings, witness = group.kind, group.findings, group.witness
    weight = "error" if kind.harmful else "harmless"
    mendable = sum(finding.repairable for finding in findings)
    count = f"{len(findings):,} found" + f", --fix repairs {mendable:,}" * bool(mendable)
    click.secho(f"{path}: {kind.label} ({weight}, {count}): {kind.reason}", bold=kind.harmful)
    for finding in findings[:most]:
        text = "".join(c if c.isprintable() else "\ufffd" for c in finding.text[:_WIDEST])
        click.echo(f"  {path}:{finding.line}: {kind.label}: {text}".rstrip(": "))
    if witness and witness.other:
        word = "a real word" if witness.is_real else "a made-up word"
        shown = f"{witness.engine} gives {witness.found}; {witness.instead} {witness.other}"
        click.echo(f"  Line {witness.line} shows in {word}: {shown}")
    elif witness:
        click.echo(f"  {witness.found}")
    elif kind.harmful and kind.label != "tex-duplicate":
        click.echo("  None of the words tried shows the harm.")
