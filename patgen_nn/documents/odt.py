"""Soft hyphens in an ODT file. There the soft hyphen is the character U+00AD."""

from collections.abc import Collection, Iterator

from lxml import etree

from patgen_nn.documents.archive import Archive, serialised
from patgen_nn.documents.markup import ODT
from patgen_nn.documents.paragraphs import Change, Piece, Style, Styles, cuts, frozen, prepare
from patgen_nn.hyphenate.language_marks import LanguageMarks
from patgen_nn.hyphenate.prose import SOFT_HYPHEN
from patgen_nn.hyphenate.soft_text import Softener

_OFFICE, _TEXT, _STYLE, _FO = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "text", "style", "xsl-fo-compatible")
)
_CONTENT = "content.xml"
_PARAGRAPHS = (f"{_TEXT}p", f"{_TEXT}h")
# Deleted text, comments, and tables of contents, which Writer makes anew.
_NOT_THE_TEXT = (f"{_TEXT}tracked-changes", f"{_OFFICE}annotation", f"{_TEXT}index-body")
_HOLD_TEXT = {"span", "a", "meta", "ruby", "ruby-base"}
_UNSEEN = {*ODT.inline.split(), "annotation", "ruby-text"}
_FIELD_EDGES = {"reference-mark-start": 1, "fieldmark-start": 1}  # citations, and Word's fields
_FIELD_EDGES |= {"reference-mark-end": -1, "fieldmark-end": -1}


def soften_odt(
    archive: Archive, softener: Softener, marks: LanguageMarks, skip: Collection[str]
) -> dict[str, bytes]:
    """The parts that change."""
    root = _content(archive)
    common = (
        archive.xml("styles.xml").findall(f"{_OFFICE}styles")
        if "styles.xml" in archive.names
        else []
    )
    reader = _Reader(root, [*common, *root.findall(f"{_OFFICE}automatic-styles")], marks, skip)
    paragraphs = list(map(reader.paragraph, _paragraphs(root)))
    prepare(paragraphs, softener)
    found = [cut for paragraph in paragraphs for cut in cuts(paragraph, softener)]
    for piece, parts in found:
        setattr(piece.element, "tail" if piece.is_tail else "text", SOFT_HYPHEN.join(parts))
    return {_CONTENT: serialised(root)} if found else {}


def bare_odt(archive: Archive) -> dict[str, bytes]:
    """The parts that change when the soft hyphens go."""
    root = _content(archive)
    found = root.xpath(f"//text()[contains(., '{SOFT_HYPHEN}')]")
    for text in found:
        setattr(text.getparent(), "tail" if text.is_tail else "text", text.replace(SOFT_HYPHEN, ""))
    return {_CONTENT: serialised(root)} if found else {}


def _content(archive: Archive) -> etree._Element:
    if _CONTENT not in archive.names:
        raise ValueError("it holds no text")
    return archive.xml(_CONTENT)


def _paragraphs(root: etree._Element) -> Iterator[etree._Element]:
    for paragraph in root.iter(*_PARAGRAPHS):
        if next(paragraph.iterancestors(*_NOT_THE_TEXT), None) is None:
            yield paragraph


def _styles(sheets: list[etree._Element]) -> dict[str, Style]:
    """By family and name, as in ``text:Emphasis``. The family's default has no name."""
    styles = {}
    for style in (one for sheet in sheets for one in sheet.iterchildren("*")):
        family, name = style.get(f"{_STYLE}family"), style.get(f"{_STYLE}name", "")
        if family in ("paragraph", "text"):
            properties = style.find(f"{_STYLE}text-properties")
            language = "" if properties is None else properties.get(f"{_FO}language", "")
            parent = style.get(f"{_STYLE}parent-style-name", "")
            shown = style.get(f"{_STYLE}display-name", name.replace("_20_", " "))
            styles[f"{family}:{name}"] = Style(shown, f"{family}:{parent}", language)
    return styles


class _Reader:
    """Reads the paragraphs in order, since a change or a field may span several."""

    def __init__(
        self,
        root: etree._Element,
        sheets: list[etree._Element],
        marks: LanguageMarks,
        skip: Collection[str],
    ) -> None:
        self._styles, self._marks = Styles(_styles(sheets), skip), marks
        self._changes: dict[str | None, tuple[Change, str]] = {}  # with any deleted text
        for region in root.iter(f"{_TEXT}changed-region"):
            key = region.get(f"{_TEXT}id") or region.get("{http://www.w3.org/XML/1998/namespace}id")
            if (deletion := region.find(f"{_TEXT}deletion")) is not None:
                lost = ("".join(one.itertext()) for one in deletion.iterchildren(*_PARAGRAPHS))
                self._changes[key] = "deleted", " ".join(lost)
            elif region.find(f"{_TEXT}insertion") is not None:
                self._changes[key] = "inserted", ""
        self._open_changes: dict[str | None, Change] = {}
        self._fields = 0

    def paragraph(self, paragraph: etree._Element) -> list[Piece]:
        style = paragraph.get(f"{_TEXT}style-name", "")
        language, skipped = self._styles.resolve(f"paragraph:{style}")
        language = language or self._styles.resolve("paragraph:")[0]
        return list(self._pieces(paragraph, language, skipped))

    @property
    def _change(self) -> Change:
        return next(reversed(self._open_changes.values()), "")

    def _pieces(self, parent: etree._Element, language: str, skipped: bool) -> Iterator[Piece]:
        def piece(text: str, element: etree._Element, is_tail: bool) -> Piece:
            if skipped or self._fields or not self._marks.admit(language, text):
                return frozen(text, self._change)
            return Piece(text, self._change, element, is_tail)

        if parent.text:
            yield piece(parent.text, parent, False)
        for child in parent:
            if isinstance(child.tag, str):
                yield from self._element(child, language, skipped)
            elif isinstance(child, etree._Entity):
                yield frozen(child.name)
            if child.tail:
                yield piece(child.tail, child, True)

    def _element(self, element: etree._Element, language: str, skipped: bool) -> Iterator[Piece]:
        name, key = etree.QName(element).localname, element.get(f"{_TEXT}change-id")
        change, deleted = self._changes.get(key, ("", ""))
        if name in _HOLD_TEXT:
            styled, is_code = self._styles.resolve(f"text:{element.get(f'{_TEXT}style-name')}")
            yield from self._pieces(element, styled or language, skipped or is_code)
        elif name in _FIELD_EDGES:
            self._fields = max(self._fields + _FIELD_EDGES[name], 0)
        elif name == "change-start" and change:
            self._open_changes[key] = change
        elif name == "change-end":
            self._open_changes.pop(key, None)
        elif name == "change":
            yield Piece(deleted, "deleted")
        elif name not in _UNSEEN:
            # A field has text of its own. A note, a picture or a tab ends the word.
            yield frozen((element.text or "").strip() or " ", self._change)
