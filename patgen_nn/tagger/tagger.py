"""Runs a network over a corpus."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from patgen_nn.core.clusters import vowelless_breaks
from patgen_nn.core.corpus import Corpus
from patgen_nn.core.errors import InputError
from patgen_nn.core.language import Language
from patgen_nn.core.lexicon import TaggerData
from patgen_nn.core.marks import BREAK, CHANGE, NONE
from patgen_nn.core.progress import Progress, silent
from patgen_nn.core.threads import CORES
from patgen_nn.tagger.architectures import OUTCOMES, build_network
from patgen_nn.tagger.backend import tf
from patgen_nn.tagger.views import VIEW_SIZES, Viewer

FULL_CONFIDENCE = 4  # the weight of a gap of which the tagger is sure; the least is 1
_BATCH_WORDS = 512
_CHUNK_WORDS = 200_000  # bounds the memory that views and probabilities take
VIEWS = tf.TensorSpec((None, None, len(VIEW_SIZES)), tf.uint8)


def batches(corpus: Corpus, words: NDArray[np.intp], size: int) -> Iterator[NDArray[np.intp]]:
    """The positions of the letters of `words`, a row each; equal lengths make padding needless."""
    lengths = corpus.lengths[words]
    for length in np.unique(lengths[lengths > 0]):
        starts = corpus.starts[words[lengths == length]] + 1
        for at in range(0, len(starts), size):
            yield starts[at : at + size, None] + np.arange(length)


class Tagger:
    def __init__(self, language: Language, network: Any, viewer: Viewer) -> None:
        self.language, self.network, self.viewer = language, network, viewer
        run = tf.function(lambda views: tf.nn.softmax(network(views)), autograph=False)
        self._run = run.get_concrete_function(VIEWS)

    @classmethod
    def of(cls, data: TaggerData) -> Self:
        network = build_network(data.architecture)
        if [array.shape for array in data.weights] != [tuple(w.shape) for w in network.weights]:
            raise InputError(f"damaged tagger: its weights do not fit {data.architecture!r}")
        network.set_weights(data.weights)
        return cls(data.language, network, Viewer(data.lexicon))

    def probabilities(self, corpus: Corpus) -> NDArray[np.float32]:
        """For the gap before each position: no break, a break, a break with a spelling change."""
        views = self.viewer.views(corpus)
        result = np.zeros((len(corpus.text), OUTCOMES), np.float32)

        def run(positions: NDArray[np.intp]) -> None:
            result[positions] = self._run(tf.constant(views[positions])).numpy()

        with ThreadPoolExecutor(CORES) as pool:
            list(pool.map(run, batches(corpus, np.arange(len(corpus)), _BATCH_WORDS)))
        result[~corpus.inside_margins(1, 1)] = np.eye(OUTCOMES)[NONE]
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
        chances[:, CHANGE] *= corpus.change_gaps(self.language)
        labels = np.where(chances[:, CHANGE] > chances[:, BREAK], CHANGE, BREAK).astype(np.uint8)
        best = np.maximum(chances[:, CHANGE], chances[:, BREAK])
        labels[best <= 0.5] = NONE
        if self.language.syllables:
            labels[vowelless_breaks(replace(corpus, labels=labels), self.language, best)] = NONE
        margin = np.abs(2 * best - 1)
        weights = np.maximum(np.rint(FULL_CONFIDENCE * margin**2), 1).astype(np.int32)
        return replace(corpus, labels=labels, weights=weights)
