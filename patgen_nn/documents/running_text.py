"""The running text of a document, a piece at a time."""

import os
import re
import zipfile
import zlib
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import chain
from logging import getLogger
from pathlib import Path
from typing import IO

from lxml import etree

from patgen_nn.core.errors import InputError, blaming
from patgen_nn.core.files import NAME_IT, decoded, read_limited, reading, with_line_feeds
from patgen_nn.documents import markup
from patgen_nn.documents.latex import latex_text
from patgen_nn.documents.markup import html_text, xml_text
from patgen_nn.hyphenate.file_kinds import MARKDOWN, PAGES
from patgen_nn.hyphenate.markdown import as_html
from patgen_nn.hyphenate.page_encoding import HEAD_BYTES, declared_encoding

MAX_UNPACKED_BYTES = 1 << 29  # of the text parts of one ODT, DOCX or EPUB file
MAX_SOURCE_BYTES = 1 << 25  # of a Markdown or LaTeX file, which is read whole
LATEX = (".tex", ".ltx", ".latex")
_DEEPEST_INPUT = 15  # TeX's own limit
_INPUTENC = re.compile(rb"^[^%\n]*\\usepackage\s*\[(latin\d+|cp\d+)\]\s*\{inputenc\}", re.M)
_UNREADABLE = {
    b"{\\rtf": "an RTF file",
    b"\xd0\xcf\x11\xe0": "an old Word file, or one with a password",
}
_CHUNK = 1 << 20
DOCX_TEXT = re.compile(r"word/(document\d*|footnotes|endnotes)\.xml")
_PARTS = {
    ".odt": (re.compile(r"content\.xml"), markup.ODT),
    ".docx": (DOCX_TEXT, markup.DOCX),
    ".epub": (re.compile(r"(?!__MACOSX/).*\.(x?html?|xml)", re.I), None),
}


def document_text(
    path: Path, encoding: str = "utf-8", *, besides: Collection[Path] = ()
) -> Iterator[str]:
    """The file's ending gives its kind. `encoding` is for text that declares none.

    LaTeX source brings the files that it includes from its own folder, except those of `besides`,
    which the caller reads anyway.
    """
    suffix = path.suffix.lower()
    try:
        with blaming(path), reading(path), open(path, "rb") as file:
            refuse_unreadable(file.peek(8))
            if suffix in _PARTS:
                yield from _packed_text(file, suffix)
            elif suffix in MARKDOWN:
                source = _source(read_limited(path, MAX_SOURCE_BYTES), encoding)
                yield from html_text([as_html(source)])
            elif suffix in LATEX:
                read = {other.resolve() for other in (path, *besides)}
                yield _latex_text(path, encoding, path.parent.resolve(), read)
            elif suffix == ".pdf":
                yield from _pdf_text(file)
            elif suffix in PAGES:
                yield from _page_text(file, encoding)
            elif suffix in (".xml", ".tei", ".fodt"):
                dialect = markup.ODT if suffix == ".fodt" else markup.XML
                yield from xml_text(_chunks(file), dialect)
            else:
                yield from _decoded(_chunks(file), encoding)
    except etree.XMLSyntaxError as error:
        line = None if suffix in _PARTS else error.lineno or None
        raise InputError(f"not well-formed XML: {error.msg}", path, line) from error
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise InputError(f"not a readable {suffix[1:].upper()} file: {error}", path) from error


def refuse_unreadable(start: bytes) -> None:
    """Name the kinds of file that would otherwise pass for text, or for a damaged DOCX file."""
    for signature, kind in _UNREADABLE.items():
        if start.startswith(signature):
            raise InputError(f"{kind}, which cannot be read; save it as DOCX or ODT")


def _source(data: bytes, encoding: str) -> str:
    return with_line_feeds("".join(_decoded([data], encoding)))


def _latex_text(path: Path, encoding: str, folder: Path, read: set[Path], depth: int = 0) -> str:
    data = read_limited(path, MAX_SOURCE_BYTES)
    if declared := _INPUTENC.search(data, 0, 1 << 14):
        encoding = declared[1].decode()

    def included(name: str) -> str:
        file = (folder / (name if name.lower().endswith(LATEX) else f"{name}.tex")).resolve()
        if file in read or depth >= _DEEPEST_INPUT:
            return ""
        read.add(file)
        if file.is_relative_to(folder) and os.path.isfile(file):
            return _latex_text(file, encoding, folder, read, depth + 1)
        getLogger(__name__).warning("%s: %s is not in its folder, so it was not read", path, name)
        return ""

    with blaming(path):
        return latex_text(_source(data, encoding), included)


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    return iter(partial(file.read, _CHUNK), b"")


def _decoded(chunks: Iterable[bytes], encoding: str) -> Iterator[str]:
    advice = f"{NAME_IT}, or save it as plain text, HTML, XML, ODT, DOCX, EPUB or PDF"
    for text in decoded(chunks, encoding, advice):
        if "\0" in text:
            raise InputError(f"not {encoding} text; {advice}")
        yield text


def _page_text(file: IO[bytes], encoding: str) -> Iterator[str]:
    start = file.read(HEAD_BYTES)
    chunks = chain([start], _chunks(file))
    return html_text(_decoded(chunks, declared_encoding(start) or encoding))


def _packed_text(file: IO[bytes], suffix: str) -> Iterator[str]:
    names, dialect = _PARTS[suffix]
    with zipfile.ZipFile(file) as archive:
        parts = [part for part in archive.infolist() if names.fullmatch(part.filename)]
        parts = [part for part in parts if not part.filename.startswith("META-INF/")]
        if not parts:
            raise ValueError("it holds no text")
        # zipfile stops at the size that a part declares.
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise InputError(f"unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 20} MiB")
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError("it is packed in a way that the format does not allow")
            with archive.open(part) as member:
                try:
                    yield from (
                        xml_text(_chunks(member), dialect)
                        if dialect
                        else _page_text(member, "utf-8")
                    )
                except InputError as error:
                    raise ValueError(f"{part.filename} is encrypted or damaged") from error
            yield "\n\n"


def _pdf_text(file: IO[bytes]) -> Iterator[str]:
    import pypdfium2  # late: only this kind needs it

    with closing(pypdfium2.PdfDocument(file)) as document:
        for page in document:
            with closing(page), closing(page.get_textpage()) as layer:
                # PDFium has its own sign for a hyphen at the end of a line.
                yield layer.get_text_range().replace("\ufffe", "-\n").replace("\x02", "-\n") + "\n"
