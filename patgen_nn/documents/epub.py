"""Soft hyphens in an EPUB file, whose text is a row of XHTML pages."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from patgen_nn.core.errors import InputError
from patgen_nn.documents.archive import Archive
from patgen_nn.hyphenate.language_marks import LanguageMarks
from patgen_nn.hyphenate.page_encoding import Page
from patgen_nn.hyphenate.soft_html import soften_html, without_soft_hyphens
from patgen_nn.hyphenate.soft_text import Softener

_PAGE = re.compile(r".*\.x?html?", re.IGNORECASE)
_TAG = re.compile("<[^<>]*+>")
MAX_TEXT_BYTES = 1 << 28  # of all pages together


class _Package(NamedTuple):
    pages: list[str]
    languages: list[str]
    is_guess: bool  # Writer's exporter states a language of its own unless the author types one


def soften_epub(
    archive: Archive, softener: Softener, marks: LanguageMarks, skip: Sequence[str]
) -> dict[str, bytes]:
    """The parts that change."""
    names, languages, is_guess = _package(archive)
    language = next(filter(marks.is_ours, languages), languages[0] if languages else "")
    pages = dict(_pages(archive, names))
    texts = [_TAG.sub(" ", page.text) for page in pages.values()]
    if is_guess and marks.overrule(language, " ".join(texts)):
        language = ""
    softener.prepare(texts)
    changed = {}
    for name, page in pages.items():
        softened = soften_html(page.text, softener, marks, skip, language)
        if softened != page.text:
            changed[name] = page.encoded(softened)
    return changed


def bare_epub(archive: Archive) -> dict[str, bytes]:
    """The parts that change when the soft hyphens go."""
    pages = _pages(archive, _package(archive).pages)
    texts = ((name, page, without_soft_hyphens(page.text)) for name, page in pages)
    return {name: page.encoded(text) for name, page, text in texts if text != page.text}


def _package(archive: Archive) -> _Package:
    own = [name for name in archive.names if not name.startswith(("META-INF/", "__MACOSX/"))]
    names, languages, is_guess = set(filter(_PAGE.fullmatch, own)), [], False
    for package in (name for name in own if name.lower().endswith(".opf")):
        root = archive.xml(package)
        languages += [one.text for one in root.iter("{*}language") if one.text]
        is_guess |= any("libepubgen" in one.get("content", "") for one in root.iter("{*}meta"))
        for item in root.iter("{*}item"):
            path = posixpath.join(posixpath.dirname(package), unquote(item.get("href", "")))
            if "nav" in item.get("properties", "").split():  # readers show it in their own menus
                names.discard(posixpath.normpath(path))
            elif item.get("media-type") == "application/xhtml+xml":
                names.add(posixpath.normpath(path))
    if "META-INF/encryption.xml" in archive.names:  # it may list only fonts
        locked = archive.xml("META-INF/encryption.xml").iter("{*}CipherReference")
        if any(unquote(one.get("URI", "")) in names for one in locked):
            raise InputError("its text is encrypted; give the book without DRM")
    if not (found := [name for name in own if name in names]):
        raise ValueError("it holds no text")
    return _Package(found, languages, is_guess)


def _pages(archive: Archive, names: list[str]) -> Iterator[tuple[str, Page]]:
    size = 0
    for name in names:
        data = archive.read(name)
        if (size := size + len(data)) > MAX_TEXT_BYTES:
            raise InputError(f"its text is larger than the limit of {MAX_TEXT_BYTES >> 20} MiB")
        try:
            yield name, Page.of(data)
        except InputError as error:
            raise ValueError(f"{name} is not in the encoding that it declares") from error
