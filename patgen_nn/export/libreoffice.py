"""The files for LibreOffice: the dictionary under its drop-in name, and an extension."""

import re
import zlib
from pathlib import Path
from typing import NamedTuple

from patgen_nn.export.papers import archive, papers
from patgen_nn.language.edition import Edition, usual_locale
from patgen_nn.language.known_names import LIBREOFFICE_NODES
from patgen_nn.reports.pages import render_page

_DOCUMENTS = "META-INF/manifest.xml", "description.xml", "dictionaries.xcu"  # each has a template


class Node(NamedTuple):
    """An entry in LibreOffice's configuration. It replaces a bundled one of the same name."""

    name: str
    locales: list[str]
    is_ours: bool = True  # otherwise it only shortens a bundled entry's list of locales


def extension_id(edition: Edition) -> str:
    return f"patgen-nn.hyphenation.{edition.locale}"


def extension_version(dic: bytes, edition: Edition) -> str:
    """The language's version and the file's checksum, which any correction changes."""
    numbers = re.findall("[0-9]+", edition.version) or ["0"]
    return ".".join([*numbers, str(zlib.crc32(dic))])


def nodes(edition: Edition) -> list[Node]:
    """Beside a bundled entry for the same locale, either might win. So ours take their place.

    A dictionary for an entry's main locale takes its others too, as the bundled file did. One for
    a lesser locale takes only that.

    >>> nodes(Edition("en", "en-US", ""))
    [Node(name='HyphDic_en-US', locales=['en-US', 'en-IL', 'en-PH'], is_ours=True)]
    >>> [node.locales for node in nodes(Edition("it", "it-CH", ""))]
    [['it-IT'], ['it-CH']]
    """
    found, unplaced = [], list(edition.locales)
    for name, listed in LIBREOFFICE_NODES.items():
        theirs = listed.split()
        shared = [tag for tag in unplaced if tag in theirs or name.endswith(f"_{tag}")]
        rest = [tag for tag in theirs if tag not in shared]
        if shared and (not rest or any(_is_main(tag, name) for tag in shared)):
            found.append(Node(name, [*shared, *rest]))
            unplaced = [tag for tag in unplaced if tag not in shared]
        elif shared:
            found.append(Node(name, rest, is_ours=False))
    return found + [Node(f"HyphDic_{tag}", [tag]) for tag in unplaced]


def served_locales(edition: Edition) -> list[str]:
    return [tag for node in nodes(edition) if node.is_ours for tag in node.locales]


def libreoffice_files(dic: bytes, edition: Edition) -> dict[str, bytes]:
    """Each file by its name."""
    return {**_dictionary(dic, edition), oxt_name(edition): render_oxt(dic, edition)}


def oxt_name(edition: Edition) -> str:
    return f"hyph-{edition.code}.oxt"


def render_oxt(dic: bytes, edition: Edition) -> bytes:
    """An extension that replaces LibreOffice's own hyphenation of the locales."""
    files = _dictionary(dic, edition)
    values = {
        "id": extension_id(edition),
        "release": extension_version(dic, edition),
        "name": "".join(filter(str.isprintable, edition.name)),
        "nodes": nodes(edition),
        "dic": next(iter(files)),
    }
    members = {name: render_page(f"export/{Path(name).name}.j2", **values) for name in _DOCUMENTS}
    return archive(members | files)


def _dictionary(dic: bytes, edition: Edition) -> dict[str, bytes]:
    """The file and its papers, named as in LibreOffice's own collection."""
    stem = f"hyph_{edition.locale.replace('-', '_')}"
    return {f"{stem}.dic": dic, **papers(edition, stem)}


def _is_main(locale: str, node_name: str) -> bool:
    return locale == usual_locale(locale.partition("-")[0]) or node_name.endswith(f"_{locale}")
