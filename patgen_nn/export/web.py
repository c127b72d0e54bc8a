"""The files for engines that cannot change spelling: browsers, WeasyPrint, Typst, JavaScript."""

import json
from typing import Any

from patgen_nn.core.files import as_lines
from patgen_nn.export.tex import list_files
from patgen_nn.language.edition import Edition
from patgen_nn.patterns.dic_file import fits_a_line, render_dic
from patgen_nn.patterns.exportable import ExportablePatterns, add_exceptions
from patgen_nn.patterns.pattern_set import PatternSet


def web_files(rules: ExportablePatterns, edition: Edition) -> dict[str, bytes]:
    """Each file by its name."""
    name, patterns = f"hyph-{edition.code}", add_exceptions(rules.plain, rules.exceptions)
    letters = sorted(set("".join(patterns.digits)) - {"."})
    return {
        f"hyph_{edition.code}.dic": plain_dic(rules, edition),
        **list_files(rules, edition),
        f"{name}.chr.txt": as_lines(map(_case_pair, letters)),
        f"{name}.lic.txt": as_lines(edition.notes),
        f"{name}.json": _trie(patterns),
    }


def plain_dic(rules: ExportablePatterns, edition: Edition) -> bytes:
    """A ``.dic`` without spelling changes, and without the exceptions too long for its lines."""
    fitting = tuple(filter(fits_a_dic, rules.exceptions))
    return render_dic(add_exceptions(rules.plain, fitting), edition.notes)


def fits_a_dic(exception: str) -> bool:
    return all(map(fits_a_line, add_exceptions(PatternSet(), (exception,))))


def _case_pair(letter: str) -> str:
    """``áÁ``; a letter with no one-letter capital, as ß, stands alone."""
    capital = letter.upper()
    return letter + capital if len(capital) == 1 and capital != letter else letter


def _trie(patterns: PatternSet) -> bytes:
    """What npm's ``hyphen`` loads: a table of digit rows, and a trie of indices into it."""
    rows: dict[bytes, int] = {}
    root: dict[str, Any] = {}
    for letters, digits in sorted(patterns.digits.items()):
        # A row starts after the dot.
        row = digits[letters.startswith(".") :].rstrip(b"\0")
        node = root
        for letter in letters[:-1]:
            child = node.setdefault(letter, {})
            if isinstance(child, int):
                child = node[letter] = [{}, child]
            node = child[0] if isinstance(child, list) else child
        node[letters[-1]] = rows.setdefault(row, len(rows))  # sorted, so it has no children yet
    document = [list(map(list, rows)), root]
    return json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"
