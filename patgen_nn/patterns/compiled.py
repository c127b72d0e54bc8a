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
from patgen_nn.patterns.dic_line import letters_of, parsed
from patgen_nn.patterns.dictionary import DicLevel, Dictionary

Points = NDArray[np.uint32]
Longs = NDArray[np.int64]
_STRANGER, _DOT, _FIRST_LETTER = 0, 1, 2  # codes of signs; a capital has minus its letter's code
_MOST_MOVES = 1 << 28  # of 4 bytes each; only the rows in use take memory
_FETCHED = 16  # words, and letters of each
_PLACE = (1 << 32) - 1
_LINE_END, _SLASH, _SPACE, _TAB, _ZERO = b"\n/ \t0"


class _Automaton(NamedTuple):
    """A `DicLevel` as arrays."""

    moves: Ints  # the next state, by state and sign
    firsts: Ints  # the first claim of each state's line
    # A row for each digit: letters back from the line's end, the digit, and its place in the
    # level's text if it breaks with a replacement. A row of zeros ends each line.
    claims: Ints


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
        rows = len(points) + 1
        made = _Automaton(
            *(np.zeros(size, np.int32) for size in ((rows, width), rows, (rows + 1, 3)))
        )
        _link(made.moves, _read_lines(points, self._codes, *made))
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
        """What the digit at this place of the text does; None if that depends on the word."""
        text = self._dictionary.patterns.text
        before = text[text.rfind("\n", 0, place) + 1 : place]
        line = parsed(before + text[place : place + 2000].partition("\n")[0])
        _, start, length = line.replacement or ("", 0, 0)
        replaced = line.letters[start : start + length]
        fits = start >= 0 and len(replaced) == length and "." not in replaced
        return line.break_at(len(letters_of(before))) if fits else None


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
def _read_lines(text: Points, codes: Ints, moves: Ints, firsts: Ints, claims: Ints) -> int:
    """Fill in the trie of the lines' letters, and their claims. Returns the number of states."""
    states, first, count, state, letters, digit, place, past = 1, 1, 1, 0, 0, 0, 0, 0
    for at, sign in enumerate(text):
        if _ZERO <= sign <= _ZERO + 9:
            digit, place = 0 if past else sign - _ZERO, at
            continue
        if digit:
            claims[count, 0], claims[count, 1], claims[count, 2] = letters, digit, place
            count, digit = count + 1, 0
        if sign == _LINE_END:
            for row in range(first, count):
                claims[row, 0] = letters - claims[row, 0]
                claims[row, 2] *= past == _SLASH and claims[row, 1] % 2
            firsts[state] = first if state else 0
            first, count, state, letters, past = count + 1, count + 1, 0, 0, 0
        elif past or sign in (_SLASH, _SPACE, _TAB):
            past = max(past, _SLASH if sign == _SLASH else 1)  # the letters are over
        else:
            if not moves[state, codes[sign]]:
                moves[state, codes[sign]], states = states, states + 1
            state, letters = moves[state, codes[sign]], letters + 1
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
def _match(
    level: _Automaton, word: Longs, start: int, stop: int, best: Longs, lines: Longs
) -> bool:
    """Set `best[gap + 1]` to the winning claim of each gap of `word[start:stop]`.

    A claim is ``digit << 40 | earliness << 32 | place``, so of equal digits the first one wins.
    Returns whether one replacement may have outranked another. `lines` is room to work in.
    """
    (moves, firsts, claims), state, respelling = level, 0, 0
    for end in range(start, stop + 2):  # a loop of its own, so that its waits for memory overlap
        state = moves[state, word[end - 1] if start < end <= stop else _DOT]
        best[end], lines[end] = 0, firsts[state] * (claims[firsts[state], 1] > 0)
    for end in range(start, stop + 2):
        row = lines[end]
        while claims[row, 1]:
            gap, digit, place = end + 1 - claims[row, 0], claims[row, 1], claims[row, 2]
            best[gap] = max(best[gap], digit << 40 | 255 - end << 32 | place)
            respelling |= (place > 0) << digit
            row += 1
    return respelling & respelling - 1 > 0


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
    word, best, ends, lines = np.zeros((4, MAX_WORD_LENGTH + 3), np.int64)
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
            if len(upper.moves) > 2:  # there is a first level
                _match(upper, word, start, stop, best, lines)
                for gap in range(stop - 1, start, -1):
                    if best[gap + 1] >> 40 & 1:
                        unsure |= best[gap + 1] & _PLACE > 0
                        codes[first + gap] = left <= gap <= size - right
                        ends[waiting], waiting = gap, waiting + 1
                if waiting > before:
                    continue
            outranked = _match(lower, word, start, stop, best, lines)
            low = max(left, start + inner_left if start else 0)
            high = min(size - right, stop - inner_right if stop < size else size)
            for gap in range(start + 1, stop):
                digit, place = best[gap + 1] >> 40, best[gap + 1] & _PLACE
                codes[first + gap] = -place if place else digit & (low <= gap) & (gap <= high)
                unsure |= place > 0 and (capitals or outranked or not low <= gap <= high)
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
