"""Puts words together from stems and chains of endings, labelled as their pieces are.

A *plan* is one row of piece numbers for each word. The lexicon's entries come first, then the
grammar's endings, and EMPTY fills the unused places: ``[vas, EMPTY, ut, ak, EMPTY]``.
"""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.corpus import Bytes, Corpus
from patgen_nn.core.kernel import kernel
from patgen_nn.core.marks import BREAK, NONE, SEAM
from patgen_nn.core.trie import Ints
from patgen_nn.labels.grammar import CLOSED, NO_ENDING, Grammar
from patgen_nn.labels.lexicon import Kind, Lexicon
from patgen_nn.labels.syllables import Syllabifier
from patgen_nn.language.clusters import is_one_of
from patgen_nn.language.settings import MAX_WORD_LENGTH, Language

EMPTY = -1
FAILED = -2  # in a plan: the chain stopped at a spelling that is no word, such as almá-
LONGEST_CHAIN = 4
_EVENNESS = 0.8  # the power of an ending's odds; below 1, rare endings are drawn more than is real


class Inflector:
    def __init__(self, language: Language, lexicon: Lexicon, grammar: Grammar) -> None:
        self._grammar, self.first_ending = grammar, len(lexicon.entries)
        self._is_vowel = is_one_of(language, language.vowels)
        # A vowel after a piece takes its last consonant, so each piece is held in two ways:
        # o-kos before anything else, and o-ko-s before a vowel.
        rule, vowel = Syllabifier(language), language.vowels[0]
        stems = zip(lexicon.entries.marked(), lexicon.kinds == Kind.NAME, strict=True)
        pieces = [
            piece
            for stem, is_name in stems
            for piece in (stem, rule.suffixed(stem, [vowel], bool(is_name))[0][:-1])
        ]
        pieces += [
            rule.inflect(vowel, vowel + ending + after)[1 : -len(after) or None]
            for ending in grammar.endings
            for after in ("", vowel)
        ]
        self._pieces = Corpus.from_marked(language.alphabet, pieces)

        classes, self._endings = np.nonzero(grammar.odds[:, NO_ENDING + 1 :])
        self._endings += NO_ENDING + 1
        self._sums = np.cumsum(grammar.odds[classes, self._endings] ** _EVENNESS, dtype=np.float64)
        self._firsts = np.searchsorted(classes, np.arange(len(grammar.odds) + 1))

    def chains(self, classes: NDArray[np.int16], bare: float, random: np.random.Generator) -> Ints:
        """For each class, a plan of endings. `bare` is the chance to stop wherever a word may."""
        grammar, lots = self._grammar, random.random((len(classes), LONGEST_CHAIN), np.float32)
        may_stop = grammar.odds[:, NO_ENDING] > 0
        table = (self._firsts, self._endings, self._sums, grammar.leads_to, may_stop)
        return _draw_chains(classes, lots, bare, *table, self.first_ending)

    def class_after(self, pieces: Ints) -> NDArray[np.int16]:
        """The class that each ending leads to; CLOSED where there is none."""
        return self._grammar.leads_to[np.maximum(pieces - self.first_ending, NO_ENDING)]

    def words(self, plans: Ints) -> Corpus:
        """The planned words, with a seam before each stem but the first. Failed ones are left."""
        pieces = self._pieces
        sizes = np.append(pieces.lengths[::2], [MAX_WORD_LENGTH + 1, 0])[plans].sum(axis=1)
        usable = sizes <= MAX_WORD_LENGTH
        size = int(sizes[usable].sum() + usable.sum()) + 1
        text, labels = np.zeros(size, np.uint8), np.zeros(size, np.uint8)
        source = (pieces.text, pieces.labels, pieces.starts, self._is_vowel, self.first_ending)
        _spell(plans[usable], *source, text, labels)
        return printed(Corpus(pieces.alphabet, text, labels, np.ones(size, np.int32)))


def printed(words: Corpus) -> Corpus:
    """Without the breaks that cut one letter off a word or a compound's part: fel|a-dat."""
    edge = (words.labels == SEAM) | (words.text == 0)
    edge[1:] |= words.text[:-1] == 0
    beside = np.zeros(len(edge), np.bool_)
    beside[1:] = edge[:-1]
    beside[:-1] |= edge[1:]
    return replace(words, labels=words.labels * ~(beside & (words.labels == BREAK)))


def mistyped(words: Corpus, language: Language) -> Corpus:
    """Those of the words that people type otherwise, as typed and with the same breaks: szivet."""
    codes = np.arange(len(language.alphabet) + 1, dtype=np.uint8)
    for letter, typed in language.sources.mistyped.items():
        codes[language.alphabet.index(letter) + 1] = language.alphabet.index(typed) + 1
    text = codes[words.text]
    return replace(words, text=text).select(words.any_in_word(text != words.text))


@kernel
def _draw_chains(
    classes: NDArray[np.int16],
    lots: NDArray[np.float32],
    bare: float,
    firsts: NDArray[np.intp],
    endings: NDArray[np.intp],
    sums: NDArray[np.float64],
    leads_to: NDArray[np.int16],
    may_stop: NDArray[np.bool_],
    first_ending: int,
) -> Ints:
    """`sums` adds up the odds of all `endings`; those of class c start at `firsts[c]`."""
    plans = np.full(lots.shape, EMPTY, np.int32)
    for word in range(len(classes)):
        state = classes[word]
        for place in range(LONGEST_CHAIN):
            low, high, lot = firsts[state], firsts[state + 1], np.float64(lots[word, place])
            if may_stop[state]:
                lot = (lot - bare) / (1 - bare)
            if state == CLOSED or low == high or lot < 0:
                break
            before = sums[low - 1] if low else 0.0
            drawn = np.searchsorted(sums[low : high - 1], before + lot * (sums[high - 1] - before))
            plans[word, place] = first_ending + endings[low + drawn]
            state = leads_to[endings[low + drawn]]
        if not may_stop[state]:
            plans[word, -1] = FAILED
    return plans


@kernel
def _spell(
    plans: Ints,
    letters: Bytes,
    marks: Bytes,
    starts: NDArray[np.intp],
    is_vowel: NDArray[np.bool_],
    first_ending: int,
    text: Bytes,
    labels: Bytes,
) -> None:
    at = 0
    for plan in plans:
        at += 1
        first, closing = at, NONE
        for place in range(len(plan)):
            if plan[place] == EMPTY:
                continue
            # Endings stand side by side in a plan, right after their stem.
            after = plan[place + 1] if place + 1 < len(plan) else EMPTY
            before_vowel = after >= first_ending and is_vowel[letters[starts[2 * after] + 1]]
            piece = 2 * plan[place] + before_vowel
            opening = at
            for source in range(starts[piece] + 1, starts[piece + 1]):
                text[at], labels[at] = letters[source], marks[source]
                at += 1
            if plan[place] < first_ending:
                labels[opening] = SEAM if opening > first else NONE
            elif is_vowel[text[opening]]:
                labels[opening] = closing
            closing = marks[starts[piece + 1]]
