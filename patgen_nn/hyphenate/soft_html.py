"""Adding soft hyphens to HTML, and taking them out, without touching any other character."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from html import unescape
from itertools import accumulate
from typing import NamedTuple

from patgen_nn.hyphenate import respell
from patgen_nn.hyphenate.html_tokens import TOKEN, attributes
from patgen_nn.hyphenate.language_marks import LanguageMarks
from patgen_nn.hyphenate.prose import SOFT_HYPHEN
from patgen_nn.hyphenate.soft_text import Softener

_NO_HYPHENS = re.compile(r"hyphens\s*:\s*none", re.IGNORECASE)
_VERBATIM = {"code", "kbd", "math", "option", "pre", "rt", "samp", "svg", "tt", "var"}
_INSIDE_WORDS = re.compile("a|abbr|b|bdi|cite|del|dfn|em|font|i|ins|mark|s|small|span|strong|u")
_EMPTY = re.compile("area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr")
_ENDS_PARAGRAPH = re.compile(
    "address|article|aside|blockquote|d[dlt]|div|figure|footer|form|h[1-6r]|header|li|main|nav"
    "|[ou]l|p|pre|section|table|t[dhr]"
)
# End tags that HTML lets authors leave out: a start tag, and the open elements that it ends.
_ENDS = {"li": ("li",), "option": ("option",), "tr": ("td", "th", "tr")}
_ENDS |= dict.fromkeys(("dd", "dt"), ("dd", "dt")) | dict.fromkeys(("td", "th"), ("td", "th"))


class _Span(NamedTuple):
    start: int
    end: int
    text: str  # with a character reference decoded


class _Open(NamedTuple):
    name: str
    skipped: bool
    language: str


def soften_html(
    page: str,
    softener: Softener,
    marks: LanguageMarks,
    skip: Sequence[str] = (),
    language: str = "",
    hyphen: str = SOFT_HYPHEN,
) -> str:
    """A word is read across inline tags and character references.

    `skip` holds CSS selectors, `language` is that of unmarked text, and `hyphen` is what to write.
    """
    runs = list(_runs(page, skip, language, marks.admit))
    texts = ["".join([span.text for span in run]) for run in runs]
    softener.prepare(texts)
    parts, end, additions = [], 0, set[str]()
    for run, text in zip(runs, texts, strict=True):
        if text.isspace():
            continue
        if page[run[0].start : run[-1].end] == text and not (
            softener.respells or SOFT_HYPHEN in text
        ):
            parts += [page[end : run[0].start], softener.soften(text).replace(SOFT_HYPHEN, hyphen)]
            end = run[-1].end
            continue
        places = _places(page, run, softener.gaps(text))
        additions.update(added for _, added in places)
        for place, inserted in _insertions(page, run, places, hyphen):
            parts += [page[end:place], inserted]
            end = place
    softened = "".join(parts) + page[end:]
    if additions := additions - {""}:
        at = _end_of_head(softened)
        return softened[:at] + respell.style(additions) + softened[at:]
    return softened


def without_soft_hyphens(page: str) -> str:
    """Those in any language go, and so do the spans and styles of spelling changes."""
    page, parts, end = respell.unwrapped(page), [], 0
    for run in _runs(page, (), "", lambda tag, text: True):
        for start, stop, text in run:
            kept = "" if text == SOFT_HYPHEN else page[start:stop].replace(SOFT_HYPHEN, "")
            parts += [page[end:start], kept]
            end = stop
    bare = "".join(parts) + page[end:]
    return bare if re.search(respell.SPAN, bare) else re.sub(respell.STYLE, "", bare)


def _places(page: str, run: list[_Span], gaps: dict[int, str]) -> list[tuple[int, str]]:
    """The gaps of a run's text, as offsets in the page."""
    starts, places = [0, *accumulate(len(span.text) for span in run)], []
    for gap, added in gaps.items():
        index = bisect_right(starts, gap) - 1
        position, inside = run[index].start, gap - starts[index]
        if not inside or page[position] != "&":  # never inside a character reference
            places.append((position + inside, added))
    return places


def _insertions(
    page: str, run: list[_Span], places: list[tuple[int, str]], hyphen: str
) -> Iterator[tuple[int, str]]:
    """What to write where. Text that gets a spelling change is wrapped from tag to tag."""
    offsets, (opening, closing) = [place for place, _ in places], respell.WRAPPER
    starts, ends = {span.start for span in run}, {span.end for span in run}
    for start, end in zip(sorted(starts - ends), sorted(ends - starts), strict=True):
        own = places[bisect_left(offsets, start) : bisect_left(offsets, end)]
        wrap = any(added for _, added in own) and not page.endswith(opening, 0, start)
        yield from [(start, opening)] * wrap
        yield from ((place, respell.span(added) if added else hyphen) for place, added in own)
        yield from [(end, closing)] * wrap


def _end_of_head(page: str) -> int:
    """A fragment has none. It gets its style first, where nothing unclosed can swallow it."""
    at, in_head = 0, ("html", "head", "meta", "link", "base")
    for token in TOKEN.finditer(page):
        name = (token["name"] or "").lower()
        text = token["text"] or token["reference"] or ""
        if token["closing"] and name == "head":
            return token.start()
        if text.strip("\ufeff \t\r\n") or (name and name not in in_head):
            break
        at = token.end()
    later = re.compile(r"</head\s*>", re.IGNORECASE).search(page, at)
    return later.start() if later else at


def _runs(
    page: str, skip: Sequence[str], language: str, admit: Callable[[str, str], bool]
) -> Iterator[list[_Span]]:
    """The stretches of readable text that only inline tags interrupt."""
    run: list[_Span] = []
    elements = _OpenElements(language, _selected(page, skip))
    for token in TOKEN.finditer(page):
        if name := (token["name"] or "").lower():
            elements.follow(name, token)
            if _INSIDE_WORDS.fullmatch(name):
                continue
        text = token["text"] or unescape(token["reference"] or "")
        text = SOFT_HYPHEN if token["our_span"] else text
        _, skipped, marked = elements.opened[-1]
        if text and not skipped and admit(marked, text):
            run.append(_Span(*token.span(), text))
        elif run:
            yield run
            run = []
    if run:
        yield run


def _selected(page: str, skip: Sequence[str]) -> set[int]:
    if not skip:
        return set()
    from patgen_nn.hyphenate.css_selectors import selected_tags  # late: loads lxml

    return selected_tags(page, skip)


class _OpenElements:
    def __init__(self, language: str, selected: set[int]) -> None:
        self.opened, self._selected = [_Open("", False, language)], selected
        self._counts: Counter[str] = Counter()

    def follow(self, name: str, tag: re.Match[str]) -> None:
        if tag["closing"]:
            self._close(name)
            return
        own = attributes(tag) if tag["attributes"] else {}
        if name == "meta" and own.get("http-equiv", "").lower() == "content-language":
            self._set_default(own.get("content", ""))
        if self._counts["p"] and _ENDS_PARAGRAPH.fullmatch(name) and not self._counts["svg"]:
            self._close("p")
        while self.opened[-1].name in _ENDS.get(name, ()):
            self._close(self.opened[-1].name)
        if _EMPTY.fullmatch(name) or tag["attributes"].endswith("/"):
            return
        _, skipped, language = self.opened[-1]
        skipped = skipped or name in _VERBATIM or tag.start() in self._selected
        skipped = skipped or bool(_NO_HYPHENS.search(own.get("style", "")))
        self.opened.append(_Open(name, skipped, own.get("xml:lang") or own.get("lang") or language))
        self._counts[name] += 1

    def _set_default(self, language: str) -> None:
        """Browsers ignore a list of languages."""
        if "," not in language:
            head = self.opened[:3]  # no element, html and head
            self.opened[:3] = [one._replace(language=one.language or language) for one in head]

    def _close(self, name: str) -> None:
        while self._counts[name]:
            last = self.opened.pop().name
            self._counts[last] -= 1
            if last == name:
                break
