"""Checking a patched file, before it replaces anything."""

import re
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from patgen_nn.core.breaks import hyphenated
from patgen_nn.core.errors import InputError
from patgen_nn.core.marks import unmark
from patgen_nn.correct.file_patch import Patched
from patgen_nn.correct.impose import wanted_breaks
from patgen_nn.evaluate.engine_check import differences, engine_runs
from patgen_nn.language.settings import Language
from patgen_nn.patterns.dic_file import MAX_DIC_BYTES, MAX_LINE_BYTES, PATTERN_DIGIT, is_dic
from patgen_nn.patterns.dic_text import DicText
from patgen_nn.patterns.dictionary import Dictionary
from patgen_nn.patterns.load import load_dictionary

# What engines may read otherwise than we do: a byte order mark, an indent, a very long line.
_UNUSUAL = re.compile(rb"\A\xef|\r[^\n]|\n(?:[ \t]|[^\n]{%d})" % MAX_LINE_BYTES)


class Trial(NamedTuple):
    before: Dictionary
    after: Dictionary
    data: bytes
    reached: set[str]  # only words that hold one of these texts can have changed
    engines: tuple[str, ...]


def obeys(dictionary: Dictionary, marked: str, language: Language, plain: bool) -> bool:
    """`plain` is for TeX's patterns, which have no break where the spelling would change."""
    found = {spot.at: spot for spot in dictionary.breaks(unmark(marked))}
    wanted = wanted_breaks(marked.replace("^", "") if plain else marked, language)
    return all(found.get(gap) == spot for gap, spot in wanted.items())


def tried(source: Path, patched: Patched, corrections: list[str], language: Language) -> Trial:
    """Raise unless each correction holds in our matcher and in each installed engine."""
    with TemporaryDirectory() as folder:
        draft = Path(folder, source.name)
        draft.write_bytes(patched.data)
        after = load_dictionary(draft)
        if is_dic(draft):
            draft.write_bytes(_excerpt(draft, corrections))
        runs = engine_runs(draft, after, after.is_for_pyphen) if is_dic(draft) else {}
        # Where a gap is left open or lies in the margins, engines may differ.
        words = [unmark(one) for one in corrections if "~" not in one]
        words = [word for word in words if len(word) >= sum(after.margins)]
        try:
            for one in corrections:
                if not obeys(after, one, language, plain=not runs):
                    broken = hyphenated(unmark(one), after.breaks(unmark(one)))
                    raise InputError(f"{one} would break as {broken}")
            for difference in differences(runs, words) if runs else ():
                raise InputError(f"the engines would differ on {difference}")
        except InputError as error:
            cause = f"nothing was changed: {error.cause}; `lint` may show why"
            raise InputError(cause, source) from error
    return Trial(
        patched.before, after, patched.data, patched.reached, tuple(runs)[1:] or ("patgen-nn",)
    )


def _excerpt(path: Path, corrections: list[str]) -> bytes:
    """The lines that can bear on these words, since engines take seconds to load a whole file."""
    if _UNUSUAL.search(data := path.read_bytes()):
        return data
    text = DicText.read(path, MAX_DIC_BYTES)
    kept = replace(text, lines=text.lines[1:]).excerpt(map(unmark, corrections))
    kept = replace(text, lines=[text.lines[0], *kept.lines])
    loadable = any(PATTERN_DIGIT.search(line) for _, _, line in kept.patterns())  # by Pyphen
    return kept.encoded() if loadable else data
