"""The ZIP archive of a DOCX, ODT or EPUB file: its parts, and a copy with some replaced."""

import copy
import io
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from lxml import etree

from patgen_nn.core.errors import InputError, blaming
from patgen_nn.core.files import reading
from patgen_nn.documents.running_text import refuse_unreadable

MAX_ARCHIVE_BYTES = 1 << 30  # unpacked, pictures included
MAX_PART_BYTES = 1 << 27  # of a part with text; as a tree it takes ten times as much
_SIGNATURES = ("_xmlsignatures/sig", "META-INF/documentsignatures.xml", "META-INF/signatures.xml")


class Archive:
    def __init__(self, file: zipfile.ZipFile) -> None:
        self._file, self.names = file, file.namelist()
        parts = file.infolist()
        # zipfile stops at the size that a part declares.
        if sum(part.file_size for part in parts) > MAX_ARCHIVE_BYTES:
            raise InputError(f"unpacks to more than the limit of {MAX_ARCHIVE_BYTES >> 20:,} MiB")
        if any(p.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for p in parts):
            raise ValueError("it is packed in a way that the format does not allow")
        if len(set(self.names)) < len(self.names):
            raise ValueError("two of its parts have the same name")
        if any(part.file_size and part.filename.startswith(_SIGNATURES) for part in parts):
            raise InputError("is signed, and any change would void that; give an unsigned copy")

    def read(self, name: str) -> bytes:
        if self._file.getinfo(name).file_size > MAX_PART_BYTES:
            raise InputError(f"{name} is larger than the limit of {MAX_PART_BYTES >> 20} MiB")
        return self._file.read(name)

    def xml(self, name: str) -> etree._Element:
        """Comments stay, no entity is expanded, and nothing outside the part is read."""
        parser = etree.XMLParser(resolve_entities=False, no_network=True, strip_cdata=False)
        try:
            return etree.fromstring(self.read(name), parser)
        except etree.XMLSyntaxError as error:
            raise ValueError(f"{name} is encrypted or damaged: {error.msg}") from error

    def with_parts(self, changed: Mapping[str, bytes]) -> bytes:
        """Order, dates and packing stay: ODT and EPUB need ``mimetype`` first, and not packed."""
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as written:
            written.comment = self._file.comment
            for part in self._file.infolist():
                name = part.filename
                content = changed[name] if name in changed else self._file.read(part)
                written.writestr(copy.copy(part), content)
        return buffer.getvalue()


@contextmanager
def open_archive(path: Path) -> Iterator[Archive]:
    try:
        with blaming(path), reading(path), open(path, "rb") as file:
            refuse_unreadable(file.peek(8))
            with zipfile.ZipFile(file) as archive:
                yield Archive(archive)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, ValueError) as error:
        raise InputError(f"not a readable {path.suffix[1:].upper()} file: {error}", path) from error


def serialised(root: etree._Element) -> bytes:
    tree = root.getroottree()
    standalone = ' standalone="yes"' if tree.docinfo.standalone else ""
    declaration = f'<?xml version="1.0" encoding="UTF-8"{standalone}?>\n'
    return declaration.encode() + etree.tostring(tree, encoding="UTF-8", xml_declaration=False)
