"""The running text of HTML and XML, a piece at a time and in little memory."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple, cast

from lxml import etree

from patgen_nn.core.files import SAFE_XML


class Dialect(NamedTuple):
    """What elements mean, by local name. Any other ends a word and a paragraph."""

    inline: str  # a word goes on through these: <b>A</b>lma
    skipped: str  # their text is no prose
    signs: Mapping[str, str]  # empty elements that stand for a character; \f ends a line


_HTML_INLINE = "a abbr b bdi bdo big cite del dfn em font i ins mark q s small span strong u wbr"
HTML = Dialect(_HTML_INLINE, "script style template code pre kbd samp rt svg math", {"br": "\f"})
XML = Dialect(  # TEI, DocBook and JATS
    f"{_HTML_INLINE} hi emph emphasis foreign phrase italic bold sc seg pb milestone c",
    "script style teiHeader programlisting fw",
    {"br": "\f", "lb": "\f"},
)
ODT = Dialect(
    "span a soft-page-break bookmark bookmark-start bookmark-end change change-start "
    "change-end reference-mark-start reference-mark-end annotation-end meta ruby ruby-base "
    "alphabetical-index-mark alphabetical-index-mark-start alphabetical-index-mark-end "
    "toc-mark toc-mark-start toc-mark-end user-index-mark user-index-mark-start "
    "user-index-mark-end reference-mark",
    "tracked-changes annotation note-citation binary-data ruby-text",
    {"line-break": "\f", "s": " ", "tab": " "},
)
DOCX = Dialect(
    "r t ins hyperlink smartTag sdt sdtContent fldSimple fldChar proofErr moveTo "
    "bookmarkStart bookmarkEnd commentRangeStart commentRangeEnd lastRenderedPageBreak "
    "commentReference permStart permEnd moveFromRangeStart moveFromRangeEnd moveToRangeStart "
    "moveToRangeEnd customXml dir bdo",
    "rPr pPr sdtPr sdtEndPr smartTagPr customXmlPr del moveFrom instrText Fallback posOffset align",
    {"br": "\f", "cr": "\f", "tab": " ", "noBreakHyphen": "-", "softHyphen": "\xad"},
)


class _Collector:
    """Gathers the text from a parser's events."""

    def __init__(self, dialect: Dialect) -> None:
        self._inline, self._skipped = set(dialect.inline.split()), set(dialect.skipped.split())
        self._signs = dialect.signs
        self._hidden = 0  # depth inside a skipped element
        self._parts: list[str] = []

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        name = tag.rpartition("}")[2]
        if self._hidden or name in self._skipped:
            self._hidden += 1
        elif name in self._signs:
            inside_word = attributes.get("break") == "no"  # TEI's line break within a word
            self._parts.append("\xad\f" if inside_word else self._signs[name])
        elif name not in self._inline:
            self._parts.append("\n\n")

    def end(self, tag: str) -> None:
        name = tag.rpartition("}")[2]
        if self._hidden:
            self._hidden -= 1
        elif name not in self._inline and name not in self._signs:
            self._parts.append("\n\n")

    def data(self, text: str) -> None:
        if not self._hidden:
            self._parts.append(text)

    def close(self) -> None:
        pass

    def taken(self) -> str:
        text, self._parts = "".join(self._parts), []
        return text


def xml_text(chunks: Iterable[bytes], dialect: Dialect) -> Iterator[str]:
    """No entity of the document's own is expanded, and nothing outside it is read."""
    # A parser with a target would expand them whatever it is told, so this one builds elements,
    # and each is dropped as soon as it is read.
    parser = etree.XMLPullParser(("start", "end"), **SAFE_XML)
    target = _Collector(dialect)
    for chunk in chunks:
        parser.feed(chunk)
        for event, element in parser.read_events():
            if event == "end":
                _take_text(element, None, target)
                target.end(str(element.tag))
                continue
            if (parent := element.getparent()) is not None:
                _take_text(parent, element, target)
            target.start(str(element.tag), dict(element.items()))
        yield target.taken()
    parser.close()


def _take_text(parent: etree._Element, until: etree._Element | None, target: _Collector) -> None:
    if parent.text:
        target.data(parent.text)
        parent.text = None
    while (child := next(iter(parent), None)) is not until and child is not None:
        target.data(" " * isinstance(child, etree._Entity) + (child.tail or ""))
        parent.remove(child)


def html_text(chunks: Iterable[str]) -> Iterator[str]:
    target = _Collector(HTML)
    parser = etree.HTMLParser(target=cast(Any, target), no_network=True)
    parser.feed(" ")  # lxml refuses to close a parser that got nothing
    for chunk in chunks:
        parser.feed(chunk)
        yield target.taken()
    parser.close()
    yield target.taken()
