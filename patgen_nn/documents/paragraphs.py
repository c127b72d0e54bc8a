"""Soft hyphens in a word processor's paragraph, whose words are spread over many elements."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

from lxml import etree

from patgen_nn.core.errors import InputError
from patgen_nn.hyphenate.soft_text import GUARD, Softener

Change = Literal["", "inserted", "deleted"]  # a tracked one
_LETTER = re.compile(r"\w")


class Piece(NamedTuple):
    """Some of a paragraph's text. It may get soft hyphens only if it has an `element`."""

    text: str
    change: Change = ""
    element: etree._Element | None = None
    is_tail: bool = False  # the text stands after the element, not in it


def frozen(text: str, change: Change = "") -> Piece:
    """Text that stays whole, together with any word that reaches into it."""
    return Piece(_LETTER.sub(GUARD, text), change)


def cuts(paragraph: Sequence[Piece], softener: Softener) -> Iterator[tuple[Piece, list[str]]]:
    """Each piece that gets soft hyphens, with its text cut at them. The last part may be empty."""
    accepted = _gaps(paragraph, "deleted", softener)
    if any(piece.change for piece in paragraph):
        # A soft hyphen in old text outlives the change, so it must be right without it too.
        rejected = _gaps(paragraph, "inserted", softener)
        for number, gaps in accepted.items():
            if not paragraph[number].change:
                accepted[number] = sorted({*gaps} & {*rejected.get(number, ())})
    for number, gaps in accepted.items():
        piece = paragraph[number]
        if gaps and piece.element is not None:
            yield piece, [piece.text[a:b] for a, b in pairwise([0, *gaps, len(piece.text)])]


def _gaps(paragraph: Sequence[Piece], without: Change, softener: Softener) -> dict[int, list[int]]:
    """By the number of the piece. A gap between two pieces goes to the earlier one."""
    texts = ["" if piece.change == without else piece.text for piece in paragraph]
    starts = [0, *accumulate(map(len, texts))]
    found: dict[int, list[int]] = {}
    for gap in softener.gaps("".join(texts)):
        number = bisect_left(starts, gap) - 1
        found.setdefault(number, []).append(gap - starts[number])
    return found


def prepare(paragraphs: Sequence[Sequence[Piece]], softener: Softener) -> None:
    softener.prepare("".join([piece.text for piece in pieces]) for pieces in paragraphs)


class Style(NamedTuple):
    name: str  # as the word processor shows it
    parent: str
    language: str


class Styles:
    """A document's styles, by the names that its text uses."""

    # Those that Word, Writer and Pandoc give to code.
    _CODE = (
        *("html code", "html keyboard", "html preformatted", "html sample", "html typewriter"),
        *("macro", "preformatted text", "source code", "source text", "teletype", "verbatim char"),
    )

    def __init__(self, styles: Mapping[str, Style], skip: Collection[str]) -> None:
        self._styles, self._skip = styles, {name.casefold() for name in (*skip, *self._CODE)}
        self._resolved: dict[str, tuple[str, bool]] = {}
        known = {style.name.casefold() for style in styles.values()}
        for name in skip:
            if name.casefold() not in known:
                from difflib import get_close_matches  # late, for a quick start

                close = get_close_matches(name.casefold(), known, 1)
                advice = f"; is it {close[0]!r}?" if close else ""
                raise InputError(f"has no style named {name!r}{advice}")

    def resolve(self, key: str) -> tuple[str, bool]:
        """The style's language, and whether its text is skipped; both are inherited."""
        if key not in self._resolved:
            chain: dict[str, Style] = {}
            link = key
            while link in self._styles and link not in chain:
                chain[link] = self._styles[link]
                link = chain[link].parent
            language = next(filter(None, (style.language for style in chain.values())), "")
            skipped = any(style.name.casefold() in self._skip for style in chain.values())
            self._resolved[key] = language, skipped
        return self._resolved[key]
