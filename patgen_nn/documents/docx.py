"""Soft hyphens in a DOCX file.

There the soft hyphen is an element of the run, ``<w:softHyphen/>`` (ISO/IEC 29500-1, 17.3.3.29).
"""

import re
from collections.abc import Collection, Iterator

from lxml import etree

from patgen_nn.documents.archive import Archive, serialised
from patgen_nn.documents.markup import DOCX
from patgen_nn.documents.paragraphs import Change, Piece, Style, Styles, cuts, frozen, prepare
from patgen_nn.documents.running_text import DOCX_TEXT
from patgen_nn.hyphenate.language_marks import LanguageMarks
from patgen_nn.hyphenate.prose import SOFT_HYPHEN
from patgen_nn.hyphenate.soft_text import Softener

_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_CHANGES: dict[str, Change] = {"ins": "inserted", "moveTo": "inserted"}
_CHANGES |= {"del": "deleted", "moveFrom": "deleted"}
_UNSEEN = {*DOCX.inline.split(), "rPr", "pPr", "sdtPr", "sdtEndPr", "smartTagPr", "customXmlPr"}
_HOLD_RUNS = {"hyperlink", "smartTag", "sdtContent", "customXml", "dir", "bdo", *_CHANGES}
# Making half a million elements takes seconds, so a cut is first a sign that Unicode keeps for a
# program's own use, and becomes tags in the written XML.
_CUT, _CUT_BEFORE_SPACE = "\ufdd0", "\ufdd1"


def soften_docx(
    archive: Archive, softener: Softener, marks: LanguageMarks, skip: Collection[str]
) -> dict[str, bytes]:
    """The parts that change."""
    changed = {}
    for name, root, paragraphs in _parts(archive, marks, skip):
        prepare(paragraphs, softener)
        found = [cut for paragraph in paragraphs for cut in cuts(paragraph, softener)]
        if found:
            if re.search(f"{_CUT}|{_CUT_BEFORE_SPACE}".encode(), serialised(root)):
                raise ValueError(f"{name} holds a code that is no character")
            for piece, parts in found:
                _cut(piece, parts, root.prefix)
            changed[name] = _with_tags(serialised(root), root.prefix)
    return changed


def bare_docx(archive: Archive) -> dict[str, bytes]:
    """The parts that change when the soft hyphens go, and the text around each is joined."""
    changed = {}
    for name in _names(archive):
        root = archive.xml(name)
        w, before = _namespace(root), serialised(root)
        for hyphen in list(root.iter(f"{w}softHyphen")):
            _remove(hyphen, (f"{w}t", f"{w}delText"))
        for text in root.iter(f"{w}t"):
            if text.text and SOFT_HYPHEN in text.text:
                text.text = text.text.replace(SOFT_HYPHEN, "")
        if (after := serialised(root)) != before:
            changed[name] = after
    return changed


def _remove(hyphen: etree._Element, texts: Collection[str]) -> None:
    run, first, second = hyphen.getparent(), hyphen.getprevious(), hyphen.getnext()
    if run is None:
        return
    run.remove(hyphen)
    if first is None or second is None or first.tag not in texts or first.tag != second.tag:
        return
    # Spaces at the ends of an element count only if it says so; joining must not change which do.
    halves = [(one.text or "", one.get(_SPACE) == "preserve") for one in (first, second)]
    if halves[0][1] == halves[1][1] or all(kept or x == x.strip() for x, kept in halves):
        first.text = halves[0][0] + halves[1][0]
        if halves[1][1]:
            first.set(_SPACE, "preserve")
        run.remove(second)


def _cut(piece: Piece, parts: list[str], prefix: str | None) -> None:
    text = piece.element
    assert text is not None
    if text.prefix != prefix:
        raise ValueError("it gives its namespace several prefixes")
    if not parts[-1]:  # the word goes on in the next run
        parts = parts[:-1]
        text.addnext(text.makeelement(f"{_namespace(text)}softHyphen"))
    # Each cut is between letters, so only the first and the last part can have a space at an end.
    spaced = text.get(_SPACE) == "preserve" and parts[-1][-1].isspace()
    last = _CUT_BEFORE_SPACE if spaced else _CUT
    text.text = _CUT.join(parts[:-1]) + last * (len(parts) > 1) + parts[-1]


def _with_tags(xml: bytes, prefix: str | None) -> bytes:
    w = f"{prefix}:" if prefix else ""
    for sign, attribute in ((_CUT, ""), (_CUT_BEFORE_SPACE, ' xml:space="preserve"')):
        xml = xml.replace(sign.encode(), f"</{w}t><{w}softHyphen/><{w}t{attribute}>".encode())
    return xml


def _names(archive: Archive) -> list[str]:
    names = list(filter(DOCX_TEXT.fullmatch, archive.names))
    if not names:
        raise ValueError("it holds no text")
    return names


def _namespace(element: etree._Element) -> str:
    """With its braces. Strict and transitional files have different ones."""
    return "".join(str(element.tag).rpartition("}")[:2])


def _parts(
    archive: Archive, marks: LanguageMarks, skip: Collection[str]
) -> Iterator[tuple[str, etree._Element, list[list[Piece]]]]:
    name = next(filter(re.compile(r"word/styles\d*\.xml").fullmatch, archive.names), None)
    sheet = _StyleSheet(archive.xml(name) if name else etree.Element("styles"), skip)
    for name in _names(archive):
        root = archive.xml(name)
        reader = _Reader(_namespace(root), sheet, marks)
        yield name, root, [reader.paragraph(one) for one in root.iter(f"{_namespace(root)}p")]


def _value(element: etree._Element | None, w: str, *path: str) -> str:
    """The ``w:val`` of the element at the end of a path of children."""
    for name in path:
        element = None if element is None else next(element.iterchildren(w + name), None)
    return "" if element is None else element.get(f"{w}val", "")


class _StyleSheet:
    def __init__(self, root: etree._Element, skip: Collection[str]) -> None:
        w, styles = _namespace(root), {}
        self.default_language = _value(root, w, "docDefaults", "rPrDefault", "rPr", "lang")
        self.default_style = ""
        for style in root.iterchildren(f"{w}style"):
            key = style.get(f"{w}styleId", "")
            name, parent = _value(style, w, "name") or key, _value(style, w, "basedOn")
            styles[key] = Style(name, parent, _value(style, w, "rPr", "lang"))
            is_default = style.get(f"{w}default") in ("1", "true", "on")
            if is_default and style.get(f"{w}type") == "paragraph":
                self.default_style = key
        self.styles = Styles(styles, skip)


class _Reader:
    """Reads one part's paragraphs in order, since a field may span several."""

    def __init__(self, w: str, sheet: _StyleSheet, marks: LanguageMarks) -> None:
        self._w, self._sheet, self._marks = w, sheet, marks
        self._fields: list[str] = []  # how the instruction of each open one starts

    def paragraph(self, paragraph: etree._Element) -> list[Piece]:
        style = _value(paragraph, self._w, "pPr", "pStyle") or self._sheet.default_style
        language, skipped = self._sheet.styles.resolve(style)
        skipped |= any(map(self._is_filled_in, paragraph.iterancestors(f"{self._w}sdt")))
        return list(self._pieces(paragraph, language or self._sheet.default_language, skipped, ""))

    def _is_filled_in(self, control: etree._Element) -> bool:
        """Word writes the text of such a content control anew."""
        names = ("dataBinding", "showingPlcHdr", "dropDownList", "date")
        return any(control.find(f"{self._w}sdtPr/{self._w}{name}") is not None for name in names)

    def _pieces(
        self, parent: etree._Element, language: str, skipped: bool, change: Change
    ) -> Iterator[Piece]:
        for child in parent.iterchildren("*"):
            name = str(child.tag).removeprefix(self._w)
            if name == "r":
                yield from self._run(child, language, skipped, change)
            elif name in _HOLD_RUNS:
                inner = change if change == "deleted" else _CHANGES.get(name, change)
                yield from self._pieces(child, language, skipped, inner)
            elif name == "sdt":
                yield from self._pieces(
                    child, language, skipped or self._is_filled_in(child), change
                )
            elif name == "fldSimple":
                is_link = _is_link(child.get(f"{self._w}instr", ""))
                yield from self._pieces(child, language, skipped or not is_link, change)
            elif name not in _UNSEEN:
                yield Piece(" ", change)

    def _run(
        self, run: etree._Element, language: str, skipped: bool, change: Change
    ) -> Iterator[Piece]:
        w = self._w
        for child in run.iterchildren("*"):
            name, text = str(child.tag).removeprefix(w), child.text or ""
            if name == "rPr":  # it comes first
                styled, is_code = self._sheet.styles.resolve(_value(child, w, "rStyle"))
                language, skipped = (
                    _value(child, w, "lang") or styled or language,
                    skipped or is_code,
                )
            elif name in ("t", "delText") and change == "deleted":
                yield Piece(text, change)
            elif name == "t":
                # Word computes a field's result, so only a link's is the author's own text.
                free = not skipped and not len(child) and all(map(_is_link, self._fields))
                ours = free and self._marks.admit(language, text)
                yield Piece(text, change, child) if ours else frozen(text, change)
            elif name == "fldChar":
                kind = child.get(f"{w}fldCharType")
                self._fields += [""] * (kind == "begin")
                del self._fields[len(self._fields) - (kind == "end") :]
            elif name in ("instrText", "delInstrText"):
                self._fields[-1:] = [(start + text).lstrip()[:9] for start in self._fields[-1:]]
            elif name not in _UNSEEN:
                yield Piece(DOCX.signs.get(name, " "), change)


def _is_link(instruction: str) -> bool:
    return instruction.lstrip().upper().startswith("HYPERLINK")
