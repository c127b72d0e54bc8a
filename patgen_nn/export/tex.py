"""The files for TeX: hyph-utf8's three, and the LuaLaTeX package that changes spelling."""

import json
from functools import partial
from importlib import resources

from patgen_nn.core.files import as_lines
from patgen_nn.language.edition import Edition
from patgen_nn.patterns.exportable import ExportablePatterns
from patgen_nn.patterns.pattern_set import format_pattern
from patgen_nn.reports.pages import render_page

# What hyph-utf8 converts to pdfTeX's EC encoding. It has no ţ, and gives ş the place of ș.
_EC = frozenset(".'abcdefghijklmnopqrstuvwxyzßàáâãäåæçèéêëìíîïðñòóôõöøùúûüýþÿăąćčďđęěğıĳĺľłńňŋőœ")
_EC |= frozenset("ŕřśşšťůűźżžșțȷ")
_STRAY_SHARE = 0.05  # with more patterns outside EC, the language has another 8-bit encoding


def tex_names(edition: Edition) -> list[str]:
    return [
        *(f"hyph-{edition.code}.{kind}" for kind in ("tex", "pat.txt", "hyp.txt")),
        *(f"patgen-nn-{edition.code}.{kind}" for kind in ("sty", "dat")),
        "patgen-nn.lua",
    ]


def tex_files(rules: ExportablePatterns, edition: Edition) -> dict[str, bytes]:
    """Each file by its name."""
    patterns = _tex(rules, edition), *list_files(rules, edition).values()
    addon = shipped("addon.sty"), addon_data(rules), shipped("addon.lua")
    return dict(zip(tex_names(edition), (*patterns, *addon), strict=True))


def list_files(rules: ExportablePatterns, edition: Edition) -> dict[str, bytes]:
    """The bare patterns and exceptions, from which most other engines are built."""
    return {
        f"hyph-{edition.code}.pat.txt": as_lines(rules.written),
        f"hyph-{edition.code}.hyp.txt": as_lines(rules.exceptions),
    }


def shipped(name: str) -> bytes:
    return resources.files(__package__).joinpath(name).read_bytes()


def addon_data(rules: ExportablePatterns) -> bytes:
    """For ``addon.lua``: patterns that break at a spelling change too, and the changes."""
    digits = rules.patterns.digits
    lowest = min((digits[k][spot.at] for k, spot in rules.respellings.items()), default=10)
    deciding = [
        "\t".join(map(str, (format_pattern(letters, values), *rules.respellings.get(letters, ()))))
        for letters, values in sorted(digits.items())
        if max(values) >= lowest
    ]
    patterns = rules.patterns if rules.respellings else rules.written
    sections = {"patterns": patterns, "exceptions": rules.exceptions, "deciding": deciding}
    body = (line for name, lines in sections.items() for line in (f"[{name}]", *lines))
    return as_lines(("% patgen-nn add-on data, format 1", *body))


def _tex(rules: ExportablePatterns, edition: Edition) -> bytes:
    letters = set("".join(rules.plain.digits))
    strays = letters - _EC | ({"ş"} if "ș" in letters else set())
    unicode_only = [pattern for pattern in rules.written if not strays.isdisjoint(pattern)]
    if len(unicode_only) > _STRAY_SHARE * len(rules.written) + 50 or not letters & _EC - {"."}:
        strays, unicode_only = set(), []
    shared = filter(strays.isdisjoint, rules.written)
    values = {"rules": rules, "shared": shared, "unicode_only": unicode_only}
    quoted = partial(json.dumps, ensure_ascii=False)  # the header is YAML
    return render_page("export/hyph.tex.j2", edition=edition, quoted=quoted, **values)
