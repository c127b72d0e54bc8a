import sys
from pathlib import Path

import click

from patgen_nn.commands.shared import PATH, encoding_option
from patgen_nn.commands.startup import without_collections
from patgen_nn.core.errors import InputError

MAX_INPUT_BYTES = 1 << 25
MARGIN = click.IntRange(0, 99)


@click.command()
@click.argument("words", nargs=-1)
@click.option("--lang", default="hu", show_default=True, help="A bundled language.")
@click.option("--dic", type=PATH, help="Any .dic file or TeX patterns, in place of --lang.")
@click.option("--text", "kind", flag_value="text", help="Add soft hyphens to running text.")
@click.option("--html", "kind", flag_value="html", help="Add soft hyphens to the text of HTML.")
@click.option(
    "--left", type=MARGIN, default=0, help="Keep at least so many letters before a break."
)
@click.option("--right", type=MARGIN, default=0, help="And so many after it.")
@encoding_option
@without_collections()
def hyphenate(
    words: tuple[str, ...],
    lang: str,
    dic: Path | None,
    kind: str | None,
    left: int,
    right: int,
    encoding: str,
) -> None:
    """Print each of WORDS, or of standard input, with its breaks: asz-szony.

    With --text or --html, the arguments are files. They, or standard input, are printed with soft
    hyphens added and nothing else changed.
    """
    from patgen_nn.pipeline.hyphenate import Hyphenator

    hyphenator = Hyphenator(lang, dic, left, right)
    if not kind:
        if any("\udc80" <= char <= "\udcff" for word in words for char in word):
            raise InputError("a word is not in the locale's encoding; give it on standard input")
        given = words or _read("-", encoding).removeprefix("\ufeff").split()
        sys.stdout.writelines(hyphenator.lines(given))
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
    from patgen_nn.core.files import decode

    with click.open_file(name, "rb") as file:
        data: bytes = file.read(MAX_INPUT_BYTES + 1)
    place = "standard input" if name == "-" else name
    if len(data) > MAX_INPUT_BYTES:
        raise InputError(f"larger than the limit of {MAX_INPUT_BYTES >> 20} MiB; split it", place)
    return decode(data, encoding, place)
