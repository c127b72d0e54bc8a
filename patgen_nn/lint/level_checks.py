"""Faults of a ``.dic`` file that only several lines show together."""

from collections.abc import Iterator
from itertools import combinations

from patgen_nn.language.folders import SIGNATURE
from patgen_nn.lint.findings import Fault, Finding
from patgen_nn.lint.mixed_spans import mixed_spans
from patgen_nn.patterns.closure import hidden_digits
from patgen_nn.patterns.dic_file import MAX_LINE_BYTES
from patgen_nn.patterns.dic_line import Pattern, parsed
from patgen_nn.patterns.dic_text import DicText
from patgen_nn.patterns.dictionary import SEPARATORS


class Levels:
    """The line that libhyphen keeps for each string of letters, with its number, by level."""

    def __init__(self, text: DicText) -> None:
        self._end = len(text.lines)
        self._is_ours = SIGNATURE in next((line for line in text.lines if line[:1] == "%"), "")
        self._split = next(
            (n for n, x in enumerate(text.lines, 1) if x.lstrip().startswith("NEXTLEVEL")), 0
        )
        self.kept: list[dict[str, tuple[int, Pattern]]] = [{} for _ in range(1 + bool(self._split))]
        self._repeats: list[Finding] = []
        for number, level, line in text.patterns():
            pattern = parsed(line[:MAX_LINE_BYTES].rstrip())
            kept = self.kept[min(level, len(self.kept) - 1)]
            if pattern.letters in kept:
                self._repeats.append(_repeat(*kept[pattern.letters], number, pattern))
            if pattern.letters:
                kept[pattern.letters] = number, pattern
        first = self.kept[0] if self._split else {}
        self._separators = [
            sign
            for sign in SEPARATORS
            if not self._split or (sign in first and first[sign][1].odd_gaps == [0, 1])
        ]
        self._finds_compounds = any(letters.strip(".").isalpha() for letters in first)

    def findings(self) -> Iterator[Finding]:
        yield from self._repeats
        if not any(any(one.digits) for level in self.kept for _, one in level.values()):
            yield Finding(Fault.EMPTY, self._end, "")
        # Lines at the first level often hide shorter ones on purpose, and only libhyphen reads it.
        yield from self._unclosed()
        yield from self._ties()
        yield from mixed_spans(self.kept[-1].values())
        if self._finds_compounds and not self._is_ours:  # ours come with a file for Pyphen
            yield Finding(Fault.TWO_LEVELS, self._split, "NEXTLEVEL")

    def shares_safely(self, line: Pattern) -> bool:
        """Pyphen respells at each odd digit of a line, unless a later plain line gives it too."""
        kept, letters = self.kept[-1], line.letters
        parts = ((at, letters[at:end]) for at, end in combinations(range(1, len(letters) + 1), 2))
        later = [kept[text][1].within(letters, at) for at, text in parts if text in kept]
        others = [gap for gap in line.odd_gaps if not line.replaces_at(gap)]
        return len(line.odd_gaps) == len(others) + 1 and all(
            any(one.digits[gap] >= line.digits[gap] and not one.replacement for one in later)
            for gap in others
        )

    def _unclosed(self) -> Iterator[Finding]:
        kept = self.kept[-1]
        cause: dict[str, str] = {}  # of each state: the line that makes it one
        for letters in reversed(kept):
            cause.update((letters[:stop], letters) for stop in range(1, len(letters)))
        cause.update((letters, letters) for letters in kept)
        for state, missing in hidden_digits({text: one.digits for text, (_, one) in kept.items()}):
            if any(sign in state for sign in self._separators):
                continue  # libhyphen cuts the word there first
            number, hider = kept[cause[state]]
            whole = hider if state in kept else Pattern(state, bytes(len(state) + 1))
            suffixes = [kept[state[at:]][1] for at in range(len(state)) if state[at:] in kept]
            for gap, digit in missing.items():
                whole = whole.with_digit(gap, digit)
            gap = min(missing)
            hidden = next(
                one
                for one in suffixes
                if one.within(state, len(state) - len(one.letters)).digits[gap] == missing[gap]
            )
            # A whole-word line may be an exception that hides the others on purpose, and a file
            # with compounds was tuned in libhyphen: closed, the German one gives saa-r-land.
            maybe_meant = self._finds_compounds or hider.letters[0] == "." == hider.letters[-1]
            sure = not maybe_meant and not any(one.replacement for one in suffixes)
            shown = f"{hider} hides {hidden}"
            yield Finding(Fault.CLOSURE, number, shown, [str(whole)], state, [*missing], not sure)

    def _ties(self) -> Iterator[Finding]:
        """Lines such as ``as1sz`` and ``s1sz/sz=,1,1``, which tie at a gap but spell it apart."""
        kept = self.kept[-1]
        changing = [one for _, one in kept.values() if one.replacement]
        used = {one.digits[gap] for one in changing for gap in one.odd_gaps if one.replaces_at(gap)}
        for letters, (number, pattern) in kept.items() if used else ():
            shared = pattern.replacement and len(pattern.odd_gaps) > 1
            if shared and not self.shares_safely(pattern):
                continue  # reported as a shared replacement
            for gap in (gap for gap in pattern.odd_gaps if pattern.digits[gap] in used):
                parts = [(0, letters[:cut]) for cut in range(1, len(letters))]
                parts += [(cut, letters[cut:]) for cut in range(1, len(letters))]
                for at, rival in ((at, kept[text][1]) for at, text in parts if text in kept):
                    other = rival.within(letters, at)
                    tied = other.digits[gap] == pattern.digits[gap]
                    if tied and other.break_at(gap) != pattern.break_at(gap):
                        shown = f"{pattern} and {rival}"
                        yield Finding(Fault.TIE, number, shown, None, letters, [gap])
                        break


def _repeat(first: int, old: Pattern, second: int, new: Pattern) -> Finding:
    digits = bytes(map(max, old.digits, new.digits))
    merged = Pattern(new.letters, digits, new.replacement or old.replacement)
    if merged == new and old.replacement in (None, new.replacement):
        return Finding(Fault.REPEAT, first, f"{old}, and {new} on line {second}", [])
    lost = [gap for gap, digit in enumerate(digits) if digit > new.digits[gap]]
    shown = f"{new} replaces {old} on line {first}"
    guess = merged if lost else old
    return Finding(Fault.DUPLICATE, second, shown, [str(guess)], new.letters, lost, guessed=True)
