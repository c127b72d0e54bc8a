from pathlib import Path

import click

from patgen_nn.commands.shared import (
    PATH,
    corrections_option,
    encoding_option,
    json_option,
    print_json,
    print_lines,
    print_table,
    without_collections,
)

_BREAK_COUNTS = ("words", "wrong_words", "right_breaks", "wrong_breaks", "missed_breaks")
_SEAM_COUNTS = ("seams", "wrong_seams", "missed_seams")


@click.command()
@click.argument("dic", type=PATH)
@click.argument("gold", type=PATH)
@click.option("--lang", help="The list's language.  [default: the xx of hyph_xx.dic]")
@corrections_option
@json_option
@encoding_option
@without_collections()
def evaluate(
    dic: Path,
    gold: Path,
    lang: str | None,
    as_json: bool,
    encoding: str,
    corrections: tuple[Path, ...],
) -> None:
    """Score the dictionary DIC on the hyphenated list GOLD, beside the stock dictionary."""
    from patgen_nn.pipeline.evaluate import evaluate
    from patgen_nn.pipeline.languages import Choice

    with Choice.of(dic=dic, corrections=corrections).on_disk() as files:
        result = evaluate(files[-1], gold, lang, encoding)
    ours, stock = result.score, result.stock
    print_lines(result.notes, err=True)
    if as_json:
        settings: dict[str, object] = {"engine": result.engine, "margins": result.margins}
        settings |= {"stock_name": result.stock_name, "stock_margins": result.stock_margins}
        print_json(settings | vars(ours) | {"stock": stock and vars(stock)})
        return
    scores = {dic.name: ours} | ({f"stock {result.stock_name}": stock} if stock else {})
    has_breaks = ours.right_breaks + ours.missed_breaks > 0 or not ours.seams
    counts = _BREAK_COUNTS[: None if has_breaks else 2] + (_SEAM_COUNTS if ours.seams else ())
    rows = [[name.replace("_", " "), *(vars(s)[name] for s in scores.values())] for name in counts]
    rows += [
        [f"wrong words: {kind}", *(one.wrong_by_kind[kind] for one in scores.values())]
        for kind in ours.wrong_by_kind
    ]
    margins = ["{} and {}".format(*pair) for pair in (result.margins, result.stock_margins) if pair]
    print_table([result.engine, *scores], [["margins", *margins], *rows])
