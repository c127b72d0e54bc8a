"""A pattern file with corrections applied, for each kind of file."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from patgen_nn.core.errors import InputError, blaming
from patgen_nn.core.marks import unmark
from patgen_nn.correct.carving import Carver
from patgen_nn.correct.family import Families
from patgen_nn.correct.impose import impose_all
from patgen_nn.correct.line_patch import LinePatch
from patgen_nn.correct.set_patch import SetPatch
from patgen_nn.patterns.blanked import blanked_lines
from patgen_nn.patterns.dic_file import MAX_DIC_BYTES, is_dic, read_dic
from patgen_nn.patterns.dic_text import DicText
from patgen_nn.patterns.dictionary import DicLevel, Dictionary
from patgen_nn.patterns.load import load_dictionary
from patgen_nn.patterns.tex_file import read_tex, with_patterns


class Patched(NamedTuple):
    before: Dictionary
    data: bytes
    reached: set[str]  # only words that hold one of these texts can have changed


def patched(
    path: Path, families: Families, corrections: Sequence[str], new: Collection[str] | None = None
) -> Patched:
    """`corrections` are marked words; the file obeys all but the `new` ones, if those are given."""
    with blaming(path):
        if not is_dic(path):
            return _patched_tex(path, families, corrections)
        dictionary, text = read_dic(path), DicText.read(path, MAX_DIC_BYTES)
        blanked = DicLevel() if dictionary.is_ours else blanked_lines(dictionary)
        patch = LinePatch(dictionary, blanked, families, text.encoding)
        impose_all(patch, families, corrections, new)
        data = text.with_patterns([level.edited for level in patch.levels]).encoded()
        return Patched(dictionary, data, patch.reached)


def in_memory(
    dictionary: Dictionary, families: Families, corrections: Sequence[str], new: Collection[str]
) -> Dictionary:
    """The same with no file."""
    patch = LinePatch(dictionary, DicLevel(), families, "utf-8")
    impose_all(patch, families, corrections, new)
    return patch.result()


def _patched_tex(path: Path, families: Families, marked: Sequence[str]) -> Patched:
    loaded = read_tex(path)
    exceptions = {unmark(exception): exception for exception in loaded.exceptions}
    for word in exceptions.keys() & map(unmark, marked):
        raise InputError(f"{exceptions[word]!r} is listed as an exception; edit that entry", path)
    patch = SetPatch(loaded.patterns, Carver(families.language.alphabet, families.lemmas.words))
    impose_all(patch, families, [one.replace("^", "") for one in marked])  # TeX cannot respell
    return Patched(load_dictionary(path), with_patterns(path, patch.result().digits), {""})
