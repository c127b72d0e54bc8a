"""Spelling changes in a browser: CSS can choose the text that a soft hyphen shows.

The soft hyphen comes from the style sheet too. Where that is lost, or the browser is too old, an
empty span remains and the word does not break there. One in the text would give as-szony.
"""

import re
from collections.abc import Collection

SPAN = r'<span class="respell(?:-[0-9a-f]+)+"></span>'
# Around the text between two tags. A flex container would make "as" and "szony" separate items.
WRAPPER = '<span class="respell">', "</span>"
_WRAPPED = re.compile(rf"{WRAPPER[0]}((?:[^<]++|<(?![A-Za-z/!?])|{SPAN})*+){WRAPPER[1]}")
_START = '<style type="text/css">/* patgen-nn: spelling changes */'
STYLE = re.escape(_START) + "[^<]*+</style>"


def span(added: str) -> str:
    """
    >>> span("z")
    '<span class="respell-7a"></span>'
    """
    return f'<span class="{_class(added)}"></span>'


def style(additions: Collection[str]) -> str:
    """The rules for breaks that add these letters before the hyphen."""
    rules = ""
    for added in sorted(additions):
        shown = "".join(x if x.isascii() and x.isalpha() else f"\\{ord(x):06x}" for x in added)
        rules += f' .{_class(added)}::after {{ content: "\\ad"; hyphenate-character: "{shown}-" }}'
    # Whatever the page says of its own spans.
    reset = ", ".join(f".{_class(added)}" for added in ("", *sorted(additions))) + " { all: unset }"
    return f'{_START} {reset} @supports (hyphenate-character: "-") {{{rules} }}</style>'


def unwrapped(page: str) -> str:
    return _WRAPPED.sub(lambda found: found[1] if "<span" in found[1] else found[0], page)


def _class(added: str) -> str:
    """In numbers, since a page without a doctype takes the classes z and Z for one."""
    return "respell" + "".join(f"-{ord(letter):x}" for letter in added)
