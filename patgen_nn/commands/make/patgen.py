import io
import sys
from pathlib import Path

import click

from patgen_nn.commands.shared import PATH, without_collections


@click.command()
@click.argument("dictionary", type=PATH)
@click.argument("patterns", type=PATH)
@click.argument("output", type=PATH)
@click.argument("translate", type=PATH)
@without_collections()
def patgen(dictionary: Path, patterns: Path, output: Path, translate: Path) -> None:
    """Stand in for TeX's patgen, with its dialogue on standard input.

    Reads the hyphenated words in DICTIONARY and the starting PATTERNS, both spelt as TRANSLATE
    says, and writes all patterns to OUTPUT. PATTERNS and TRANSLATE may be empty files.
    """
    from patgen_nn.pipeline.patgen import run_patgen

    answers = io.TextIOWrapper(sys.stdin.buffer, "utf-8", "replace")
    run_patgen(dictionary, patterns, output, translate, answers, sys.stdout)
