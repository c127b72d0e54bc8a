"""Opening an existing pattern file for the exporters, and saying what each will lose of it."""

import glob
from collections.abc import Iterator
from dataclasses import replace
from itertools import filterfalse
from pathlib import Path

from patgen_nn.core.errors import InputError
from patgen_nn.export import TARGETS
from patgen_nn.export.release import Loss, Source
from patgen_nn.export.web import fits_a_dic, plain_dic
from patgen_nn.language.edition import Edition, tags_in_name, usual_locale
from patgen_nn.patterns.dic_file import MAX_LINE_BYTES, fits_a_line, is_dic, read_dic, rewrite_dic
from patgen_nn.patterns.dic_line import letters_of
from patgen_nn.patterns.dictionary import Dictionary
from patgen_nn.patterns.exportable import ExportablePatterns
from patgen_nn.patterns.tex_file import read_tex
from patgen_nn.pipeline.languages import Choice

_LIBHYPHEN, _LIANG = ("dic", "libreoffice"), ("tex", "web")


def open_source(path: Path, locale: str | None = None, encoding: str = "utf-8") -> Source:
    """Read a ``.dic`` file, TeX patterns or a build's folder. The file's comments go with it."""
    return open_choice(Choice.of(dic=path), locale, encoding)


def open_choice(chosen: Choice, locale: str | None = None, encoding: str = "utf-8") -> Source:
    """The same with corrections, and with LibreOffice's file of two levels where there is one."""
    drop_ins = chosen.files[0].parent.glob(f"libreoffice/{glob.escape(chosen.files[0].stem)}_*.dic")
    locale = locale or next((tags[1] for tags in map(tags_in_name, drop_ins) if tags), None)
    with chosen.on_disk() as (first, *others):
        source = _open_file(first, locale, encoding)
        return replace(source, two_levels=rewrite_dic(read_dic(others[0]))) if others else source


def _open_file(path: Path, locale: str | None, encoding: str) -> Source:
    if is_dic(path):
        dictionary = read_dic(path)
        edition = replace(_edition(path, locale), notes=dictionary.notes)
        rules, dropped = ExportablePatterns.of_dictionary(dictionary).of_letters()
        dic, losses = rewrite_dic(dictionary), list(_dictionary_losses(dictionary))
    else:
        tex = read_tex(path, encoding)
        edition = replace(_edition(path, locale), notes=tex.notes)
        rules, dropped = ExportablePatterns(tex.patterns, exceptions=tex.exceptions).of_letters()
        dic, losses = plain_dic(rules, edition), []
    if dropped:
        text = _some("patterns with more than lower-case letters are left out", dropped)
        losses.append(Loss(_LIANG if is_dic(path) else TARGETS, text))
    return Source(dic, rules, edition, (*losses, *_rule_losses(rules)))


def _edition(path: Path, locale: str | None) -> Edition:
    named = tags_in_name(path)
    if locale is not None:
        locale = usual_locale(locale)
        language = locale.partition("-")[0]
        named = named[0] if named and named[1].startswith(f"{language}-") else language, locale
    if named is None:
        raise InputError("its name tells no language; give one, as in --locale hu-HU", path)
    return Edition(*named, name=named[1])


def _dictionary_losses(dictionary: Dictionary) -> Iterator[Loss]:
    levels = dictionary.levels
    written = sum(bool(key) for level in levels for key in letters_of(level.text).split("\n"))
    if overridden := written - sum(len(level.lines) for level in levels):
        text = "of lines with the same letters only the last is kept, as in libhyphen"
        yield Loss(TARGETS, f"{text} ({overridden:,} left out)")
    lines = (line for level in levels for line in level.lines.values())
    if long := list(filterfalse(fits_a_line, lines)):
        yield Loss(_LIBHYPHEN, _some(f"lines of over {MAX_LINE_BYTES} bytes are left out", long))
    if dictionary.compounds and any(map(str.isalpha, dictionary.compounds.lines)):
        yield Loss(_LIANG, "NEXTLEVEL's levels become one set, so compounds may break differently")
    if barred := [text for text in dictionary.no_hyphen if text.isalpha()]:
        yield Loss(_LIANG, f"NOHYPHEN is not kept for {', '.join(barred)}")


def _rule_losses(rules: ExportablePatterns) -> Iterator[Loss]:
    if changes := list(rules.respellings):
        text = "patterns that change spelling give no break"
        yield Loss(("tex",), _some(f"{text} without the LuaLaTeX package", changes))
        yield Loss(("web",), _some(text, changes))
    if long := list(filterfalse(fits_a_dic, rules.exceptions)):
        text = "exceptions too long for a .dic file are left out of it"
        yield Loss((*_LIBHYPHEN, "web"), _some(text, long))
    left, right = rules.patterns.left_min, rules.patterns.right_min
    if (left, right) != (2, 2):
        text = f"the margins {left} and {right} are not read from these files"
        yield Loss(_LIANG, f"{text}; set them in the engine (npm's hyphen always has 2 and 2)")


def _some(text: str, items: list[str]) -> str:
    return f"{text} ({len(items):,}, such as {items[0][:40]!r})"
