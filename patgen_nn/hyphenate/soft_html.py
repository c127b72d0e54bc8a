"""Adding soft hyphens to HTML without touching any other character.

A parser would write the page anew, so this only cuts it into tags and text.
"""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator
from html import unescape
from itertools import accumulate, pairwise
from typing import NamedTuple

SOFT_HYPHEN = "\N{SOFT HYPHEN}"

# Whatever is never closed runs to the end, as in a browser; so no text is scanned twice.
_ATTRIBUTES = r"""(?:[^>=]++|=\s*+(?:"[^"]*+"?|'[^']*+'?)?)*+"""
_TOKEN = re.compile(
    r"(?P<text>[^<&]++|<(?![A-Za-z/!?])|&(?![#\w]))"
    r"|(?P<reference>&(?:#[0-9]{1,7}|#x[0-9a-f]{1,6}|\w{1,32}|#);?)"
    r"|<(?P<raw>script|style|textarea|title|xmp|iframe|noembed|noframes)(?=[\s/>])"
    rf"{_ATTRIBUTES}(?:(?<=/)>|.*?(?:</(?P=raw)(?=[\s/>])[^>]*+>?|\Z))"
    rf"|<(?P<closing>/?)(?P<name>[a-z][^\s/>]*+)(?P<attributes>{_ATTRIBUTES})>?"
    r"|<!--(?:-?>|.*?(?:--!?>|\Z))|<!\[CDATA\[.*?(?:\]\]>|\Z)|<\?(?:php|=).*?(?:\?>|\Z)|<[^>]*+>?",
    re.DOTALL | re.IGNORECASE,
)
_ATTRIBUTE = re.compile(r"""([^\s=/]++)(?:\s*+=\s*+(?:"([^"]*+)"?|'([^']*+)'?|(\S*+)))?""")
_NO_HYPHENS = re.compile(r"hyphens\s*:\s*none", re.IGNORECASE)
_VERBATIM = {"code", "kbd", "math", "option", "pre", "samp", "svg", "tt", "var"}
_INSIDE_WORDS = re.compile("a|abbr|b|bdi|cite|del|dfn|em|font|i|ins|mark|s|small|span|strong|u")
_EMPTY = re.compile("area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr")
_ENDED_BY_SIBLING = {"dd", "dt", "li", "option", "p", "td", "th", "tr"}


class _Span(NamedTuple):
    start: int
    end: int
    text: str  # with a character reference decoded


def soften_html(page: str, soften: Callable[[str], str], language: str | None) -> str:
    """Insert the soft hyphens that `soften` puts into the page's text.

    A word is read across inline tags and character references. If any element is marked as being
    in `language`, those marked with another are left alone.

    >>> mark = lambda text: text.replace("öz", "öz\\xad")
    >>> soften_html("<b>k</b>&ouml;zség <code>község</code>", mark, None)
    '<b>k</b>&ouml;z\\xadség <code>község</code>'
    """
    tags = (tag for tag in _TOKEN.finditer(page) if "lang" in (tag["attributes"] or "").lower())
    marked = any(_language(tag) == language for tag in tags)
    parts, end = [], 0
    for run in _runs(page, language if marked else None):
        parts += [page[end : run[0].start], _softened(page, run, soften)]
        end = run[-1].end
    return "".join(parts) + page[end:]


def _softened(page: str, run: list[_Span], soften: Callable[[str], str]) -> str:
    """The page from the run's start to its end."""
    if len(run) == 1 and page[run[0].start] != "&":
        return soften(run[0].text)
    # A word with soft hyphens of its own is left to them, as is any with an equals sign.
    text = "".join([span.text for span in run]).replace(SOFT_HYPHEN, "=")
    starts = [0, *accumulate(len(span.text) for span in run)]
    cuts = [run[0].start]
    for gap in accumulate(map(len, soften(text).split(SOFT_HYPHEN)[:-1])):
        index = bisect_right(starts, gap) - 1
        position, inside = run[index].start, gap - starts[index]
        if not inside or page[position] != "&":  # never inside a character reference
            cuts.append(position + inside)
    return SOFT_HYPHEN.join([page[start:end] for start, end in pairwise([*cuts, run[-1].end])])


def _runs(page: str, language: str | None) -> Iterator[list[_Span]]:
    """The stretches of readable text that only inline tags interrupt."""
    run: list[_Span] = []
    opened: list[tuple[str, bool, bool]] = [("", False, False)]  # name, verbatim, foreign
    counts: Counter[str] = Counter()

    def close(name: str) -> None:
        while counts[name]:
            last = opened.pop()[0]
            counts[last] -= 1
            if last == name:
                break

    for token in _TOKEN.finditer(page):
        name = (token["name"] or "").lower()
        if token["closing"]:
            close(name)
        elif name and not _EMPTY.fullmatch(name) and not token["attributes"].endswith("/"):
            if name in _ENDED_BY_SIBLING and opened[-1][0] == name:
                close(name)
            _, verbatim, foreign = opened[-1]
            style = _attributes(token).get("style", "")
            verbatim = verbatim or name in _VERBATIM or bool(_NO_HYPHENS.search(style))
            if language and (own := _language(token)):
                foreign = own != language
            opened.append((name, verbatim, foreign))
            counts[name] += 1
        if _INSIDE_WORDS.fullmatch(name):
            continue
        text = token["text"] or unescape(token["reference"] or "")
        if text and not any(opened[-1][1:]):
            run.append(_Span(*token.span(), text))
        elif run:
            yield run
            run = []
    if run:
        yield run


def _attributes(tag: re.Match[str]) -> dict[str, str]:
    found = _ATTRIBUTE.findall(tag["attributes"])
    return {name.lower(): "".join(values) for name, *values in found}


def _language(tag: re.Match[str]) -> str:
    attributes = _attributes(tag)
    tag_name = attributes.get("lang") or attributes.get("xml:lang", "")
    return tag_name.lower().replace("_", "-").partition("-")[0]
