"""The command line: options in, one pipeline call, text out."""

import io
import sys
from importlib import import_module
from typing import Any

import click

from patgen_nn import __version__
from patgen_nn.commands.failures import plain_failures

# Each is a module here with a command of the same name, imported only when it is needed.
COMMANDS = (
    "build",
    "hyphenate",
    "install",
    "export",
    "verify",
    "explain",
    "fix",
    "diff",
    "lint",
    "compare",
    "words",
    "evaluate",
    "train",
    "tune",
    "label",
    "induce",
    "patgen",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        with plain_failures():
            return super().invoke(ctx)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="patgen-nn")
def main() -> None:
    """Build, test and use hyphenation patterns distilled from a neural tagger."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # what we print, we read as UTF-8 in any locale
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")
