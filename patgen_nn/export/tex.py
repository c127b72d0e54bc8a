"""The files for TeX: those of hyph-utf8, and the LuaLaTeX package."""

import json
import re
from collections.abc import Iterable
from functools import partial
from string import ascii_lowercase
from textwrap import wrap

from patgen_nn.core.files import as_lines
from patgen_nn.export.luatex import addon_files, addon_names
from patgen_nn.export.papers import credit_lines, papers
from patgen_nn.language.edition import Edition
from patgen_nn.language.known_names import TEX_ASCII_TAGS
from patgen_nn.patterns.exportable import ExportablePatterns
from patgen_nn.patterns.pattern_set import PatternSet
from patgen_nn.reports.pages import render_page

_ASCII = frozenset(f".'{ascii_lowercase}")
# What hyph-utf8 converts to pdfTeX's EC encoding. It has no ţ, and gives ş the place of ș.
_EC = _ASCII | frozenset("ßàáâãäåæçèéêëìíîïðñòóôõöøùúûüýþÿăąćčďđęěğıĳĺľłńňŋőœŕřśşšťůűźżžșțȷ")
_STRAY_SHARE = 0.05  # with more patterns outside EC, the language has another 8-bit encoding
_HYPH_UTF8_KEYS = [re.compile(rf"^% ?{key}:", re.MULTILINE) for key in ("title", "hyphenmins")]
_USAGE = """\
LuaLaTeX: put the files whose names start with patgen-nn beside the document, and
load the package after babel or polyglossia:

    {package}

pdfLaTeX and XeLaTeX take patterns only into a format. Build one with
hyph-{tag}.tex in place of the file of that name, as `patgen-nn install tex` does.

The package's code, in the .sty and .lua files, is under the MIT licence.
"""


def tex_files(
    rules: ExportablePatterns, edition: Edition, two_levels: bytes | None = None
) -> dict[str, bytes]:
    """Each file by its name."""
    name = f"hyph-{edition.tex_name}"
    return {
        f"{name}.tex": tex_header(rules.patterns, edition) + _blocks(rules, edition),
        **list_files(rules.written, rules.exceptions, edition),
        **addon_files(rules, edition, two_levels),
        **papers(edition, name, _USAGE.format(package=package_line(edition), tag=edition.tex_name)),
    }


def package_line(edition: Edition) -> str:
    """What a LuaLaTeX document needs in its preamble."""
    return f"\\usepackage{{{addon_names(edition)[0].removesuffix('.sty')}}}"


def list_files(
    patterns: Iterable[str], exceptions: Iterable[str], edition: Edition
) -> dict[str, bytes]:
    """The bare patterns and exceptions, from which most other engines are built."""
    return {
        f"hyph-{edition.tex_name}.pat.txt": as_lines(patterns),
        f"hyph-{edition.tex_name}.hyp.txt": as_lines(exceptions),
        f"hyph-{edition.tex_name}.lic.txt": credit_lines(edition),
    }


def tex_header(patterns: PatternSet, edition: Edition) -> bytes:
    """hyph-utf8's comments in YAML. Those of another author stay as they are."""
    if all(key.search(edition.tex_header) for key in _HYPH_UTF8_KEYS):
        return as_lines([edition.tex_header])
    source, original = "", ""
    if edition.is_ours:
        credited = [f"Source: {credit}" for credit in edition.stated("Credit")]
        corrected = [f"Corrections: {some}" for some in edition.stated("Corrections")]
        source = "".join(f"{part}. " for part in (edition.notes[0], *credited, *corrected))
    else:
        original = edition.tex_header or "\n".join(f"% {note}".strip() for note in edition.notes)
    values = {
        "source": wrap(
            " ".join(source.split()), 90, break_long_words=False, break_on_hyphens=False
        ),
        "original": original,
        "quoted": partial(json.dumps, ensure_ascii=False),
    }
    return render_page("export/tex_header.j2", edition=edition, patterns=patterns, **values)


def block(command: str, entries: list[str]) -> list[str]:
    return [f"\\{command}{{", *entries, "}"]


def _blocks(rules: ExportablePatterns, edition: Edition) -> bytes:
    letters = set("".join([*rules.plain.digits, *rules.exceptions])) - {"-"}
    strays = letters - _EC | ({"ş"} if "ș" in letters else set())
    if edition.tex_name in TEX_ASCII_TAGS:
        strays = letters - _ASCII
    elif not letters & _EC - {"."} or (
        sum(not strays.isdisjoint(text) for text in rules.plain.digits)
        > _STRAY_SHARE * len(rules.written) + 50
    ):
        strays = set()
    shared, unicode_only = [], []
    for command, entries in (("patterns", rules.written), ("hyphenation", rules.exceptions)):
        common = list(filter(strays.isdisjoint, entries))
        shared += block(command, common) if common or command == "patterns" else []
        if len(common) < len(entries):
            unicode_only += block(command, [one for one in entries if not strays.isdisjoint(one)])
    if unicode_only:
        opening = "% Letters that 8-bit engines lack", r"\ifx\Umathcode\undefined\else"
        unicode_only = [*opening, *unicode_only, r"\fi"]
    return as_lines([*shared, *unicode_only])
