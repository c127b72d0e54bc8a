"""The command line: options in, one pipeline call, text out."""

import io
import sys
from importlib import import_module
from typing import Any

import click

from patgen_nn import __version__
from patgen_nn.commands.failures import plain_failures

# By folder. A command's module has its name, and is imported only when it is needed.
_FOLDERS = {
    "use": ("hyphenate", "install", "export", "words", "exceptions"),
    "make": ("build", "train", "tune", "label", "induce", "patgen"),
    "review": ("check", "explain", "fix", "diff", "lint", "compare", "evaluate", "verify"),
}
COMMANDS = {name: folder for folder, names in _FOLDERS.items() for name in names}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = import_module(f"{__name__}.{COMMANDS[cmd_name]}.{cmd_name}")
        command: click.Command = getattr(module, cmd_name)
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
