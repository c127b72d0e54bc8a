"""Markdown: which parts of it are prose."""

import re

FRONT_MATTER = re.compile(
    r"\A\ufeff?(?:---[ \t]*\r?\n(?![ \t]*\r?\n).*?\n(?:---|\.\.\.)|\+\+\+[ \t]*\r?\n.*?\n\+\+\+)"
    r"[ \t]*(?=\r?\n|\Z)",
    re.DOTALL,
)
# What Pandoc, GitHub and site generators add to CommonMark.
EXTENSIONS = re.compile(
    r"\[[\^!][^\[\]\s]++\]:?"  # a footnote's label, or the kind of an alert
    r"|\[\[[^\[\]\n]++\]\]"  # a wiki link
    r"|\{[{%][^{}]*+\}\}?"  # a template's field
    r"|\{:? ?[#.][^{}\n]++\}"  # attributes
    r"|\$\$[^$`]++\$\$|\$(?<![\\\w]\$)(?!\s)[^$`\n]++(?<!\s)\$(?!\d)"  # maths
    r"|:::+ ?[\w-]++"  # the class of a block
)


def as_html(source: str) -> str:
    """The page that CommonMark makes of it, without front matter, maths and labels."""
    from markdown_it import MarkdownIt  # late, for a quick start

    source = EXTENSIONS.sub(" ", FRONT_MATTER.sub("", source))
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    parser.add_render_rule("softbreak", lambda *_: " ")  # it splits no word, even after a hyphen
    return str(parser.render(source))
