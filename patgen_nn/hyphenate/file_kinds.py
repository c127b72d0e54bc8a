"""Which option of ``hyphenate`` reads which file."""

import os
from pathlib import Path

from patgen_nn.core.errors import InputError

MARKDOWN = (".md", ".markdown", ".mdown", ".mkd", ".qmd", ".rmd")
PAGES = (".html", ".htm", ".xhtml")
_DOCUMENT = "--document FILE --out NEW"
_ADVICE = {
    **dict.fromkeys((".txt", *MARKDOWN), "--text reads it"),
    **dict.fromkeys(PAGES, "--html reads it"),
    **dict.fromkeys((".docx", ".odt", ".epub"), f"{_DOCUMENT} reads it"),
    **dict.fromkeys((".doc", ".rtf", ".fodt"), f"save it as DOCX or ODT, for {_DOCUMENT}"),
    ".pdf": "a PDF cannot be hyphenated anew; give the file that it was made from",
}


def require_kind(path: Path, option: str) -> None:
    """Raise if the file's ending shows that it is not for this option."""
    suffix = path.suffix.lower()
    # HTML may be saved under any name, but a document is known by its ending alone.
    advice = _ADVICE.get(
        suffix, "it takes DOCX, ODT and EPUB" if option == "--document" else option
    )
    if not advice.startswith(option) and (option, suffix) != ("--html", ".txt"):
        raise InputError(f"not a file for {option}; {advice}", path)


def refuse_file_as_word(word: str) -> None:
    suffix = os.path.splitext(word)[1].lower()
    if suffix in _ADVICE or (("." in word or os.sep in word) and os.path.isfile(word)):
        advice = _ADVICE.get(suffix, "--text reads it")
        raise InputError(f"a file, not a word; {advice}", word)


def refuse_packed(data: bytes) -> None:
    """For input without a telling name."""
    if data.startswith(b"PK\3\4"):
        raise InputError(f"not text; if it is DOCX, ODT or EPUB, {_DOCUMENT} reads it")
    if data.startswith((b"{\\rtf", b"\xd0\xcf\x11\xe0")):
        raise InputError(f"an RTF or old Word file; {_ADVICE['.rtf']}")
