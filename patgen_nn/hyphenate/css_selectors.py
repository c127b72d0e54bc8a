"""Which of a page's tags CSS selectors match."""

import re
from collections.abc import Sequence

from cssselect import HTMLTranslator, SelectorError
from lxml import etree

from patgen_nn.core.errors import InputError
from patgen_nn.hyphenate.html_tokens import TOKEN

_PLACE = "data-patgen-nn-place"
_PREFIX = re.compile(r"(\[\s*\w+)\|(?!=)")  # [epub|type]; to an HTML parser the name is epub:type


def selected_tags(page: str, selectors: Sequence[str]) -> set[int]:
    """Where each matching element's tag starts, and those of the elements inside it."""
    # lxml keeps no offsets, so it gets a copy in which each tag tells its own.
    numbered = TOKEN.sub(_numbered, page).encode(errors="replace")
    parser = etree.HTMLParser(encoding="utf-8", no_network=True, huge_tree=True)
    root = etree.fromstring(numbered + b"<br>", parser)
    places: set[int] = set()
    seen: set[etree._Element] = set()
    for selector in selectors:
        try:
            path = HTMLTranslator().css_to_xpath(_PREFIX.sub(r"\1\\:", selector))
            found = root.xpath(path) if root is not None else []
        except (SelectorError, etree.XPathError) as error:
            raise InputError(
                f"{selector!r} is not a CSS selector that works here: {error}"
            ) from error
        for element in found:
            if element not in seen:
                seen.update(element.iter("*"))
    places.update(int(place) for one in seen if (place := one.get(_PLACE, "")).isdecimal())
    return places


def _numbered(token: re.Match[str]) -> str:
    if not token["name"] or token["closing"]:
        return token[0]
    cut = token.end("name") - token.start()
    return f'{token[0][:cut]} {_PLACE}="{token.start()}"{token[0][cut:]}'
