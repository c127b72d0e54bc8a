"""Opening an existing pattern file for the exporters, and saying what each will lose of it."""

import glob
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import filterfalse
from pathlib import Path

from patgen_nn.core.errors import InputError
from patgen_nn.core.marks import unmark
from patgen_nn.correct.project import Pending
from patgen_nn.evaluate.engine_check import MADE_UP_WORDS, made_up_words
from patgen_nn.export import TARGETS
from patgen_nn.export.release import Loss, Source
from patgen_nn.export.web import fits_a_dic, plain_dic
from patgen_nn.export.web_words import words_of
from patgen_nn.language.edition import Edition, tags_in_name, tags_in_option
from patgen_nn.language.settings import Language
from patgen_nn.language.settings_file import named_language
from patgen_nn.patterns.dic_file import MAX_LINE_BYTES, fits_a_line, is_dic, read_dic, rewrite_dic
from patgen_nn.patterns.dic_line import letters_of
from patgen_nn.patterns.dictionary import Dictionary
from patgen_nn.patterns.exportable import ExportablePatterns
from patgen_nn.patterns.file_language import language_of
from patgen_nn.patterns.tex_file import read_tex
from patgen_nn.pipeline.languages import Choice

_LIBHYPHEN, _LIANG = ("dic", "libreoffice"), ("tex", "web")
_NAME_IN_HEADER = re.compile(r"^% ?language: *\n(?:%  .*\n)??% +name: +(.+)", re.MULTILINE)


def open_source(path: Path, locale: str | None = None, encoding: str = "utf-8") -> Source:
    """Read a ``.dic`` file, TeX patterns or a build's folder. The file's comments go with it."""
    return open_choice(Choice.of(dic=path), locale, encoding)


def open_choice(chosen: Choice, locale: str | None = None, encoding: str = "utf-8") -> Source:
    """The same with corrections, and with LibreOffice's file of two levels where there is one."""
    language = named_language(chosen.lang) if chosen.lang else None
    edition = _edition(chosen.files[0], locale, language)
    with chosen.on_disk() as (first, *others):
        source = _open_file(first, edition, language, encoding)
        for path in others:
            source = replace(source, two_levels=_read_dic(path, edition, language)[2])
    return replace(source, words=partial(_words, chosen)) if source.edition.is_ours else source


def _read_dic(
    path: Path, edition: Edition, language: Language | None
) -> tuple[Dictionary, Edition, bytes]:
    """Also the file as it is exported, with the header that the language's settings give today."""
    dictionary = read_dic(path)
    edition = edition.with_notes(dictionary.notes, language)
    return dictionary, edition, rewrite_dic(replace(dictionary, notes=edition.notes))


def _open_file(path: Path, edition: Edition, language: Language | None, encoding: str) -> Source:
    if is_dic(path):
        dictionary, edition, dic = _read_dic(path, edition, language)
        rules, dropped = ExportablePatterns.of_dictionary(dictionary).of_letters()
        losses = list(_dictionary_losses(dictionary))
    else:
        tex = read_tex(path, encoding)
        named = _NAME_IN_HEADER.search(tex.header)
        name = named[1].strip("\"' ") if named else edition.name
        edition = replace(edition, name=name, notes=tex.notes, tex_header=tex.header)
        rules, dropped = ExportablePatterns(tex.patterns, exceptions=tex.exceptions).of_letters()
        dic, losses = plain_dic(rules, edition), []
    if dropped:
        text = _some("patterns with more than lower-case letters are left out", dropped)
        losses.append(Loss(_LIANG if is_dic(path) else TARGETS, text))
    return Source(dic, rules, edition, (*losses, *_rule_losses(rules)))


def _edition(path: Path, option: str | None, language: Language | None) -> Edition:
    """The tags, from ``--locale``, the language's settings, a build's folder or the file's name."""
    code, locale = tags_in_name(path) or ("", "")
    if language:
        code, locale = language.code, Edition.of(language).locale
    elif code:
        drop_ins = sorted(path.parent.glob(f"libreoffice/{glob.escape(path.stem)}_*.dic"))
        locale = next((tags[1] for tags in map(tags_in_name, drop_ins) if tags), locale)
    more: list[str] = []
    if option is not None:
        given, (locale, *more) = tags_in_option(option)
        code = code if code.partition("-")[0] == given else given  # de-1901 is still German
    if not code:
        raise InputError("its name tells no language; give one, as in --locale hu-HU", path)
    return Edition(code, locale, name=locale, more_locales=tuple(more))


def _words(chosen: Choice) -> dict[str, int]:
    """Real words of the language where it has some, else words made of the patterns' letters."""
    dictionary = read_dic(chosen.files[0])
    language = language_of(chosen.files[0], dictionary, chosen.lang)
    files = *chosen.applied, *chosen.pending
    corrected = map(unmark, Pending(language, chosen.lang, (), files).marked)
    weights = words_of(language, (), corrected, chosen.lang)
    if len(weights) < MADE_UP_WORDS:
        return dict.fromkeys(made_up_words(dictionary, 10 * MADE_UP_WORDS), 1) | weights
    return weights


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
