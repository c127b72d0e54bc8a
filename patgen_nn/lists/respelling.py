"""Finds the spelling changes in one entry of a list."""

import re
from difflib import SequenceMatcher
from functools import cache
from itertools import takewhile
from operator import eq

from patgen_nn.core.breaks import Break, pieces
from patgen_nn.core.errors import InputError
from patgen_nn.core.marks import CHANGE, MARKS, mark, parse, unmark
from patgen_nn.language.settings import Language

_BRACES = re.compile(r"\{(?:([^{}/]*)/)?([^{}/]*)\}")
_SIGN = re.compile(f"[{re.escape(MARKS)}]")
_WIDEST_EDIT = 4  # letters lost and gained at one break


def without_braces(entry: str, language: Language | None) -> tuple[str, str]:
    """The unbroken word, and the marked word spelt as broken.

    >>> without_braces("zu{ck/k-k}er", None), without_braces("a{sz-sz}ony", None)
    (('zucker', 'zuk-ker'), ('asszony', 'asz-szony'))
    """
    word, end = "", 0
    for braces in _BRACES.finditer(entry):
        word += unmark(entry[end : braces.start()])
        end = braces.end()
        rest = unmark(_BRACES.sub(r"\2", entry[end:]))
        word += unmark(braces[1] or "") or _unbroken(word, braces[2], rest, language)
    return word + unmark(entry[end:]), _BRACES.sub(r"\2", entry)


def _unbroken(before: str, broken: str, after: str, language: Language | None) -> str:
    left, *rest = _SIGN.split(broken)
    right = "".join(rest)
    for change in language.spelling_changes if language else ():
        spot = change.at(0)
        if left.endswith(spot.pre) and right.startswith(spot.post):
            head = left.removesuffix(spot.pre) + change.left[len(change.left) - spot.cut_before :]
            tail = change.right[: spot.cut_after] + right.removeprefix(spot.post)
            if change.fits(before + head + tail + after, len(before + head)):
                return head + tail
    if len(left) < 2 or not right or left not in (right, 2 * right):
        raise InputError(f"{{{broken}}} is no known change; write it as {{ck/k-k}}")
    return left[0] + right


def align(word: str, broken: str) -> tuple[str, list[Break]] | None:
    """The marked word and its respelling breaks, or None if no such breaks give `broken`.

    >>> align("tillåta", "till-lå-ta")
    ('til^lå-ta', [Break(at=3, cut_before=0, pre='l', post='', cut_after=0)])
    """
    parts, signs = _SIGN.split(broken), _SIGN.findall(broken)
    cuts = _best_cuts(word, parts)
    if not cuts or not signs:
        return None
    kept = [
        _longest_match(word[start:stop], part)
        for part, start, stop in zip(parts, [0, *cuts], cuts, strict=False)
    ]
    breaks, start = [], 0
    for number, gap in enumerate(cuts[:-1]):
        (old, new, size), (cut_after, post, _) = kept[number : number + 2]
        pre = parts[number][new + size :]
        breaks.append(
            Break(gap, gap - start - old - size, pre, parts[number + 1][:post], cut_after)
        )
        start = gap
    if pieces(word, breaks) != parts or max(map(_size, breaks)) > _WIDEST_EDIT:
        return None
    spelt = [word[start:stop] for start, stop in zip([0, *cuts], cuts, strict=False)]
    signs = ["^" if spot.respells else sign for spot, sign in zip(breaks, signs, strict=True)]
    marked = "".join(part + sign for part, sign in zip(spelt, [*signs, ""], strict=True))
    return marked, [spot for spot in breaks if spot.respells]


def touches_the_break(word: str, spot: Break) -> bool:
    """Whether a letter next to the hyphen changes. In ti-kaum for tikum none does: it is a slip."""
    before, after = word[spot.at - spot.cut_before : spot.at], word[spot.at :][: spot.cut_after]
    ends, starts = (before[-1:], spot.pre[-1:]), (after[:1], spot.post[:1])
    return not any(old and old == new for old, new in (ends, starts))


def doubles_a_letter(word: str, spot: Break) -> bool:
    """As in till-låta and asz-szony, the commonest kind of change."""
    head, tail = spot.split(word)
    return not (spot.cut_before or spot.cut_after) and (
        head[-1] == tail[0] or head[-2:] == tail[:2]
    )


def _size(spot: Break) -> int:
    return spot.cut_before + len(spot.pre) + len(spot.post) + spot.cut_after


def _same_start(old: str, new: str) -> int:
    return sum(takewhile(bool, map(eq, old, new)))


@cache
def _longest_match(old: str, new: str) -> tuple[int, int, int]:
    head, tail = _same_start(old, new), _same_start(old[::-1], new[::-1])
    match = SequenceMatcher(None, old, new).find_longest_match()
    if head == match.size:
        return 0, 0, head
    return (len(old) - tail, len(new) - tail, tail) if tail == match.size else match


def _best_cuts(word: str, parts: list[str]) -> list[int]:
    """Where each part ends in the word: fewest letters changed, at fewest ends, earliest gaps."""
    best: dict[int, tuple[int, int, list[int]]] = {0: (0, 0, [])}
    for part in parts:
        reached: dict[int, tuple[int, int, list[int]]] = {}
        for start, (letters, changed, cuts) in best.items():
            for stop in range(start + max(1, len(part) - 2), start + len(part) + 3):
                old = word[start:stop]
                lost, gained, kept = _longest_match(old, part)
                cost = len(old) + len(part) - 2 * kept
                ends = (lost + gained > 0) + (cost > lost + gained)
                way = (letters + cost, changed + ends, [*cuts, stop])
                if stop <= len(word) and cost <= _WIDEST_EDIT:
                    reached[stop] = min(reached.get(stop, way), way)
        best = reached
    return best[len(word)][2] if len(word) in best else []


def in_language(marked: str, respelt: list[Break], language: Language) -> str | None:
    """The word with each ``^`` where the language's own change stands; None if it has none."""
    word, labels = parse(marked)
    for spot in respelt:
        labels[spot.at] = 0
        for gap in (spot.at, spot.at + 1, spot.at - 1, spot.at + 2, spot.at - 2):
            change = language.change_at(word, gap)
            if change and change.at(gap).split(word) == spot.split(word):
                labels[gap] = CHANGE
                break
        else:
            return None
    changes = (gap for gap, label in enumerate(labels) if label == CHANGE)
    return mark(word, labels) if all(language.change_at(word, gap) for gap in changes) else None
