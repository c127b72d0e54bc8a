"""Rewriting Liang's patterns so that libhyphen and Pyphen both break as the patterns mean.

After each letter libhyphen applies one line: that of the longest pattern prefix (*state*) that ends
there. With ``a1b`` and ``xabc1``, the state ``xab`` would hide ``a1b``. The *closure* therefore
adds ``xa1b``: each state repeats the digits of the shorter patterns that end with it.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, product

from patgen_nn.core.breaks import SpellingChange
from patgen_nn.core.errors import InputError
from patgen_nn.patterns.pattern_set import TRIGGER, PatternSet, merge, parse_pattern

MAX_STATES = 2_000_000  # ten times those of the largest dictionaries in use

# A pattern's digits are packed into one integer, the last gap lowest. Digit d is d one-bits in
# its gap's lane, so that `|` takes the maximum of all gaps at once.
_LANE = 9
_PLAIN_BREAK = 9
_MAX_DELAY = 4  # triggers that end on consecutive letters, as l7l does in "llll"


def closed(patterns: PatternSet, letters: str) -> Iterator[tuple[str, list[tuple[int, int]]]]:
    """The states that need a line, sorted, each with its (gap, digit) pairs from left to right.

    `letters` are all that a word may hold. A digit that an earlier state has applied is left out.

    >>> list(closed(PatternSet.of(["a1b", "xabc1", "xa1bd"]), ""))
    [('ab', [(1, 1)]), ('xab', [(2, 1)]), ('xabc', [(4, 1)])]
    """
    table = {text: _inside_dots(text, digits) for text, digits in patterns.digits.items()}
    for one, other in combinations(patterns.changes, 2):
        if are_rivals(one, other):
            names = f"{one.left}-{one.right} and {other.left}-{other.right}"
            raise InputError(f"the spelling changes {names} overlap; add a letter to one of them")
    if patterns.changes:
        for text in _margin_guards(patterns, letters):
            merge(table, *parse_pattern(text))
        _delay_odd_digits(table, patterns.changes, letters)

    ending, inside, useful = _scan(table)
    for state in sorted(_prefixes(list(useful))):
        if digits := _unpacked(state, ending[state] & ~(inside[state[:-1]] << _LANE)):
            yield state, digits


def reduced(patterns: PatternSet) -> PatternSet:
    """Undo the closure of plain patterns: drop each digit that a shorter pattern gives anyway.

    >>> list(reduced(PatternSet.of(["a1b", "xa1b", "xa1bc2"])))
    ['a1b', 'xabc2']
    """
    digits = {}
    for letters, own in _scan(patterns.digits)[2].items():
        values = bytearray(len(letters) + 1)
        for gap, digit in _unpacked(letters, own):
            values[gap] = digit
        digits[letters] = bytes(values)
    return replace(patterns, digits=digits)


def hidden_digits(table: dict[str, bytes]) -> Iterator[tuple[str, dict[int, int]]]:
    """The states at which libhyphen, given these lines as they are, loses digits; those by gap.

    >>> list(hidden_digits(PatternSet.of(["a1b", "xabc1"]).digits))
    [('xab', {2: 1})]
    """
    ending, inside, _ = _scan(table)
    for state, packed in ending.items():
        lost = _unpacked(state, packed & ~(inside[state[:-1]] << _LANE))
        own = table.get(state, bytes(len(state) + 1))
        lost = [(g, n) for g, n in lost if n > own[g] and "." not in state[max(g - 1, 0) : g + 1]]
        if lost:
            yield state, dict(lost)


def _scan(table: dict[str, bytes]) -> tuple[dict[str, int], dict[str, int], dict[str, int]]:
    """Three tables of packed digits, filled from the shortest state to the longest."""
    ending = {"": 0}  # of each state: the patterns that end with it
    inside = {"": 0}  # and those that lie anywhere in it
    useful = {}  # of each pattern: what it adds to those inside it, if anything
    for state in sorted(_prefixes(list(table)), key=len):
        suffix = state[1:]
        while suffix not in ending:
            suffix = suffix[1:]
        packed, earlier = ending[suffix], inside[state[:-1]] << _LANE
        if state in table:
            own = 0
            for digit in table[state]:
                own = own << _LANE | (1 << digit) - 1
            if new := own & ~(packed | earlier):
                useful[state] = new
                packed |= own
        ending[state], inside[state] = packed, packed | earlier
    return ending, inside, useful


def _unpacked(state: str, packed: int) -> list[tuple[int, int]]:
    digits = []
    while packed:
        back, digit = divmod(packed.bit_length() - 1, _LANE)
        digits.append((len(state) - back, digit + 1))
        packed &= (1 << back * _LANE) - 1
    return digits


def _inside_dots(text: str, digits: bytes) -> bytes:
    """Digits beside a dot mean nothing, and libhyphen 2.8.8 writes one out of bounds."""
    if text.startswith("."):
        digits = b"\0\0" + digits[2:]
    return digits[:-2] + b"\0\0" if text.endswith(".") else digits


def _prefixes(texts: list[str]) -> dict[str, None]:
    found: dict[str, None] = {}
    for text in texts:
        while text and text not in found:
            found[text] = None
            text = text[:-1]
        if len(found) > MAX_STATES:
            raise InputError(f"the patterns have more than the limit of {MAX_STATES:,} prefixes")
    return found


def are_rivals(one: SpellingChange, other: SpellingChange) -> bool:
    """Whether a gap, or a line, would need the replacements of both: ``d-dz`` and ``d-dzs``."""
    if one.right[0] != other.right[0] and one.right[-1] != other.right[-1]:
        return False
    same_left = one.left.endswith(other.left) or other.left.endswith(one.left)
    if same_left and (one.right.startswith(other.right) or other.right.startswith(one.right)):
        return one.at(0) != other.at(0)
    short, long = sorted((one.left + one.right, other.left + other.right), key=len)
    return long.endswith(short)


def _margin_guards(patterns: PatternSet, letters: str) -> Iterator[str]:
    """Cancel triggers in the margins: libhyphen would let asz-szony pass a left margin of 3."""

    def fillers(have: int, margin: int, gained: int) -> Iterator[str]:
        for length in range(max(margin - gained - have, 0), min(margin - have, 2)):
            yield from map("".join, product(letters, repeat=length))

    for change in patterns.changes:
        left, right, spot = change.left, change.right, change.at(0)
        for filler in fillers(len(left), patterns.left_min, len(spot.pre) - spot.cut_before):
            yield f".{filler}{left}8{right[0]}"
        for filler in fillers(len(right), patterns.right_min, len(spot.post) - spot.cut_after):
            yield f"{left[-1]}8{right}{filler}."


def _delay_odd_digits(
    table: dict[str, bytes], changes: tuple[SpellingChange, ...], letters: str
) -> None:
    """Apply one letter later each odd digit that an engine would take for a trigger's own.

    ``1assza`` ends where ``s7sza`` does, so it becomes ``1asszab``, ``1asszac`` and so on.
    """
    by_trigger = {change.left + change.right: change for change in changes}
    triggers = tuple(by_trigger)
    tails: dict[str, list[SpellingChange]] = {}
    for trigger, change in by_trigger.items():
        for start in range(1, len(trigger)):
            tails.setdefault(trigger[start:], []).append(change)

    def clashes(text: str) -> set[int]:
        digits = table[text]
        odd = [gap for gap, digit in enumerate(digits) if digit % 2 and digit != TRIGGER]
        if text.endswith(triggers):
            change = next(c for trigger, c in by_trigger.items() if text.endswith(trigger))
            own = len(text) - len(change.right)
            return set() if digits[own] > TRIGGER else set(odd) - {own}
        # A pattern shorter than the trigger may share its line: Pyphen applies the shorter one
        # last, and libhyphen ties a replacement to gaps in its span, or to an earlier trigger's.
        found = set()
        for change in tails.get(text, ()):
            own, spot = len(text) - len(change.right), change.at(0)
            span = range(own - max(spot.cut_before, 1), own + spot.cut_after + 1)
            found |= {g for g in odd if g != own and (g in span or digits[g] == _PLAIN_BREAK)}
        return found

    endings = {trigger[-2:] for trigger in triggers}
    waiting = [text for text in table if text[-2:] in endings or text in tails]
    for _ in range(_MAX_DELAY):
        delayed: dict[str, bytes] = {}
        for text in waiting:
            if gaps := clashes(text):
                digits = table[text]
                table[text] = bytes(d * (gap not in gaps) for gap, d in enumerate(digits))
                later = bytes(d * (gap in gaps) for gap, d in enumerate(digits)) + b"\0"
                delayed |= {text + letter: later for letter in letters + "."}
        for text, later in delayed.items():
            merge(table, text, later)
        waiting = [text for text in delayed if text[-2:] in endings or text in tails]
