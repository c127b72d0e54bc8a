"""The files for engines that cannot change spelling: browsers, WeasyPrint, Typst, JavaScript."""

import json
from dataclasses import replace
from itertools import filterfalse
from typing import Any, NamedTuple

from patgen_nn.core.files import as_lines
from patgen_nn.export.fitting import Fitter, Words
from patgen_nn.export.limits import typst_order, typst_shapes
from patgen_nn.export.papers import papers
from patgen_nn.export.tex import block, list_files, tex_header
from patgen_nn.language.edition import Edition
from patgen_nn.patterns.dic_file import fits_a_line, render_dic
from patgen_nn.patterns.exportable import ExportablePatterns, add_exceptions
from patgen_nn.patterns.pattern_set import PatternSet

_CAPITALS = {"ß": "ẞ"}  # Python gives SS


class WebFiles(NamedTuple):
    files: dict[str, bytes]  # by name
    notes: list[str]  # on each engine that cannot hold all the patterns


def web_files(rules: ExportablePatterns, edition: Edition, words: Words | None = None) -> WebFiles:
    """With `words` to choose by, each engine gets as many of the patterns as it can hold."""
    name, whole = f"hyph-{edition.tex_name}", add_exceptions(rules.plain, rules.exceptions)
    # Without the pattern that forbids it, a spelling change would become a misprint: as-szony.
    changes = ((text, spot.at) for text, spot in rules.respellings.items() if text in whole.digits)
    fitter = Fitter(whole, words, vital=[text for text, gap in changes if whole.digits[text][gap]])
    too_long = add_exceptions(PatternSet(), tuple(filterfalse(fits_a_dic, rules.exceptions)))
    firefox, dic = fitter.for_firefox(
        lambda patterns: render_dic(_without(patterns, too_long), edition.notes)
    )
    typst, android = fitter.for_typst(), fitter.for_android()
    if typst.note and rules.exceptions:  # as patterns they are long, and Typst can do without
        typst = Fitter(rules.plain, words, vital=()).for_typst()
        typst = replace(
            typst, note=typst.note or "the exceptions do not fit Typst, and are left out"
        )
    letters = sorted(set("".join(android.patterns.digits)) - {"."})
    if android.patterns is whole:
        lists = list_files(rules.written, rules.exceptions, edition)
    else:
        lists = list_files(android.patterns, (), edition)
    files = {
        f"hyph_{edition.code}.dic": dic,
        f"hyph-{edition.code}.json": _trie(whole),
        f"{name}.tex": tex_header(whole, edition) + _for_typst(typst.patterns),
        **lists,
        f"{name}.chr.txt": as_lines(map(_case_pair, letters)),
        **papers(edition, name),
    }
    return WebFiles(files, [fit.note for fit in (firefox, typst, android) if fit.note])


def plain_dic(rules: ExportablePatterns, edition: Edition) -> bytes:
    """A ``.dic`` without spelling changes, and without the exceptions too long for its lines."""
    fitting = tuple(filter(fits_a_dic, rules.exceptions))
    return render_dic(add_exceptions(rules.plain, fitting), edition.notes)


def fits_a_dic(exception: str) -> bool:
    return all(map(fits_a_line, add_exceptions(PatternSet(), (exception,))))


def _without(patterns: PatternSet, others: PatternSet) -> PatternSet:
    digits = {text: values for text, values in patterns.digits.items() if text not in others.digits}
    return replace(patterns, digits=digits)


def _for_typst(patterns: PatternSet) -> bytes:
    """One block, in the order that needs the least room. Typst reads no exceptions."""
    written = list(patterns)
    places = map(typst_order, typst_shapes(written))
    return as_lines(
        block("patterns", [text for _, text in sorted(zip(places, written, strict=True))])
    )


def _case_pair(letter: str) -> str:
    """``áÁ``. Android's tool wants two signs, so a letter with no capital of its own is doubled."""
    capital = _CAPITALS.get(letter, letter.upper())
    return letter + (capital if capital.lower() == letter else letter)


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
