"""Cutting HTML into tags and text. A parser would write the page anew."""

import re

from patgen_nn.hyphenate import respell

# Whatever is never closed runs to the end, as in a browser; so no text is scanned twice.
_ATTRIBUTES = r"""(?:[^>=]++|=\s*+(?:"[^"]*+"?|'[^']*+'?)?)*+"""
TOKEN = re.compile(
    r"(?P<text>[^<&]++|<(?![A-Za-z/!?])|&(?![#\w]))"
    r"|(?P<reference>&(?:#[0-9]{1,7}|#x[0-9a-f]{1,6}|shy(?!;)|\w{1,32}|#);?)"
    rf"|(?P<our_span>{respell.SPAN})|(?P<our_style>{respell.STYLE})"
    r"|<(?P<raw>script|style|textarea|title|xmp|iframe|noembed|noframes)(?=[\s/>])"
    rf"{_ATTRIBUTES}(?:(?<=/)>|.*?(?:</(?P=raw)(?=[\s/>])[^>]*+>?|\Z))"
    rf"|<(?P<closing>/?)(?P<name>[a-z][^\s/>]*+)(?P<attributes>{_ATTRIBUTES})>?"
    r"|<!--(?:-?>|.*?(?:--!?>|\Z))|<!\[CDATA\[.*?(?:\]\]>|\Z)|<\?(?:php|=).*?(?:\?>|\Z)"
    r"|<!DOCTYPE[^\[>]*+\[[^\]]*+\]?\s*+>?|<[^>]*+>?",
    re.DOTALL | re.IGNORECASE,
)
_ATTRIBUTE = re.compile(r"""([^\s=/]++)(?:\s*+=\s*+(?:"([^"]*+)"?|'([^']*+)'?|(\S*+)))?""")


def attributes(tag: re.Match[str]) -> dict[str, str]:
    found = _ATTRIBUTE.findall(tag["attributes"])
    return {name.lower(): "".join(values) for name, *values in found}
