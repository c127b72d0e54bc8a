"""Runs a network over a corpus."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial, reduce
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.corpus import Corpus
from patgen_nn.core.errors import InputError
from patgen_nn.core.marks import BREAK, CHANGE, NONE
from patgen_nn.core.progress import Progress, silent
from patgen_nn.core.threads import CORES
from patgen_nn.language.clusters import vowelless_breaks
from patgen_nn.language.settings import Language
from patgen_nn.tagger.backend import tf
from patgen_nn.tagger.network import OUTCOMES, Networks
from patgen_nn.tagger.stored import TaggerData
from patgen_nn.tagger.views import Viewer

FULL_CONFIDENCE = 4  # the weight of a gap of which the tagger is sure; the least is 1
_BATCH_WORDS = 512
_CHUNK_WORDS = 200_000  # bounds the memory that views and probabilities take
_SURE = 0.995  # in every gap of a word, for a cascade to stop


def batches(corpus: Corpus, words: NDArray[np.intp], size: int) -> Iterator[NDArray[np.intp]]:
    """The positions of the letters of `words`, a row each; equal lengths make padding needless."""
    lengths = corpus.lengths[words]
    for length in np.unique(lengths[lengths > 0]):
        starts = corpus.starts[words[lengths == length]] + 1
        for at in range(0, len(starts), size):
            yield starts[at : at + size, None] + np.arange(length)


class Tagger:
    def __init__(self, language: Language, networks: Networks, viewer: Viewer) -> None:
        self.language, self.networks, self.viewer = language, networks, viewer
        self._stages = networks.stages()

    @classmethod
    def of(cls, data: TaggerData) -> Self:
        networks = Networks(data.design, len(data.language.alphabet))
        if [array.shape for array in data.weights] != [tuple(w.shape) for w in networks.learnt]:
            raise InputError("damaged tagger: its weights do not fit its networks")
        networks.weights = data.weights
        return cls(data.language, networks, Viewer(data.language, data.lexicon, data.design.views))

    def probabilities(self, corpus: Corpus) -> NDArray[np.float32]:
        """For the gap before each position: no break, a break, a break with a spelling change."""
        views, inner = self.viewer.views(corpus), corpus.inside_margins(1, 1)
        result = np.zeros((len(corpus.text), OUTCOMES), np.float32)
        sure = ~inner

        def run(stage: Any, positions: NDArray[np.intp]) -> None:
            chances = stage(tf.constant(views[positions])).numpy()
            result[positions] = chances
            sure[positions] |= reduce(np.maximum, np.moveaxis(chances, -1, 0)) >= _SURE

        with ThreadPoolExecutor(CORES) as pool:
            for stage in self._stages:
                words = np.flatnonzero(corpus.any_in_word(~sure))
                list(pool.map(partial(run, stage), batches(corpus, words, _BATCH_WORDS)))
        result[~inner] = np.eye(OUTCOMES)[NONE]
        return result

    def tag(self, corpus: Corpus, progress: Progress = silent, stage: str = "Labelling") -> Corpus:
        """The words with the tagger's labels, each gap weighed by its confidence."""
        parts = [corpus.slice(0, 0)]
        for start in range(0, len(corpus), _CHUNK_WORDS):
            progress(stage, start, len(corpus))
            parts.append(self._decide(corpus.slice(start, start + _CHUNK_WORDS)))
        progress(stage, len(corpus), len(corpus))
        return Corpus.join(parts)

    def _decide(self, corpus: Corpus) -> Corpus:
        chances = self.probabilities(corpus)
        chances[:, CHANGE] *= corpus.change_gaps(self.language.spelling_changes)
        labels = np.where(chances[:, CHANGE] > chances[:, BREAK], CHANGE, BREAK).astype(np.uint8)
        best = np.maximum(chances[:, CHANGE], chances[:, BREAK])
        labels[best <= 0.5] = NONE
        if self.language.syllables:
            labels[vowelless_breaks(replace(corpus, labels=labels), self.language, best)] = NONE
        margin = np.abs(2 * best - 1)
        weights = np.maximum(np.rint(FULL_CONFIDENCE * margin**2), 1).astype(np.int32)
        return replace(corpus, labels=labels, weights=weights)
