"""Two lines that respell at one gap, where libhyphen makes a replacement out of both.

It keeps the text of the higher digit. But it replaces from the earliest letter that a line has
won with, and as many letters as the last line to start there names. So after ``vis3sza/sz=sz,3,3``,
``vis7szaad/sz=sz,4,3`` replaces letters 3 to 5, where Pyphen replaces 4 to 6.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from patgen_nn.lint.findings import Fault, Finding
from patgen_nn.patterns.dic_line import Pattern, Replacement


class _Claim(NamedTuple):
    number: int
    line: Pattern
    before: str  # the line's letters on each side of the gap
    after: str
    digit: int
    change: Replacement  # its start counts from the gap


def mixed_spans(lines: Iterable[tuple[int, Pattern]]) -> Iterator[Finding]:
    claims = [
        _Claim(number, line, line.letters[:gap], line.letters[gap:], line.digits[gap], change)
        for number, line in lines
        if line.replacement
        for gap in filter(line.replaces_at, line.odd_gaps)
        for change in [line.replacement._replace(start=line.replacement.start - gap)]
    ]
    # Of the lines that end alike, one stands for all with its digit and span.
    whole: dict[tuple[str, str], _Claim] = {}
    longer: dict[tuple[str, str], dict[tuple[int, ...], _Claim]] = {}
    for one in claims:
        whole[one.before, one.after] = one
        for cut in range(1, len(one.before) + 1):
            kinds = longer.setdefault((one.before[cut:], one.after), {})
            kinds.setdefault((one.digit, *one.change[1:]), one)

    def earlier(late: _Claim) -> Iterator[_Claim]:
        """The lines that can match at the same gap, and end before this one."""
        for after in (late.after[:stop] for stop in range(len(late.after))):
            keys = ((late.before[cut:], after) for cut in range(len(late.before) + 1))
            yield from (whole[key] for key in keys if key in whole)
            yield from longer.get((late.before, after), {}).values()

    for late in claims:
        for early in earlier(late):
            before = max(early.before, late.before, key=len)
            if _is_mixed(early, late, before + late.after, len(before)):
                shown, letters = f"{late.line} and {early.line}", before + late.after
                yield Finding(Fault.SPAN, late.number, shown, None, letters, [len(before)])
                break


def _is_mixed(early: _Claim, late: _Claim, letters: str, gap: int) -> bool:
    first, second = (one.change._replace(start=one.change.start + gap) for one in (early, late))
    if late.digit > early.digit and first.start < second.start:
        return first._replace(text=second.text).at(letters, gap) != second.at(letters, gap)
    return (
        late.digit < early.digit and first.start == second.start and first.length != second.length
    )
