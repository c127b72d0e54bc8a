import re
import sys
from itertools import chain
from typing import Any

import click

from patgen_nn.commands.shared import (
    corrections_option,
    dic_option,
    encoding_option,
    language_option,
    without_collections,
)
from patgen_nn.core.errors import InputError

MAX_INPUT_BYTES = 1 << 25
MARGIN = click.IntRange(0, 99)


@click.command()
@click.argument("words", nargs=-1)
@language_option
@dic_option
@corrections_option
@click.option("--text", "kind", flag_value="text", help="Add soft hyphens to running text.")
@click.option("--html", "kind", flag_value="html", help="Add soft hyphens to the text of HTML.")
@click.option("--left", type=MARGIN, default=0, help="Fewest letters before a break.")
@click.option("--right", type=MARGIN, default=0, help="Fewest letters after it.")
@encoding_option
@without_collections()
def hyphenate(words: tuple[str, ...], kind: str | None, encoding: str, **options: Any) -> None:
    """Print each of WORDS, or of standard input, with its breaks: asz-szony.

    With --text or --html, the arguments are files. They, or standard input, are printed with soft
    hyphens added and nothing else changed.
    """
    from patgen_nn.pipeline.hyphenate import Hyphenator

    hyphenator = Hyphenator(**options, only=words if words and not kind else None)
    if not kind:
        if any("\udc80" <= char <= "\udcff" for word in words for char in word):
            raise InputError("a word is not in the locale's encoding; give it on standard input")
        text = "" if words else _read("-", encoding).removeprefix("\ufeff")
        # A part at a time, so that a million words are never all in memory.
        parts = (part[0].split() for part in re.finditer(r"(?s).{1,50000}\S*", text))
        sys.stdout.writelines(hyphenator.lines(words or chain.from_iterable(parts)))
        return
    soften = hyphenator.html if kind == "html" else hyphenator.text
    for name in words or ["-"]:
        softened = soften(_read(name, encoding))
        try:
            data = softened.encode(encoding, "xmlcharrefreplace" if kind == "html" else "strict")
        except UnicodeError as error:
            raise InputError(f"{encoding} has no soft hyphen; convert the text to UTF-8") from error
        click.echo(data, nl=False)


def _read(name: str, encoding: str) -> str:
    """Line ends and accents stay as they are, unlike in the readers of lists."""
    from patgen_nn.core.files import decode, read_limited

    place = "standard input" if name == "-" else name
    data = read_limited(place, MAX_INPUT_BYTES, lambda _, mode: click.open_file(name, mode))
    return decode(data, encoding, place)
