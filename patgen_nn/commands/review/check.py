import os
import sys
from typing import TYPE_CHECKING, Any

import click

from patgen_nn.commands.failures import faults_exit_with_2
from patgen_nn.commands.shared import (
    PATH,
    corrections_option,
    dic_option,
    encoding_option,
    json_option,
    print_json,
    print_lines,
    without_collections,
)

if TYPE_CHECKING:
    from patgen_nn.proof.doubts import Doubt
    from patgen_nn.proof.proofreading import Checked

_SHOWN_BESIDE_A_FILE = 10


@click.command()
@click.argument("files", nargs=-1, required=True, type=PATH)
@click.option("--lang", help="A code or folder.  [default: that of --dic or --corrections, or hu]")
@click.option("--html", type=PATH, help="Write a page in which to review the words.")
@click.option("--out", type=PATH, help="Write the words as a corrections file to edit.")
@json_option
@corrections_option
@dic_option
@click.option(
    "--engine",
    type=click.Choice(["all", "libreoffice", "tex"]),
    default="all",
    show_default=True,
    help="Whose dictionary to judge, where a language has two. Pyphen has that of TeX.",
)
@click.option(
    "--level",
    type=click.Choice(["doubtful", "wrong"]),
    default="doubtful",
    show_default=True,
    help="List every doubt, or only the words that are likely wrong.",
)
@click.option(
    "--most", type=click.IntRange(0), default=300, show_default=True, help="Words; 0 for all."
)
@click.option("--allow", type=click.IntRange(0), default=0, help="Words that may be in doubt.")
@click.option("--tagger", type=PATH, help="Another tagger, from `train`.")
@encoding_option
@without_collections()
def check(as_json: bool, allow: int, **options: Any) -> None:
    """List the words of FILES whose breaks are doubtful, most important first.

    FILES are plain text, Markdown, LaTeX, HTML, XML, ODT, DOCX or EPUB. Of a PDF, the breaks that
    it prints are judged. Exit status: 0 if nothing is in doubt, 1 if something is, 2 on an error.
    """
    if "numpy" not in sys.modules:  # its threads only wait for each other on products this small
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from patgen_nn.pipeline.check import check
    from patgen_nn.proof import review_files

    with faults_exit_with_2():
        checked = check(**options)
    written = [path for path in (options["html"], options["out"]) if path]
    if as_json:
        print_json(review_files.as_json(checked))
    else:
        shown = checked.words[: _SHOWN_BESIDE_A_FILE if written else None]
        for doubt in shown:
            _print_doubt(doubt, len(options["files"]) > 1)
        if rest := len(checked.words) - len(shown):
            click.echo(f"and {rest:,} more\n")
        click.secho(_summary(checked), bold=True)
        print_lines(f"Review them in {path}" for path in written if checked.words)
    print_lines(checked.notes, err=True)
    raise SystemExit(int(len(checked.words) + checked.more > allow))


def _print_doubt(doubt: "Doubt", with_file: bool) -> None:
    printed = dict.fromkeys(doubt.as_written([end.spot]) for end in doubt.line_ends)
    now = ", ".join(printed) or doubt.as_written(doubt.breaks)
    level = click.style(f"{doubt.level:<8}", fg="red" if doubt.level == "wrong" else "yellow")
    change = f"{now} → {click.style(doubt.as_written(doubt.better), bold=True)}"
    pages = f"page{'s' * (len(doubt.pages) > 1)} {', '.join(map(str, doubt.pages))}"
    facts = [pages if doubt.pages else f"{doubt.count:,}×", doubt.reason]
    facts += [f"only in {doubt.only_in}"] * bool(doubt.only_in)
    place = f"{doubt.context.path}: " if with_file and doubt.context else ""
    click.echo(f"{level}  {change}\n{'':10}{'; '.join(facts)}")
    click.secho(f"{'':10}{place}{doubt.context}\n", dim=True)


def _summary(checked: "Checked") -> str:
    wrong = sum(doubt.level == "wrong" for doubt in checked.words)
    read = f"{checked.running_words:,} words, {checked.different_words:,} different"
    read += f", {checked.line_ends:,} printed breaks" if checked.line_ends is not None else ""
    found = f"{wrong:,} likely wrong, {len(checked.words) - wrong:,} doubtful"
    more = f"; --most 0 lists {checked.more:,} more" * bool(checked.more)
    return f"{read}: {found if checked.words else 'no break is in doubt'}{more}."
