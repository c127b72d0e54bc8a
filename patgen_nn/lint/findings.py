"""What `lint` can find in a pattern file."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple


class Fault(Enum):
    """Its name in reports, whether it can make an engine break a word wrongly, and why."""

    HEADER = "header", True, "line 1 is not exactly an encoding's name, so engines misread letters"
    ENCODING = "encoding", True, "the bytes are not in the encoding that line 1 declares"
    LINE_ENDS = "line-ends", True, "libhyphen does not end a line at a bare carriage return"
    EMPTY = "empty", True, "there is no pattern; Pyphen refuses such a file"
    LONG_LINE = "long-line", True, "libhyphen 2.8.8 reads what follows byte 99 as a new pattern"
    SPACES = "spaces", True, "libhyphen stops at the first space, and Pyphen takes it for a letter"
    DIGITS = "digits", True, "of two digits in a row libhyphen takes the last, and Pyphen shifts"
    ESCAPE = "escape", True, "Pyphen reads ^^e9 as a letter, and libhyphen does not"
    SPELLING = "spelling", True, "engines match lower-case, composed words, so it never applies"
    REPLACEMENT = "replacement", True, "a replacement must be /text=text,start,count around a break"
    SHARED = "shared-replacement", True, "Pyphen makes a line's replacement at each odd digit"
    TIE = "replacement-tie", True, "of equal digits libhyphen takes the first, and Pyphen the last"
    SPAN = "replacement-span", True, "libhyphen replaces the letters that a losing line names"
    DUPLICATE = "duplicate", True, "a later line replaces one of the same letters and its digits"
    CLOSURE = "closure", True, "libhyphen applies only the longest match, which lacks a digit"
    TWO_LEVELS = "two-levels", True, "Pyphen ignores NEXTLEVEL and reads both levels as one"
    TEX_DUPLICATE = "tex-duplicate", True, "pdfTeX and XeTeX stop with 'Duplicate pattern'"
    REPEAT = "repeat", False, "a later line has the same letters and loses none of these digits"
    LONG_COMMENT = "long-comment", False, "libhyphen 2.8.8 reads its end, which no word matches"
    HASH_COMMENT = "hash-comment", False, "libhyphen reads # as a pattern that no word matches"
    DEAD = "dead", False, "no word can match this line"
    OUTER_DIGIT = "outer-digit", False, "a digit outside the dots stands in no gap"
    IGNORED = "ignored-setting", False, "libhyphen ignores this setting where it stands"

    def __init__(self, label: str, harmful: bool, reason: str) -> None:
        self.label, self.harmful, self.reason = label, harmful, reason


class Finding(NamedTuple):
    kind: Fault
    line: int
    text: str
    repair: Sequence[str] | None = None  # lines to stand in its place; for closure, one to set
    letters: str = ""  # a word must hold these to show the harm
    gaps: Sequence[int] = ()  # of those letters, where it would show; any if none
    guessed: bool = False  # the repair serves to show the harm, and is never written

    @property
    def repairable(self) -> bool:
        return self.repair is not None and not self.guessed
