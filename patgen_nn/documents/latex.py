"""The prose of LaTeX source.

TeX cannot be parsed without running it, so this knows the common commands whose arguments are no
prose, and takes the arguments of any other for text.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator

# What TeX does not read as commands, and comments with their line's end.
_UNREAD = re.compile(
    r"(?P<escape>\\[\\%])|(?P<comment>%[^\n]*+(?:\n[ \t]*+(?!\n))?)"
    r"|\\begin\s*\{(?P<name>[BL]?[Vv]erbatim\*?|lstlisting|minted|comment|filecontents\*?|luacode\*?)\}"
    r"(?s:.*?)(?:\\end\s*\{(?P=name)\}|\Z)"
    r"|\\(?:verb\*?|lstinline(?:\[[^\]\n]{0,200}\])?|mintinline\{\w+\})"
    r"(?P<fence>[^\w\s{\[]).*?(?:(?P=fence)|$)"
    r"|\\(?:url|href|path|nolinkurl)\s*\{[^{}]*+\}",
    re.MULTILINE,
)
_TOKEN = re.compile(
    r"(?P<text>[^\\${}]++)|[{}]"
    r"|(?P<maths>\$\$(?:[^$\\]++|\\.)*+\$\$|\$(?:[^$\\\n]++|\\.|\n(?![ \t]*\n))*+\$"
    r"|\\\[.*?(?:\\\]|\Z)|\\\(.*?(?:\\\)|\Z)|\$)"
    r"|\\(?:(?P<accent>[\"'`^~=.]|[Hbcdkruv](?![A-Za-z]))[\s{]*+"
    r"(?:\\(?P<dotless>[ij])(?![A-Za-z])[ \t]*|(?P<letter>[^\W\d_])))"
    r"|\\(?:(?P<command>[A-Za-z@]++)\*?[ \t]*+(?:\n[ \t]*+(?!\n))?|(?P<symbol>.?))",
    re.DOTALL,
)
_ACCENTS = dict(
    zip(
        "\"'`^~=.Hbcdkruv",
        "\u0308\u0301\u0300\u0302\u0303\u0304\u0307\u030b\u0331\u0327\u0323\u0328\u030a\u0306\u030c",
        strict=True,
    )
)
_LETTERS = "ss ß i ı o ø O Ø l ł L Ł ae æ AE Æ oe œ OE Œ aa å AA Å th þ TH Þ dh ð DH Ð dj đ DJ Đ"
_SIGNS: dict[str, str] = dict(re.findall(r"(\S+) (\S+)", _LETTERS))
_SIGNS |= {"dots": "… ", "ldots": "… ", "par": "\n\n", "item": "\n\n", "hyp": "-"}
_SIGNS |= dict.fromkeys("-/@", "") | {sign: sign for sign in "%&#$_"}
# A word goes on through these: \textbf{A}lma. Any other command ends it.
_INSIDE_WORDS = re.compile(
    "text(?:bf|it|sc|sl|up|rm|sf|md|normal|color)|emph|em|bf|it|sc|sl|rm|[mh]box|underline|uline"
    "|lettrine|discretionary|index|label|allowbreak|nobreak|relax|protect"
)
_HEADINGS = re.compile("part|chapter|(?:sub)*(?:section|paragraph)|title|caption|footnote")
_MATHS_OR_PICTURE = re.compile(
    r"(?:equation|eqnarray|(?:x|xx|fl)?align(?:at)?|gather|multline|(?:display)?math|dmath"
    r"|IEEEeqnarray|(?:tikz|ps|pgf)?picture|tikzcd|algorithmic|alltt)\*?"
)
# How many of a command's first arguments are no prose.
_SKIPPED_ARGUMENTS = {
    3: "(?:re)?newenvironment|definecolor|(?:New|Renew|Provide|Declare)DocumentCommand",
    2: "(?:new|renew|provide)command|DeclareRobustCommand|(?:set|addto)(?:length|counter)|rule"
    "|multicolumn|multirow|fontsize|discretionary|resizebox|addcontentsline|markboth|newtheorem"
    "|mintinline|inputminted|import|subimport|SI|qty|[cC]refrange",
    1: "label|(?:eq|page|auto|name|v|c|C|[aA]|[aA]page)?ref|[A-Za-z]*[cC]ite[a-z]*|bibitem|index"
    "|glossary|[gG]ls(?:pl)?|include(?:graphics|pdf|only)|usepackage|documentclass|[hv]space"
    "|[hv]?phantom|(?:text|page)?color|colorbox|(?:this)?pagestyle|pagenumbering|hyphenation"
    "|bibliography(?:style)?|addbibresource|(?:select|foreign)language|texttt|lstinline"
    "|ensuremath|parbox|raisebox|scalebox|rotatebox|hyper(?:link|target|setup)|[a-z]+set(?:up)?"
    "|(?:new|step|refstep)counter|newlength|set(?:main|sans|mono)font|fontfamily|fontspec|cline"
    "|(?:new)?geometry|lstinputlisting|verbatiminput|directlua|enlargethispage|si|unit|num",
}
_ENVIRONMENT_ARGUMENTS = {
    2: r"tabular[*xy]|wrap(?:figure|table)|list|adjustwidth",
    1: r"(?:super)?tabular|longtable|tblr|minipage|multicols\*?|thebibliography"
    r"|otherlanguage\*?|subfigure|spacing",
}
_OPTIONS = re.compile(r"(?:\[[^\[\]]{0,999}\])*+")
_ARGUMENT_START = re.compile(r"\s*+(?:\[[^\[\]]{0,999}\]\s*+)*+(?:(\{)|\\[A-Za-z@]++)?")
_NAME = re.compile(r"\{([^{}]*+)\}|([\w./-]*+)")
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
_DIMENSION = re.compile(
    r"(?:(?:=|to|plus|minus)?\s*[-+]?[\d.,]++\s*(?:pt|mm|cm|in|em|ex|bp|sp|fil+)\b ?)*+"
)
_PARAMETERS = re.compile(r"[^{]{0,99}")
_BEGIN, _END = (re.compile(rf"\\{edge}\s*\{{document\}}") for edge in ("begin", "end"))
# babel's marks for a break inside a word: lo`ccsan, Auf"|lage.
_SHORTHAND = re.compile(r"""[`"](?<=\w.)(?:(?<=`)|[-|"])(?=\w)""")
_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", ",,": "„", "~": "\xa0", "&": " "}
_LINE_END = re.compile(r"\n(?<!\n\n)(?!\n)")


def latex_text(source: str, included: Callable[[str], str] = lambda name: "") -> str:
    r"""A paragraph a line. `included` gives the text for the name in an ``\input``.

    >>> latex_text(r"\emph{K\H{o}}m\H uves\label{mason} $x$ k\'{\i}n % remark").split()
    ['Kőműves', 'kín']
    """
    source = _UNREAD.sub(lambda found: found["escape"] or " " * (not found["comment"]), source)
    body = _END.split(_BEGIN.split(source, 1)[-1], 1)[0]
    text = "".join(_pieces(re.sub(r"\n[ \t]++(?=\n)", "\n", body), included))
    return _LINE_END.sub(" ", text)


def _pieces(source: str, included: Callable[[str], str]) -> Iterator[str]:
    at, after_command = 0, ""
    closers: list[str] = []  # what the end of each open group stands for
    while token := _TOKEN.match(source, at):
        at, opens = token.end(), ""
        name = token["command"] or token["symbol"]
        if token["text"]:
            yield _typeset(token["text"])
        elif token["accent"]:
            closers += [""] * token[0].count("{")
            letter = token["letter"] or token["dotless"]
            yield unicodedata.normalize("NFC", letter + _ACCENTS[token["accent"]])
        elif token[0] == "{":
            closers.append(after_command)
            yield after_command
        elif token[0] == "}":
            yield (opens := closers.pop() if closers else "")
        elif not name:
            yield " "
        elif name in _SIGNS:
            yield _SIGNS[name]
        elif name in ("begin", "end", "input", "include", "subfile"):
            argument = _NAME.match(source, at)
            assert argument  # it may be empty
            at, given = argument.end(), (argument[1] or argument[2] or "").strip()
            if name == "begin":
                at = _environment_text(source, at, given)
            yield "\n\n" if name in ("begin", "end") else f"\n\n{included(given)}\n\n"
        else:
            at = _command_text(source, at, name)
            if not _INSIDE_WORDS.fullmatch(name):
                opens = "\n\n" if _HEADINGS.fullmatch(name) else " "
            if not source.startswith("{", at):
                yield opens
        after_command = opens


def _typeset(text: str) -> str:
    text = _SHORTHAND.sub("", text)
    for typed, sign in _LIGATURES.items():
        text = text.replace(typed, sign)
    return text


def _environment_text(source: str, at: int, name: str) -> int:
    """Where prose goes on after the name of an environment."""
    if _MATHS_OR_PICTURE.fullmatch(name):
        end = re.compile(rf"\\end\s*\{{{re.escape(name)}\}}").search(source, at)
        return end.end() if end else len(source)
    return _past(_OPTIONS, source, _past_arguments(source, at, name, _ENVIRONMENT_ARGUMENTS))


def _command_text(source: str, at: int, name: str) -> int:
    """Where prose goes on after the name of a command."""
    if name in ("def", "gdef", "edef", "xdef"):
        return _past_argument(source, _past(_PARAMETERS, source, at))
    end = _past_arguments(source, at, name, _SKIPPED_ARGUMENTS)
    if end > at or (len(name) == 1 and name != "\\"):
        return end
    return _past(_DIMENSION, source, _past(_OPTIONS, source, at))


def _past_arguments(source: str, at: int, name: str, counts: dict[int, str]) -> int:
    for _ in range(next((n for n, names in counts.items() if re.fullmatch(names, name)), 0)):
        at = _past_argument(source, at)
    return at


def _past_argument(source: str, at: int) -> int:
    start = _ARGUMENT_START.match(source, at)
    assert start  # it may be empty
    if not start[1]:
        return start.end()
    depth = 1
    for brace in _BRACE.finditer(source, start.end()):
        depth += {"{": 1, "}": -1}.get(brace[0], 0)
        if not depth:
            return brace.end()
    return len(source)


def _past(pattern: re.Pattern[str], source: str, at: int) -> int:
    return found.end() if (found := pattern.match(source, at)) else at
