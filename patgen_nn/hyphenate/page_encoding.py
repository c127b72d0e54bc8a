"""The encoding that an HTML page declares, and the soft hyphen that is safe in it."""

import codecs
import re
from contextlib import suppress
from typing import NamedTuple

from patgen_nn.core.errors import InputError
from patgen_nn.core.files import NAME_IT, decode
from patgen_nn.hyphenate.prose import SOFT_HYPHEN

HEAD_BYTES = 2048
_BOMS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_CHARSET = re.compile(
    rb"""<!--.*?-->|<(?:meta|\?xml)[^>]*?(?:charset|encoding)\s*=\s*["']?([\w-]+)""", re.I | re.S
)
_WHOLE_PAGE = re.compile(rb"<(?:!doctype|html|head|body)\b", re.IGNORECASE)
_XML = re.compile(r"<\?xml|\sxmlns\s*=")


class Page(NamedTuple):
    text: str
    encoding: str
    hyphen: str  # the character, or a reference where a browser might misread that

    @classmethod
    def of(cls, data: bytes, encoding: str | None = None) -> "Page":
        """`encoding` outranks the page's own word, as a server's header does."""
        declared = declared_encoding(data)
        used = encoding or declared or "utf-8"
        if not encoding and used != "utf-8" and not data.isascii():
            with suppress(UnicodeError):
                data.decode()
                raise InputError(f"declares {used}, but reads as UTF-8; {NAME_IT}")
        text = decode(data, used, None)
        if declared:
            safe = _name(used) == _name(declared) and bool(SOFT_HYPHEN.encode(used, "ignore"))
        else:  # an ASCII page has looked right in any encoding, so its server may name any
            safe = bool(encoding) or not (data.isascii() and _WHOLE_PAGE.search(data))
        reference = "&#173;" if _XML.search(text, 0, HEAD_BYTES) else "&shy;"
        return cls(text, used, SOFT_HYPHEN if safe else reference)

    def encoded(self, text: str) -> bytes:
        return text.encode(self.encoding, "xmlcharrefreplace")


def declared_encoding(data: bytes) -> str | None:
    """By a byte order mark, a ``meta`` element or the XML declaration."""
    for mark, encoding in _BOMS.items():
        if data.startswith(mark):
            return encoding
    label = next(filter(None, _CHARSET.findall(data, 0, HEAD_BYTES)), None)
    name = label and _name(label.decode())
    # A declaration that could be read as ASCII is not in UTF-16, and browsers take it for UTF-8.
    return "utf-8" if name and name.startswith("utf-16") else name


def _name(label: str) -> str:
    try:
        return codecs.lookup(label).name
    except LookupError:
        return label  # decoding reports it
