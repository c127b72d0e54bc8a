"""The files for TeX: hyph-utf8's three, and the LuaLaTeX package."""

import json
from functools import partial

from patgen_nn.core.files import as_lines
from patgen_nn.export.luatex import addon_files, addon_names
from patgen_nn.language.edition import Edition
from patgen_nn.patterns.exportable import ExportablePatterns
from patgen_nn.reports.pages import render_page

# What hyph-utf8 converts to pdfTeX's EC encoding. It has no ţ, and gives ş the place of ș.
_EC = frozenset(".'abcdefghijklmnopqrstuvwxyzßàáâãäåæçèéêëìíîïðñòóôõöøùúûüýþÿăąćčďđęěğıĳĺľłńňŋőœ")
_EC |= frozenset("ŕřśşšťůűźżžșțȷ")
_STRAY_SHARE = 0.05  # with more patterns outside EC, the language has another 8-bit encoding


def tex_names(edition: Edition) -> list[str]:
    own = (f"hyph-{edition.code}.{kind}" for kind in ("tex", "pat.txt", "hyp.txt"))
    return [*own, *addon_names(edition)]


def tex_files(
    rules: ExportablePatterns, edition: Edition, two_levels: bytes | None = None
) -> dict[str, bytes]:
    """Each file by its name."""
    patterns = {f"hyph-{edition.code}.tex": _tex(rules, edition), **list_files(rules, edition)}
    return patterns | addon_files(rules, edition, two_levels)


def list_files(rules: ExportablePatterns, edition: Edition) -> dict[str, bytes]:
    """The bare patterns and exceptions, from which most other engines are built."""
    return {
        f"hyph-{edition.code}.pat.txt": as_lines(rules.written),
        f"hyph-{edition.code}.hyp.txt": as_lines(rules.exceptions),
    }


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
