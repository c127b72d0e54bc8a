"""Following a document's marks of language, so that no text is broken by another's rules."""

import re
from collections import Counter

_UNMARKED = ("", "und", "mul")
_WORD = re.compile(r"\w+")


class LanguageMarks:
    """For one document. With no `language`, marks are ignored."""

    def __init__(self, language: str | None) -> None:
        self.language = language
        self._left: Counter[str] = Counter()

    def is_ours(self, tag: str) -> bool:
        return not self.language or _primary(tag) in (self.language, *_UNMARKED)

    def admit(self, tag: str, text: str) -> bool:
        """`is_ours`, and counts the words that are not."""
        if self.is_ours(tag):
            return True
        self._left[_primary(tag)] += len(_WORD.findall(text))
        return False

    def notes(self) -> list[str]:
        if not (left := +self._left):
            return []
        codes = ", ".join(repr(code[:20]) for code, _ in left.most_common(5))
        words = f"{left.total():,} word{'s' * (left.total() > 1)}"
        cause = f"left {words} whole in text marked as {codes}, not {self.language!r}"
        return [f"{cause}; give that --lang, or --ignore-language if the marks are wrong"]


def _primary(tag: str) -> str:
    return tag.strip().lower().replace("_", "-").partition("-")[0]
