"""Hyphenations from a Wiktionary XML dump, which is streamed and may be packed with bzip2."""

import bz2
import html
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from patgen_nn.core.errors import InputError
from patgen_nn.core.files import SAFE_XML, reading, with_lines
from patgen_nn.core.letters import lower_case
from patgen_nn.lists.rows import Row, Skipped

MAX_PACKING = 200  # a real dump unpacks to about ten times its size
_CHUNK = 1 << 20
_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_GERMAN = re.compile(
    r"^==[^=\n].{0,400}?\{\{Sprache\|([^|}\n]*)|^\{\{Worttrennung\}\}.*((?:\n:.*)+)", re.MULTILINE
)
_REMARK = re.compile(
    r"<ref[^<>]*/>|<ref[^<>]*>[^<]*</ref>|<[^<>]*>|\{\{[^{}]*\}\}|\([^()]*\)|''[^']+''"
)
_FORM = re.compile(r"[^\s,;:/!?()\[\]]*\w[^\s,;:/!?()\[\]]*")
_SYLLABLE = re.compile("[aeiouyäöü]+")
_TEMPLATE = re.compile(r"\{\{hyph(?:enation)?\|([a-z-]+)\|([^{}\n]*)\}\}")
_LONGEST_LINE = 2000  # of hyphenated forms


class _Page(NamedTuple):
    edition: str  # the language in which this Wiktionary is written
    title: str
    line: int
    text: str


def dump_rows(path: Path, code: str | None, skipped: list[Skipped]) -> Iterator[Row]:
    """Each different hyphenation once, with ``=`` at its breaks.

    They are those of the language `code`, or else of the one in which the dump is written.
    """
    seen: set[tuple[str, ...]] = set()
    for page in _pages(path):
        wanted = code or page.edition
        german = _german_forms(page, skipped) if wanted == "de" else ()
        for line, cells in (*german, *_template_forms(page, wanted, code is not None, skipped)):
            if cells not in seen:
                seen.add(cells)
                yield Row(line, list(cells), None)


def _folded(text: str) -> str:
    return lower_case(unicodedata.normalize("NFC", text))


def _german_forms(page: _Page, skipped: list[Skipped]) -> Iterator[tuple[int, tuple[str, ...]]]:
    """``:Hal·lo, {{Pl.}} Hal·los`` under ``{{Worttrennung}}``, in a German word's section."""
    section = None
    for start, found in with_lines(_GERMAN.finditer(page.text), page.line):
        section = found[1] or section
        if section != "Deutsch" or not found[2]:
            continue
        for line, content in enumerate(found[2].split("\n"), start):
            if len(content) > _LONGEST_LINE:
                skipped.append(Skipped(line, content, "too long for a line of hyphenations"))
                continue
            bare = _REMARK.sub(" ", _REMARK.sub(" ", html.unescape(content).replace("'''", "")))
            for form in _FORM.findall(_folded(bare)):
                # A longer word without a break is more often a remark, such as "oder".
                if "·" in form or form == page.title or len(_SYLLABLE.findall(form)) < 2:
                    yield line, (form.replace("·", "="),)
                else:
                    skipped.append(Skipped(line, form, "no break is shown"))


def _template_forms(
    page: _Page, code: str, may_respell: bool, skipped: list[Skipped]
) -> Iterator[tuple[int, tuple[str, ...]]]:
    """``{{hyph|hu|asz|szony}}``, in which an empty parameter starts another reading."""
    for line, found in with_lines(_TEMPLATE.finditer(page.text), page.line):
        if found[1] != code:
            continue
        parts = "=".join(part.strip() for part in found[2].split("|") if "=" not in part)
        for form in filter(None, _folded(parts).split("==")):
            if form.replace("=", "") == page.title:
                yield line, (form,)
            elif may_respell and "=" in form:
                yield line, (page.title, form)
            else:  # many editors add stress marks, which are no spelling change
                skipped.append(Skipped(line, form, f"not the spelling of {page.title[:60]!r}"))


def _pages(path: Path) -> Iterator[_Page]:
    edition, title, namespace = "", "", "0"
    for element in _elements(path):
        name = str(element.tag).rpartition("}")[2]
        if name == "title":
            title = _folded(element.text or "")
            edition = element.getroottree().getroot().get(_XML_LANG, edition)
        elif name == "ns":
            namespace = element.text or ""
        elif name == "text" and namespace == "0" and element.text:
            yield _Page(edition, title, element.sourceline or 0, element.text)
        element.clear(keep_tail=True)
        while element.getprevious() is not None and (parent := element.getparent()) is not None:
            del parent[0]


def _elements(path: Path) -> Iterator[etree._Element]:
    parser, packed = etree.XMLPullParser(**SAFE_XML), path.suffix.lower() == ".bz2"
    try:
        with reading(path), (bz2.open if packed else open)(path, "rb") as file:
            room = MAX_PACKING * path.stat().st_size + 16 * _CHUNK
            while chunk := file.read(_CHUNK):
                room -= len(chunk) * packed
                if room < 0:
                    raise InputError(f"unpacks to more than {MAX_PACKING} times its size", path)
                parser.feed(chunk)
                yield from (element for _, element in parser.read_events())
        parser.close()
    except etree.XMLSyntaxError as error:
        cause = " ".join(error.msg.split())
        raise InputError(f"not a whole XML dump: {cause}", path, error.lineno or None) from error
