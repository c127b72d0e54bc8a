"""Soft hyphens in the bytes of a text or HTML file. Line ends, accents and encoding stay.

Without a hyphenator, each call takes the soft hyphens out.
"""

from collections.abc import Sequence

from patgen_nn.core.errors import InputError
from patgen_nn.core.files import decode
from patgen_nn.hyphenate.prose import SOFT_HYPHEN
from patgen_nn.pipeline.hyphenate import Hyphenator


def rewrite_text(
    data: bytes, hyphenator: Hyphenator | None, encoding: str = "utf-8", markdown: bool = False
) -> bytes:
    text = decode(data, encoding, None)
    text = hyphenator.text(text, markdown) if hyphenator else text.replace(SOFT_HYPHEN, "")
    try:
        return text.encode(encoding)
    except UnicodeError as error:
        raise InputError(f"{encoding} has no soft hyphen; convert the text to UTF-8") from error


def rewrite_page(
    data: bytes,
    hyphenator: Hyphenator | None,
    encoding: str | None = None,
    respell: bool = False,
    skip: Sequence[str] = (),
) -> tuple[bytes, list[str]]:
    """The page, and notes on it. Without `encoding`, it is in the one it declares, or UTF-8."""
    from patgen_nn.hyphenate.page_encoding import Page  # late, for a quick start
    from patgen_nn.hyphenate.soft_html import soften_html, without_soft_hyphens

    page = Page.of(data, encoding)
    if not hyphenator:
        return page.encoded(without_soft_hyphens(page.text)), []
    softener = hyphenator.softener("respelt" if respell else "plain")
    marks = hyphenator.language_marks()
    softened = soften_html(page.text, softener, marks, skip, hyphen=page.hyphen)
    return page.encoded(softened), marks.notes()
