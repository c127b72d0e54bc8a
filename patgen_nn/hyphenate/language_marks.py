"""Following a document's marks of language, so that no text is broken by another's rules."""

import re
from collections import Counter

_UNMARKED = ("", "und", "mul")
_WORD = re.compile(r"\w+")
_SAMPLE = 30_000  # characters
_CLEAR_LEAD = 1.5  # in the sum of the words' Zipf frequencies


class LanguageMarks:
    """For one document. With no `language`, marks are ignored."""

    def __init__(self, language: str | None) -> None:
        self.language = language
        self._left: Counter[str] = Counter()
        self._notes: list[str] = []

    def is_ours(self, tag: str) -> bool:
        return not self.language or _primary(tag) in (self.language, *_UNMARKED)

    def admit(self, tag: str, text: str) -> bool:
        """`is_ours`, and counts the words that are not."""
        if self.is_ours(tag):
            return True
        self._left[_primary(tag)] += len(_WORD.findall(text))
        return False

    def overrule(self, tag: str, text: str) -> bool:
        """For a mark that may be a program's default: whether the words show it to be wrong."""
        if not self.language or self.is_ours(tag):
            return False
        from wordfreq import available_languages, zipf_frequency  # late: it loads slowly

        codes = self.language, _primary(tag)
        if not set(codes) <= set(available_languages()):
            return False
        words = _WORD.findall(text, 0, _SAMPLE)
        ours, theirs = (sum(zipf_frequency(word, code) for word in words) for code in codes)
        if wrong := ours > _CLEAR_LEAD * theirs:
            self._notes.append(
                f"is marked as {codes[1]!r}, but was taken for {codes[0]!r} by its words"
            )
        return wrong

    def notes(self) -> list[str]:
        if not (left := +self._left):
            return self._notes
        codes = ", ".join(repr(code[:20]) for code, _ in left.most_common(5))
        words = f"{left.total():,} word{'s' * (left.total() > 1)}"
        cause = f"left {words} whole in text marked as {codes}, not {self.language!r}"
        advice = "give that --lang, or --ignore-language if the marks are wrong"
        return [*self._notes, f"{cause}; {advice}"]


def _primary(tag: str) -> str:
    return tag.strip().lower().replace("_", "-").partition("-")[0]
