"""The files for LibreOffice: the dictionary under its drop-in name, and an extension."""

import io
import zipfile
from pathlib import Path

from patgen_nn.language.edition import Edition
from patgen_nn.reports.pages import render_page

_DOCUMENTS = "META-INF/manifest.xml", "description.xml", "dictionaries.xcu"  # each has a template


def extension_id(edition: Edition) -> str:
    return f"patgen-nn.hyphenation.{edition.locale}"


def libreoffice_files(dic: bytes, edition: Edition) -> dict[str, bytes]:
    """Each file by its name."""
    return {_dic_name(edition): dic, f"hyph-{edition.code}.oxt": render_oxt(dic, edition)}


def render_oxt(dic: bytes, edition: Edition) -> bytes:
    """An extension that replaces LibreOffice's own hyphenation of the locale."""
    values = {"edition": edition, "id": extension_id(edition), "dic": _dic_name(edition)}
    values |= {"name": "".join(filter(str.isprintable, edition.name))}
    members = {name: render_page(f"export/{Path(name).name}.j2", **values) for name in _DOCUMENTS}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in {**members, _dic_name(edition): dic}.items():
            member = zipfile.ZipInfo(name)  # dated 1980, so that each run gives the same bytes
            member.create_system, member.external_attr = 3, 0o644 << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _dic_name(edition: Edition) -> str:
    return f"hyph_{edition.locale.replace('-', '_')}.dic"
