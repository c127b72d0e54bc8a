"""The doubts of a check as JSON, as a list to edit, and as a page to review them in."""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from typing import Any

from markupsafe import Markup

from patgen_nn.core.breaks import Break
from patgen_nn.core.files import as_lines
from patgen_nn.correct.corrections_file import HEADER
from patgen_nn.language.settings import Language
from patgen_nn.proof.doubts import Doubt
from patgen_nn.proof.proofreading import Checked
from patgen_nn.proof.stretches import stretches_of
from patgen_nn.reports.pages import render_page

_REVIEW_HEADER = """\
# Words to review, most important first, each as it is likeliest to be right.
# Move the hyphens where they are wrong, and delete the lines that you have not checked:
# every line that stays is a correction. Then give this file to: patgen-nn fix --file
"""
_SHORTEST_FAMILY = 5  # letters that two words share, for one decision to be offered for both


def as_json(checked: Checked) -> dict[str, Any]:
    totals = "more", "running_words", "different_words", "line_ends"
    return {"words": list(map(_row, checked.words))} | {
        key: getattr(checked, key) for key in totals
    }


def _row(doubt: Doubt) -> dict[str, Any]:
    names = "word", "count", "dictionary", "suggested", "reason", "level", "only_in", "opinions"
    return {name: getattr(doubt, name) for name in (*names, "printed", "pages")} | {
        "chance": round(doubt.chance, 3),
        "context": str(doubt.context),
        "file": doubt.context and str(doubt.context.path),
        "line_ends": [
            {"printed": end.context.word, "file": str(end.context.path), "page": end.page}
            for end in doubt.line_ends
        ],
    }


def review_list(checked: Checked, language: Language) -> bytes:
    """A corrections file. Unedited, it changes only the words that are likely wrong."""
    lines = [f"{_REVIEW_HEADER}# language: {language.code}"]
    for doubt in checked.words:
        line, other = doubt.dictionary, f"or {doubt.suggested}"
        if doubt.level == "wrong":
            line, other = doubt.suggested, f"now {(doubt.printed or [doubt.dictionary])[0]}"
        lines.append(f"{line:<32} # {other} | {doubt.reason} | {doubt.count}× | {doubt.context}")
    return as_lines(lines)


def review_page(
    checked: Checked, language: Language, paths: Sequence[Path], fix_options: str
) -> bytes:
    """One file that loads nothing. `fix_options` complete the command that it shows."""
    words = [_for_page(doubt, language) for doubt in checked.words]
    script, style = (files(__package__).joinpath(f"review.{kind}") for kind in ("js", "css"))
    code = script.read_text("utf-8")
    names = [path.name for path in paths]
    data = {
        "words": words,
        "header": f"{HEADER}# language: {language.code}\n",
        "book": sha256(repr([language.code, *map(Path.resolve, paths)]).encode()).hexdigest()[:16],
        "margins": [language.left_min, language.right_min],
        "oneBreakPerStretch": language.syllables is not None,
        "manyFiles": len(paths) > 1,
    }
    return render_page(
        "proof/review.html.j2",
        checked=checked,
        title=", ".join(names[:2]) + f" and {len(names) - 2} more" * (len(names) > 2),
        language=language,
        fix_options=fix_options,
        data=data,
        style=Markup(style.read_text("utf-8")),
        script=Markup(code),
        script_digest=b64encode(sha256(code.encode()).digest()).decode(),
    )


def _for_page(doubt: Doubt, language: Language) -> dict[str, Any]:
    word, context = doubt.word, doubt.context
    assert context
    stretches = stretches_of(word, language.vowels)
    changes = ((gap, language.change_at(word, gap)) for gap in range(1, len(word)))
    shared = max((gaps.stop for gaps in stretches for s in doubt.faulty if s.at in gaps), default=0)
    return _row(doubt) | {
        "letters": list(doubt.written),
        "context": context[:3],
        "file": context.path.name,
        "breaks": _listed(doubt.breaks),
        "better": _listed(doubt.better),
        "faulty": [spot.at for spot in doubt.faulty],
        "changes": _listed([change.at(gap) for gap, change in changes if change]),
        "stretchEnds": [gaps.stop for gaps in stretches],
        "shared": shared,
        "family": word[: max(shared, _SHORTEST_FAMILY)],
    }


def _listed(breaks: Sequence[Break]) -> list[dict[str, Any]]:
    return [spot._asdict() for spot in breaks]
