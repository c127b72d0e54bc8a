"""A pattern file's bytes with corrections applied, for each kind of file."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from patgen_nn.core.errors import InputError
from patgen_nn.core.marks import unmark
from patgen_nn.correct.impose import corrected, impose_all
from patgen_nn.correct.line_patch import LinePatch
from patgen_nn.language.edition import Edition
from patgen_nn.language.settings import Language
from patgen_nn.patterns.closure import reduced
from patgen_nn.patterns.dic_file import is_dic, read_dic, render_dic
from patgen_nn.patterns.dic_text import DicText
from patgen_nn.patterns.dictionary import Dictionary
from patgen_nn.patterns.exportable import ExportablePatterns
from patgen_nn.patterns.pattern_set import PatternSet
from patgen_nn.patterns.tex_file import read_tex, with_patterns


def patched(path: Path, language: Language, corrections: list[str], words: Iterable[str]) -> bytes:
    """`corrections` are marked words, and `words` the language's real words."""
    if not is_dic(path):
        return _patched_tex(path, language, corrections, words)
    dictionary = read_dic(path)
    title = Edition.of(language).notes[0].rpartition(" ")[0]  # less the version
    if not dictionary.compounds and dictionary.notes and dictionary.notes[0].startswith(title):
        patterns = corrected(_own_patterns(dictionary, language), language, corrections, words)
        return render_dic(patterns, dictionary.notes, language.alphabet)
    text = DicText.read(path)
    text.refuse_if_huge()
    letters = "".join(sorted({*dictionary.letters, *language.alphabet}))
    letters = letters.encode(text.encoding, "ignore").decode(text.encoding)
    patch = LinePatch(dictionary, text.blanked(), letters)
    impose_all(patch, language, corrections, words)
    return text.with_patterns([level.edited for level in patch.levels]).encoded()


def _own_patterns(dictionary: Dictionary, language: Language) -> PatternSet:
    """What `render_dic` was given, but for lines that change nothing."""
    signs = {*language.alphabet, "."}
    digits = reduced(ExportablePatterns.of_dictionary(dictionary).patterns).digits
    kept = (pattern for pattern in digits.items() if signs.issuperset(pattern[0]))
    return PatternSet.of(kept, language.spelling_changes, *dictionary.margins)


def _patched_tex(path: Path, language: Language, marked: list[str], words: Iterable[str]) -> bytes:
    loaded = read_tex(path)
    exceptions = {unmark(exception): exception for exception in loaded.exceptions}
    for word in exceptions.keys() & map(unmark, marked):
        raise InputError(f"{exceptions[word]!r} is listed as an exception; edit that entry", path)
    plain = [one.replace("^", "") for one in marked]  # TeX cannot respell
    patterns = corrected(loaded.patterns, replace(language, changes={}), plain, words)
    return with_patterns(path, patterns.digits)
