"""Markdown: which parts of it are prose."""

import re
from collections.abc import Callable, Collection, Iterator
from itertools import accumulate, groupby, pairwise
from typing import Any

from patgen_nn.hyphenate.prose import TEMPLATE_FIELD

FRONT_MATTER = re.compile(
    r"\A\ufeff?(?:---[ \t]*\r?\n(?![ \t]*\r?\n).*?\n(?:---|\.\.\.)|\+\+\+[ \t]*\r?\n.*?\n\+\+\+)"
    r"[ \t]*(?=\r?\n|\Z)",
    re.DOTALL,
)
# What Pandoc, GitHub and site generators add to CommonMark.
EXTENSIONS = re.compile(
    r"\[[\^!][^\[\]\s]++\]:?"  # a footnote's label, or the kind of an alert
    r"|\[\[[^\[\]\n]++\]\]"  # a wiki link
    rf"|{TEMPLATE_FIELD}"
    r"|\{:? ?[#.][^{}\n]++\}"  # attributes
    r"|\$\$[^$`]++\$\$|\$(?<![\\\w]\$)(?!\s)[^$`\n]++(?<!\s)\$(?!\d)"  # maths
    r"|:::(?<!::::):*+ ?[\w-]++"  # the class of a block
)
_IN_LINES = re.compile(
    r"\\[`\[\]]"
    r"|`(?<!``)(?P<ticks>`*+)(?:[^`\n]++|\n(?![ \t\r]*\n)|(?!`(?P=ticks)(?!`))`++)*+`(?P=ticks)"
    r"|<!--(?s:.*?)(?:-->|\Z)"
    r"|<(?P<raw>(?i:script|style|pre|code|kbd|samp|textarea|svg|math))[\s>]"
    r"(?s:.*?)(?:</(?P=raw)>|\Z)"
    r"|</?[A-Za-z][^<>]*+>"
    rf"|{EXTENSIONS.pattern}"
    r"|!\[[^\[\]]*+(?=\])"  # the text that stands in for a picture
    r"""|\]\((?:[^()"]|"[^"]{0,999}+"|\([^()]*+\)){0,9999}+\)\w*+"""  # a link's target
    r"|\]\[[^\[\]]*+\]\w*+"  # the label of one
    r"|\[(?P<label>[^\[\]]++)(?=\](?!\(|\[[^\]^]))"  # a link's text, which may be its own label
)
_IN_LINE_SIGNS = ("`", "<", "[", "{", "$", ":::")
# A text without any of these has only paragraphs, so it needs no parser.
_BLOCK_SIGNS = ("    ", "\t", "```", "~~~", "]:", "# ", "\n==", "\n--")
_SURELY_MARKDOWN = re.compile(r"^(?:```|~~~|#+ )|\]\(", re.MULTILINE)
_SENTENCE_END = re.compile(r"[.!?…][\"'”»«]?(?:\s|\Z)")
_LONGEST_SENTENCE = 400  # characters, on average
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n|\Z)")


def map_prose(source: str, change: Callable[[str], str], surely: bool = False) -> str:
    """Apply `change` to what is prose if the text is Markdown.

    Headings are left too, since links lead to names made from them. Unless the text is `surely`
    Markdown, indented sentences are a manuscript's paragraphs and no code.

    >>> map_prose("[text](target) `code`", str.upper)
    '[TEXT](target) `code`'
    """
    front = FRONT_MATTER.match(source)
    start = front.end() if front else int(source.startswith("\ufeff"))
    body, parts, end = source[start:], [source[:start]], 0
    blocks, labels = _prose_blocks(body, surely or bool(front))
    for first, last in blocks:
        for begin, stop in _between_markup(body, first, last, labels):
            parts += [body[end:begin], change(body[begin:stop])]
            end = stop
    return "".join(parts) + body[end:]


def _prose_blocks(source: str, surely: bool) -> tuple[list[tuple[int, int]], Collection[str]]:
    """The start and end of each stretch of prose lines, and the labels that links may use."""
    if not any(sign in source for sign in _BLOCK_SIGNS):
        return [(0, len(source))], ()
    from markdown_it import MarkdownIt  # late, for a quick start

    surely = surely or bool(_SURELY_MARKDOWN.search(source))
    defined: dict[str, Any] = {}
    tokens = MarkdownIt("commonmark").disable("inline").parse(source, defined)
    starts = [0, *accumulate(map(len, _LINE.findall(source)))]
    is_prose = [not source[a:b].strip() for a, b in pairwise(starts)]
    for token in tokens:
        if token.map and (
            token.type in ("paragraph_open", "html_block")
            or (token.type == "code_block" and not surely and _is_sentences(token.content))
        ):
            first, last = token.map
            is_prose[first:last] = [True] * (last - first)
    blocks, line = [], 0
    for prose, lines in groupby(is_prose):
        first, line = line, line + len(list(lines))
        blocks += [(starts[first], starts[line])] * prose
    return blocks, set(map(_label, defined.get("references", ())))


def _is_sentences(text: str) -> bool:
    sentences = len(_SENTENCE_END.findall(text))
    return not text.lstrip()[:1].islower() and sentences * _LONGEST_SENTENCE > len(text)


def _label(text: str) -> str:
    return " ".join(text.split()).casefold()


def _between_markup(
    source: str, start: int, end: int, labels: Collection[str]
) -> Iterator[tuple[int, int]]:
    at = start if any(source.find(sign, start, end) >= 0 for sign in _IN_LINE_SIGNS) else end
    while found := _IN_LINES.search(source, at, end):
        if found["label"] and _label(found["label"]) not in labels:
            at = found.start() + 1
            continue
        yield start, found.start()
        start = at = found.end()
    yield start, end


def as_html(source: str) -> str:
    """The page that CommonMark makes of it, without front matter, maths and labels."""
    from markdown_it import MarkdownIt  # late, for a quick start

    source = EXTENSIONS.sub(" ", FRONT_MATTER.sub("", source))
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    parser.add_render_rule("softbreak", lambda *_: " ")  # it splits no word, even after a hyphen
    return str(parser.render(source))
