import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import click

from patgen_nn.commands.shared import (
    corrections_option,
    dic_option,
    encoding_option,
    language_option,
    print_table,
)

if TYPE_CHECKING:
    from patgen_nn.pipeline.explain import LevelPass


@click.command()
@click.argument("words", nargs=-1, metavar="WORD...")
@language_option
@dic_option
@corrections_option
@click.option(
    "--tagger",
    is_flag=False,
    flag_value="",
    metavar="[FILE]",
    help="Add the probabilities of the language's tagger, or of this one.",
)
@encoding_option
def explain(
    words: tuple[str, ...],
    lang: str,
    dic: Path | None,
    tagger: str | None,
    encoding: str,
    corrections: tuple[Path, ...],
) -> None:
    """Show the patterns that match each WORD, and which one decides each gap."""
    from patgen_nn.pipeline.explain import Explainer

    if tagger and tagger.isalpha() and not Path(tagger).exists():  # as in: explain --tagger WORD
        words, tagger = (tagger, *words), ""
    if not words:
        raise click.UsageError("Give a word to explain.")
    explainer = Explainer(lang, dic, encoding, corrections, words)
    click.echo(f"{explainer.path}{', with corrections' * explainer.is_corrected}")
    for found in map(explainer.explain, words):
        click.secho(f"\n{found.word}: {found.broken}", bold=True)
        for one in found.passes:
            _print_pass(one, len(found.passes) > 1, explainer.is_corrected)
        left, right = found.margins
        click.echo(
            f"An odd digit breaks, with at least {left} letters before it and {right} after."
        )
        if found.in_pyphen:
            click.echo(f"That is libhyphen's reading. Pyphen gives {found.in_pyphen}; see `lint`.")
    if tagger is not None:
        _print_probabilities(words, lang, tagger or None)


def _print_pass(one: "LevelPass", titled: bool, corrected: bool) -> None:
    def marks(digits: dict[int, int], wins: list[int]) -> dict[int, str]:
        return {g: click.style(d, bold=g in wins, dim=g not in wins) for g, d in digits.items()}

    whole = one.text, 0, len(one.text) + 2
    title = "first level: cuts into pieces" if one.finds_compounds else "piece"
    click.echo(f"\n{lined_up(*whole, {})}  {title * titled}".rstrip())
    width = max((len(str(row.match.pattern)) for row in one.rows), default=0)
    for row in one.rows:
        digits = row.match.gaps()
        drawn = lined_up(one.text, row.match.start, row.match.stop, marks(digits, row.wins))
        gaps = ", ".join(f"{one.text[gap - 1]}{digits[gap]}{one.text[gap]}" for gap in row.wins)
        notes = [f"wins {gaps}"] * bool(gaps)
        notes += [f"hidden from libhyphen by {row.hidden_by}"] * bool(row.hidden_by)
        is_exception = row.match.pattern.letters == f".{one.text}."
        other = "correction" if corrected else "exception" * is_exception
        place = f"line {row.line}" if row.line else other
        line = f"{drawn}  {row.match.pattern!s:<{width}}  {place:<11}  {'; '.join(notes)}"
        click.echo(line.rstrip())
    click.echo(f"{lined_up(*whole, marks(one.digits, list(one.digits)))}  highest digits\n")


def _print_probabilities(words: tuple[str, ...], lang: str, tagger: str | None) -> None:
    from patgen_nn.core.letters import fold
    from patgen_nn.pipeline.label import Labeller

    labeller = Labeller(lang, tagger)
    for word, broken in zip(map(fold, words), labeller.words(words), strict=True):
        gaps = list(enumerate(labeller.probabilities(word)))[1:]
        click.secho(f"\nThe tagger: {broken}", bold=True)
        print_table(
            ["gap", "no break", "break", "spelling change"],
            ([f"{word[:at]}|{word[at:]}", *(f"{p:.1%}" for p in row)] for at, row in gaps),
        )


def lined_up(text: str, start: int, stop: int, digits: Mapping[int, str]) -> str:
    """Signs `start` to `stop` of ``.text.`` in their columns, with marks in the gaps between.

    >>> lined_up("alma", 0, 6, {}), lined_up("alma", 2, 4, {2: "1"})
    (' . a l m a . ', '     l1m     ')
    """
    cells = []
    for index, sign in enumerate(f".{text}."):
        # A mark that has no width of its own is set on a space; a wide sign takes two columns.
        shown = f" {sign}" if unicodedata.category(sign) in ("Mn", "Me") else sign
        blank = "  " if unicodedata.east_asian_width(sign) in "WF" else " "
        cells += [digits.get(index - 1, " "), shown if start <= index < stop else blank]
    return "".join([*cells, digits.get(len(text) + 1, " ")])
