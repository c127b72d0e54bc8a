"""What the network sees at each letter: itself, its class, and what is known of its gap.

Every view is one small number, for which the network learns a vector.
"""

from collections.abc import Collection
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.corpus import Bytes, Corpus
from patgen_nn.core.kernel import kernel
from patgen_nn.core.marks import SEAM
from patgen_nn.core.threads import in_parallel, shares
from patgen_nn.core.trie import Trie, build_trie
from patgen_nn.labels.grammar import Grammar
from patgen_nn.labels.lexicon import MAX_COMMONNESS, Kind, Lexicon
from patgen_nn.language.clusters import digraph_pairs, is_one_of
from patgen_nn.language.settings import MAX_ALPHABET, MAX_WORD_LENGTH, Language
from patgen_nn.tagger import analogy_views, grammar_views, lexicon_views
from patgen_nn.tagger.stored import TaggerData

LETTER, CLASS, _FROM_LEXICON = range(3)
_AFTER_LEXICON = _FROM_LEXICON + len(lexicon_views.LEXICON_VIEW_SIZES)


class Sight(NamedTuple):
    """What a network's first and last layers must fit."""

    sizes: tuple[int, ...]  # how many values each view can take
    with_seams: bool  # it tells a break at a seam from others


PLAIN_SIGHT = Sight((MAX_ALPHABET + 1, 4, *lexicon_views.LEXICON_VIEW_SIZES), with_seams=False)


class Viewer:
    def __init__(
        self,
        language: Language,
        lexicon: Lexicon,
        groups: Collection[str],
        grammar: Grammar | None = None,
        analogues: Corpus | None = None,
    ) -> None:
        """It reads with a `grammar`, or by the labelled words in `analogues`, or with neither."""
        self._groups, self.with_grammar, self.sight = groups, grammar is not None, PLAIN_SIGHT
        self._runs, self.by_analogy = None, analogues is not None
        if grammar:
            self.sight = Sight(self.sight.sizes + grammar_views.GRAMMAR_VIEW_SIZES, True)
        elif analogues is not None:
            sizes = self.sight.sizes + analogy_views.ANALOGY_VIEW_SIZES
            self.sight = Sight(sizes, bool((analogues.labels == SEAM).any()))
            self._runs = analogy_views.runs_of(analogues)
        self._model = grammar_views.model_of(grammar, lexicon) if grammar else None
        # By a letter and the one before it: a vowel, a digraph's continuation, or neither.
        self._classes = 1 + np.where(
            is_one_of(language, language.vowels), 2, digraph_pairs(language)
        )
        entries = lexicon.entries
        starts = entries.starts[:-1] + 1
        # An ending's key takes the boundary before it, which tells it from a stem spelt the same.
        keys = starts - (lexicon.kinds == Kind.ENDING)
        self._trie = build_trie(entries.text, keys, entries.starts[1:])
        commonness = np.minimum(lexicon.commonness, MAX_COMMONNESS)
        self._entries = (starts, entries.labels, lexicon.kinds, commonness)
        self.hidden = np.zeros(len(entries), np.bool_)  # entries to treat as unknown

    @classmethod
    def of(cls, data: TaggerData) -> Self:
        return cls(data.language, data.lexicon, data.design.views, data.grammar, data.analogues)

    def views(self, corpus: Corpus, drop: NDArray[np.float32] | None = None) -> Bytes:
        """One row for each position. `drop` is for training, and has a row for each word: the
        share of the matching entries to forget, the chance to forget the word itself, a seed."""
        drop = np.zeros((len(corpus), 3), np.float32) if drop is None else drop
        result = np.zeros((len(corpus.text), len(self.sight.sizes)), np.uint8)
        if "letters" in self._groups:
            result[:, LETTER] = corpus.text
        if "classes" in self._groups:
            result[1:, CLASS] = self._classes[corpus.text[:-1], corpus.text[1:]]
        if "lexicon" in self._groups:
            known = (self._trie, *self._entries, self.hidden, self._model, self._runs)
            in_parallel(
                lambda a, b: _view_words(corpus.text, corpus.starts, drop, *known, result, a, b),
                shares(len(corpus)),
            )
        return result


@kernel
def _view_words(
    text: Bytes,
    starts: NDArray[np.intp],
    drop: NDArray[np.float32],
    trie: Trie,
    entry_starts: NDArray[np.intp],
    entry_labels: Bytes,
    kinds: Bytes,
    commonness: Bytes,
    hidden: NDArray[np.bool_],
    model: grammar_views.Model | None,
    runs: analogy_views.Runs | None,
    result: Bytes,
    first: int,
    last: int,
) -> None:
    room = np.empty((MAX_WORD_LENGTH * (MAX_WORD_LENGTH + 1), 3), np.int32)
    graph = grammar_views.empty_graph(MAX_WORD_LENGTH)
    for number in range(first, last):
        start, stop = starts[number] + 1, starts[number + 1]
        if stop - start > MAX_WORD_LENGTH:
            continue
        word, rows = text[start:stop], result[start:stop, _FROM_LEXICON:]
        matches = lexicon_views.matching_entries(word, drop[number], trie, commonness, hidden, room)
        lexicon_views.view_matches(matches, entry_starts, entry_labels, kinds, commonness, rows)
        lexicon_views.view_parse(matches, entry_starts, entry_labels, kinds, commonness, rows)
        if model is not None:
            rows = result[start:stop, _AFTER_LEXICON:]
            grammar_views.view_readings(
                word, matches, model, entry_starts, entry_labels, graph, rows
            )
        if runs is not None:
            rows = result[start:stop, _AFTER_LEXICON:]
            analogy_views.view_analogies(word, drop[number], runs, rows)
