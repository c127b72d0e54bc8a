"""A build's report as a page, as data, and as a list of words to correct."""

from collections.abc import Iterable
from dataclasses import asdict

import msgspec

from patgen_nn.distil.report import BuildReport, Doubt
from patgen_nn.reports.charts import Point, line_chart
from patgen_nn.reports.pages import render_page

FORMAT = 1
_REVIEW_HEADER = """\
# Words to review, most frequent first, each as the dictionary breaks it.
# Move the hyphens where they are wrong, and delete the lines that you have not checked:
# every line that stays is a correction. Then run: patgen-nn fix --file review.txt
"""


def report_files(report: BuildReport) -> dict[str, bytes]:
    """``report.html``, ``report.json`` and ``review.txt``; the same report gives the same bytes."""
    review = _REVIEW_HEADER + "".join(map(_review_line, report.review))
    return {
        "report.html": _html(report),
        "report.json": _json(report),
        "review.txt": review.encode(),
    }


def _json(report: BuildReport) -> bytes:
    content = {"format": FORMAT, **asdict(report)}
    content["sizes"] = [point._asdict() for point in report.sizes]
    content["training"] = [epoch._asdict() for epoch in report.training]
    return msgspec.json.format(msgspec.json.encode(content, enc_hook=lambda n: n.item())) + b"\n"


def _html(report: BuildReport) -> bytes:
    sizes = [
        Point(size / 1000, 100 * agreement, "this build" * bool(size == report.size))
        for size, agreement in report.sizes
    ]
    epochs = list(enumerate(report.training, 1))
    curves = {
        "Loss": [Point(number, epoch.loss) for number, epoch in epochs],
        "Held-out words right, %": [Point(n, 100 * epoch.held_out) for n, epoch in epochs],
    }
    return render_page(
        "distil/report.html.j2",
        report=report,
        systems=_columns(row.wrong_words for row in report.scores),
        sources=_columns(doubt.others for doubt in report.review),
        sizes=line_chart("Size, KB", "Agreement with the tagger, %", sizes),
        training=list(filter(None, (line_chart("Epoch", *curve) for curve in curves.items()))),
    )


def _columns(rows: Iterable[Iterable[str]]) -> list[str]:
    return list(dict.fromkeys(name for row in rows for name in row))


def _review_line(doubt: Doubt) -> str:
    others = [f"{name}: {other}" for name, other in doubt.others.items() if other != doubt.broken]
    # What starts with no letter is no word to correct, and a spreadsheet might run it.
    word = doubt.broken if doubt.broken[:1].isalpha() else f"# {doubt.broken}"
    line = f"{word:<32} # {' | '.join([doubt.reason, *others])}"
    return " ".join(line.replace("\t", " ").splitlines()) + "\n"
