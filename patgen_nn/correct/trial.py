"""Checking a patched file, before it replaces anything."""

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
from patgen_nn.patterns.dic_file import MAX_DIC_BYTES, is_dic
from patgen_nn.patterns.dic_text import DicText
from patgen_nn.patterns.dictionary import Dictionary
from patgen_nn.patterns.load import load_dictionary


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
        if after.is_ours and is_dic(draft):  # engines take seconds to load all of it
            excerpt = DicText.read(draft, MAX_DIC_BYTES).excerpt(map(unmark, corrections))
            draft.write_bytes(excerpt.encoded())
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
