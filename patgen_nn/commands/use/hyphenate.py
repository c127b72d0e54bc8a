import re
import sys
from itertools import chain
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from patgen_nn.commands.shared import (
    PATH,
    corrections_option,
    dic_option,
    encoding_option,
    language_option,
    print_lines,
    without_collections,
)
from patgen_nn.core.errors import InputError, blaming
from patgen_nn.hyphenate.file_kinds import (
    MARKDOWN,
    refuse_file_as_word,
    refuse_packed,
    require_kind,
)

MAX_INPUT_BYTES = 1 << 25
MARGIN = click.IntRange(0, 99)


@click.command()
@click.argument("words", nargs=-1)
@language_option
@dic_option
@corrections_option
@click.option("--text", "kind", flag_value="--text", help="Add soft hyphens to text or Markdown.")
@click.option("--html", "kind", flag_value="--html", help="Add soft hyphens to the text of HTML.")
@click.option("--document", type=PATH, help="Add soft hyphens to this DOCX, ODT or EPUB file.")
@click.option("--out", type=PATH, help="Write the text, page or document here.")
@click.option("--respell", is_flag=True, help="In HTML and EPUB, break with spelling changes too.")
@click.option("--remove", is_flag=True, help="Take all soft hyphens out instead.")
@click.option("--left", type=MARGIN, default=0, help="Fewest letters before a break.")
@click.option("--right", type=MARGIN, default=0, help="Fewest letters after it.")
@click.option("--min-length", type=MARGIN, default=0, help="Leave shorter words whole.")
@click.option("--skip-capitalised", is_flag=True, help="Leave words with a first capital whole.")
@click.option("--skip-acronyms", is_flag=True, help="Leave words in capitals whole.")
@click.option("--skip", multiple=True, help="Leave alone a CSS selector, or a DOCX or ODT style.")
@click.option("--ignore-language", is_flag=True, help="Hyphenate text marked as foreign too.")
@encoding_option
@without_collections()
def hyphenate(
    words: tuple[str, ...],
    kind: str | None,
    document: Path | None,
    out: Path | None,
    respell: bool,
    remove: bool,
    skip: tuple[str, ...],
    encoding: str,
    **options: Any,
) -> None:
    """Print each of WORDS, or of standard input, with its breaks: asz-szony.

    With --text or --html, the arguments are files. They, or standard input, are printed with soft
    hyphens added and nothing else changed. --document writes such a copy to --out.
    """
    if remove and (respell or skip):
        raise click.UsageError("--remove takes out all, so it goes without --respell and --skip")
    if (respell or skip) and not (document or kind == "--html"):
        raise click.UsageError("--respell and --skip need --html or --document")
    if document:
        if words or kind or not out:
            raise click.UsageError("write it as --document FILE --out NEW, one file at a time")
        _document(document, out, respell, remove, skip, options)
    elif kind:
        if out and len(words) > 1:
            raise click.UsageError("--out takes one file at a time")
        _texts(words or ("-",), kind, out, respell, remove, skip, encoding, options)
    elif remove or out:
        raise click.UsageError("--remove and --out need --text, --html or --document")
    else:
        _words(words, encoding, options)


def _words(words: tuple[str, ...], encoding: str, options: dict[str, Any]) -> None:
    from patgen_nn.core.files import decode
    from patgen_nn.pipeline.hyphenate import Hyphenator

    if any("\udc80" <= char <= "\udcff" for word in words for char in word):
        raise InputError("a word is not in the locale's encoding; give it on standard input")
    for word in words:
        refuse_file_as_word(word)
    hyphenator = Hyphenator(**options, only=words or None)
    text = "" if words else decode(_read("-"), encoding, _place("-")).removeprefix("\ufeff")
    # A part at a time, so that a million words are never all in memory.
    parts = (part[0].split() for part in re.finditer(r"(?s).{1,50000}\S*", text))
    sys.stdout.writelines(hyphenator.lines(words or chain.from_iterable(parts)))


def _texts(
    names: tuple[str, ...],
    kind: str,
    out: Path | None,
    respell: bool,
    remove: bool,
    skip: tuple[str, ...],
    encoding: str,
    options: dict[str, Any],
) -> None:
    from patgen_nn.core.files import write_files
    from patgen_nn.pipeline.hyphenate import Hyphenator
    from patgen_nn.pipeline.texts import rewrite_page, rewrite_text

    for name in names:
        require_kind(Path(name), kind)
    hyphenator = None if remove else Hyphenator(**options)
    source = click.get_current_context().get_parameter_source("encoding")
    for name in names:
        with blaming(_place(name)):
            if kind == "--html":
                given = None if source is ParameterSource.DEFAULT else encoding
                data, notes = rewrite_page(_read(name), hyphenator, given, respell, skip)
                print_lines([f"{_place(name)}: {note}" for note in notes], err=True)
            else:
                markdown = name.lower().endswith(MARKDOWN)
                data = rewrite_text(_read(name), hyphenator, encoding, markdown)
        if out:
            write_files({out: data}, [Path(name)])
        else:
            click.echo(data, nl=False)


def _document(
    source: Path,
    out: Path,
    respell: bool,
    remove: bool,
    skip: tuple[str, ...],
    options: dict[str, Any],
) -> None:
    from patgen_nn.pipeline.documents import hyphenate_document, remove_soft_hyphens
    from patgen_nn.pipeline.hyphenate import Hyphenator

    if remove:
        done = remove_soft_hyphens(source, out)
    else:
        done = hyphenate_document(source, out, Hyphenator(**options), respell, skip)
    print_lines([f"{source}: {note}" for note in done.notes], err=True)
    changed = "without soft hyphens" if remove else "with soft hyphens"
    click.echo(f"Wrote {out}, {changed if done.parts else 'in which nothing changed'}.")


def _place(name: str) -> str:
    return "standard input" if name == "-" else name


def _read(name: str) -> bytes:
    from patgen_nn.core.files import read_limited

    data = read_limited(_place(name), MAX_INPUT_BYTES, lambda _, mode: click.open_file(name, mode))
    with blaming(_place(name)):
        refuse_packed(data)
    return data
