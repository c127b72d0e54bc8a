"""`Dictionary.breaks` for many words at once, compiled with Numba.

The kernels take words of plain letters. They hand back the few *hard* ones, such as a word with a
hyphen or with a spelling change in the margin, to the Python matcher, which knows every quirk.
"""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple
from unicodedata import is_normalized

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.break_table import BreakTable, Flags
from patgen_nn.core.breaks import Break
from patgen_nn.core.kernel import kernel
from patgen_nn.core.threads import in_parallel, shares
from patgen_nn.core.trie import Ints
from patgen_nn.language.settings import MAX_WORD_LENGTH
from patgen_nn.patterns.dic_file import MAX_LINE_LENGTH
from patgen_nn.patterns.dic_line import parsed
from patgen_nn.patterns.dictionary import DicLevel, Dictionary

Points = NDArray[np.uint32]
Longs = NDArray[np.int64]
_STRANGER, _DOT, _FIRST_LETTER = 0, 1, 2  # codes of signs; a capital has minus its letter's code
_MOST_MOVES = 1 << 28  # of 4 bytes each; only the rows in use take memory
_FETCHED = 16  # words, and letters of each
_PLACE, _RESPELT = (1 << 32) - 1, 1 << 60
_LINE_END, _SLASH, _SPACE, _TAB, _ZERO = b"\n/ \t0"


class _Automaton(NamedTuple):
    """A `DicLevel` as arrays."""

    moves: Ints  # the next state, by state and sign
    # The digits of each state's line, 10 bits each: ``letters back from its end << 4 | digit``.
    # `_RESPELT` is set if the line has a replacement. One too long for this has -1.
    claims: Longs
    places: Ints  # where each state's line starts in the level's text


class CompiledDictionary:
    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary = dictionary
        barred = "".join(text for text in dictionary.no_hyphen if text.isalpha())
        plain = (x for x in dictionary.letters if x.isalpha() and is_normalized("NFKC", x))
        letters = [letter for letter in plain if letter not in barred]
        texts = (dictionary.compounds or DicLevel()).text, dictionary.patterns.text
        if (len(letters) + 2) * max(map(len, texts)) > _MOST_MOVES:
            letters = []  # every word is then hard
        self._codes = np.zeros(0x110000, np.int32)
        self._codes[[ord(sign) for sign in (".", *letters)]] = range(_DOT, len(letters) + 2)
        self._upper, self._lower = (self._automaton(text, len(letters) + 2) for text in texts)
        self._codes[ord(".")] = _STRANGER  # in a word it is no edge
        for letter in letters:  # Σ has two small forms
            if (big := letter.upper()) not in (letter, "Σ") and big.lower() == letter:
                self._codes[ord(big)] = -self._codes[ord(letter)]

    def _automaton(self, text: str, width: int) -> _Automaton:
        points = np.frombuffer(f"{text}\n".encode("utf-32-le"), "<u4")
        moves = np.zeros((len(points), width), np.int32)
        made = _Automaton(moves, np.zeros(len(moves), np.int64), np.zeros(len(moves), np.int32))
        _link(moves, _read_lines(points, self._codes, *made))
        return made

    def table(self, words: Sequence[str], slowly: Callable[[str], list[Break]]) -> BreakTable:
        """The breaks of the words. `slowly` gives those of a hard one."""
        table, dictionary = BreakTable(words), self._dictionary
        codes, starts, hard = table.codes, table.starts, np.zeros(len(words), np.bool_)
        margins = (*dictionary.margins, *dictionary.compound_margins)
        given = (self._upper, self._lower, self._codes, table.points, codes, margins)
        in_parallel(
            lambda a, b: _break_words(*given, starts[a : b + 1], hard[a:b]), shares(len(words))
        )
        respelt = np.flatnonzero(codes < 0)
        places, which = np.unique(-codes[respelt], return_inverse=True)
        spots = map(self._break_made_at, places.tolist())
        codes[respelt] = np.array([table.code_of(s) if s else 0 for s in spots], np.int32)[which]
        hard[np.searchsorted(starts, respelt[codes[respelt] == 0]) - 1] = True
        numbers = np.flatnonzero(hard).tolist()
        for number in numbers:
            codes[starts[number] : starts[number + 1]] = 0
        return table.put((number, slowly(words[number])) for number in numbers)

    def _break_made_at(self, place: int) -> Break | None:
        """For a line's start plus a digit's letters back; None if the word decides the break."""
        text = self._dictionary.patterns.text
        first = text.rfind("\n", 0, place) + 1
        line = parsed(text[first : first + MAX_LINE_LENGTH].partition("\n")[0])
        _, start, length = line.replacement or ("", 0, 0)
        replaced = line.letters[start : start + length]
        fits = start >= 0 and len(replaced) == length and "." not in replaced
        return line.break_at(len(line.letters) - (place - first)) if fits else None


def shown(table: BreakTable, hyphen: str) -> str:
    """The table's words, each followed by a line feed and spelt as broken: ``asz-szony``."""
    texts = [f"{edit.pre}{hyphen}{edit.post}" for edit in table.edits]
    written = np.array([ord(sign) for text in texts for sign in text], np.uint32)
    spans = zip(table.edits, pairwise(accumulate(map(len, texts), initial=0)), strict=True)
    edits = np.array([(edit.cut_before, edit.cut_after, *span) for edit, span in spans])
    room = len(table.codes) + np.count_nonzero(table.codes) * max(map(len, texts))
    points = _spell(table.points, table.codes, edits, written, np.empty(room, np.uint32))
    return str(points.data, "utf-32-le", "surrogatepass")


@kernel
def _read_lines(text: Points, codes: Ints, moves: Ints, claims: Longs, places: Ints) -> int:
    """Fill in the trie of the lines' letters, and their claims. Returns the number of states."""
    states, state, first, packed, one_back, digit, count, past = 1, 0, 0, 0, 0, 0, 0, 0
    for at, sign in enumerate(text):
        if _ZERO <= sign <= _ZERO + 9:
            digit = 0 if past else sign - _ZERO
            continue
        if digit:
            packed, one_back = packed << 10 | digit, one_back << 10 | 1 << 4
            digit, count = 0, count + 1
        if sign == _LINE_END:
            packed = -1 if count > 6 or at - first > 63 else packed | _RESPELT * (past == _SLASH)
            claims[state], places[state] = packed if state else 0, first
            state, first, packed, one_back, count, past = 0, at + 1, 0, 0, 0, 0
        elif past or sign in (_SLASH, _SPACE, _TAB):
            past = max(past, _SLASH if sign == _SLASH else 1)  # the letters are over
        else:
            if not moves[state, codes[sign]]:
                moves[state, codes[sign]], states = states, states + 1
            state, packed = moves[state, codes[sign]], packed + one_back
    return states


@kernel
def _link(moves: Ints, states: int) -> None:
    """Aho and Corasick: where a state has no move, take that of its longest proper suffix."""
    queue, suffix, count = np.zeros(states, np.int32), np.zeros(states, np.int32), 1
    for state in queue:
        for code in range(moves.shape[1]):
            child, inherited = moves[state, code], moves[suffix[state], code] * (state > 0)
            if child:
                suffix[child], queue[count], count = inherited, child, count + 1
            else:
                moves[state, code] = inherited


@kernel
def _match(level: _Automaton, word: Longs, start: int, stop: int, best: Longs) -> bool:
    """Set `best[gap + 1]` to the winning claim of each gap of `word[start:stop]`.

    There a claim is ``digit << 40 | earliness << 32 | place``, so of equal digits the first wins.
    Returns whether the word is hard, as when one replacement may have outranked another.
    """
    state, respelling, crowded = 0, 0, False
    for end in range(start, stop + 2):
        state = level.moves[state, word[end - 1] if start < end <= stop else _DOT]
        best[end + 1], packed = 0, level.claims[state]
        crowded |= packed < 0
        line = level.places[state] if packed >= _RESPELT else -1
        packed = max(packed, 0) & _RESPELT - 1
        while packed:
            back, digit, packed = packed >> 4 & 63, packed & 15, packed >> 10
            place = line + back if line >= 0 and digit & 1 else 0
            best[end + 1 - back] = max(best[end + 1 - back], digit << 40 | 255 - end << 32 | place)
            respelling |= (place > 0) << digit
    return crowded or respelling & respelling - 1 > 0


@kernel
def _fetch(level: _Automaton, codes: Ints, text: Points, starts: Longs) -> None:
    """Walk a few words in step, only to bring the moves that they need into the processor's cache.

    Within one word each move has to wait for the last, and that would be most of the time.
    """
    states = np.full(len(starts), level.moves[0, _DOT])
    for letter in range(1, _FETCHED):
        for word, start in enumerate(starts):
            code = abs(codes[text[min(start + letter, len(text) - 1)]])
            states[word] = level.moves[states[word], code]


@kernel
def _break_words(
    upper: _Automaton,
    lower: _Automaton,
    letter_codes: Ints,
    text: Points,
    codes: Ints,
    margins: tuple[int, ...],
    starts: Longs,
    hard: Flags,
) -> None:
    """Write PLAIN at each break, or minus the place of the digit whose line has a replacement."""
    left, right, inner_left, inner_right = margins
    word, best, ends = np.zeros((3, MAX_WORD_LENGTH + 3), np.int64)
    for number in range(len(hard)):
        if number % _FETCHED == 0:
            _fetch(lower, letter_codes, text, starts[number : number + _FETCHED])
        first, size = starts[number] + 1, starts[number + 1] - starts[number] - 1
        unsure, capitals = size > MAX_WORD_LENGTH, False
        for at in range(0 if unsure else size):
            code = letter_codes[text[first + at]]
            word[at] = abs(code)
            unsure |= code == _STRANGER
            capitals |= code < 0 and at > 0
        start, waiting, ends[0] = 0, 1, size  # `ends` is a stack of the pieces still to be done
        while waiting and not unsure:
            stop, before = ends[waiting - 1], waiting
            if len(upper.moves) > 1:  # there is a first level
                unsure |= _match(upper, word, start, stop, best)
                for gap in range(stop - 1, start, -1):
                    if best[gap + 1] >> 40 & 1:
                        unsure |= best[gap + 1] & _PLACE > 0
                        codes[first + gap] = left <= gap <= size - right
                        ends[waiting], waiting = gap, waiting + 1
                if waiting > before:
                    continue
            unsure |= _match(lower, word, start, stop, best)
            low = max(left, start + inner_left if start else 0)
            high = min(size - right, stop - inner_right if stop < size else size)
            for gap in range(start + 1, stop):
                digit, place = best[gap + 1] >> 40, best[gap + 1] & _PLACE
                codes[first + gap] = -place if place else digit & (low <= gap) & (gap <= high)
                unsure |= place > 0 and (capitals or not low <= gap <= high)
            start, waiting = stop, waiting - 1
        hard[number] = unsure


@kernel
def _spell(text: Points, codes: Ints, edits: Longs, written: Points, result: Points) -> Points:
    """A break's row of `edits` has the letters cut on each side, and its part of `written`."""
    size = kept_from = 0
    for at in range(1, len(text)):
        if codes[at]:
            cut_before, cut_after, first, end = edits[codes[at] - 1]
            size -= max(min(cut_before, at - kept_from), 0)
            for index in range(first, end):
                result[size], size = written[index], size + 1
            kept_from = at + cut_after
        result[size] = text[at]
        size += at >= kept_from
    return result[:size]
