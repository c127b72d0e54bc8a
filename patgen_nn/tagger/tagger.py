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
from patgen_nn.core.marks import BREAK, CHANGE, NONE, SEAM
from patgen_nn.core.progress import Progress, silent
from patgen_nn.core.threads import CORES
from patgen_nn.language.clusters import cluster_numbers, likeliest_breaks, vowelless_breaks
from patgen_nn.language.settings import Language
from patgen_nn.tagger.backend import tf
from patgen_nn.tagger.network import OUTCOMES, Networks
from patgen_nn.tagger.stored import FULL_CONFIDENCE, TaggerData
from patgen_nn.tagger.views import Viewer

_BATCH_WORDS = 512
_CHUNK_WORDS = 200_000  # bounds the memory that views and probabilities take
_AT_SEAM = OUTCOMES.index(SEAM)
_SEAM_ODDS = 0.3  # in running text, against the training words, most of which are compounds
# In every gap of a word, for a cascade to stop. Analogies bring a small network near a large one.
_SURE, _SURE_BY_ANALOGY = 0.995, 0.97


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
        viewer = Viewer.of(data)
        networks = Networks(data.design, len(data.language.alphabet), 0, viewer.sight)
        if [array.shape for array in data.weights] != [tuple(w.shape) for w in networks.learnt]:
            raise InputError("damaged tagger: its weights do not fit its networks")
        networks.weights = data.weights
        return cls(data.language, networks, viewer)

    def probabilities(self, corpus: Corpus) -> NDArray[np.float32]:
        """For the gap before each position: no break, a break, a break with a spelling change."""
        return self._chances(corpus)[:, :_AT_SEAM]

    def _chances(self, corpus: Corpus) -> NDArray[np.float32]:
        """The same, and as a fourth number that part of a break's chance which is a seam's."""
        views, inner = self.viewer.views(corpus), corpus.inside_margins(1, 1)
        result = np.zeros((len(corpus.text), len(OUTCOMES)), np.float32)
        sure, enough = ~inner, _SURE_BY_ANALOGY if self.viewer.by_analogy else _SURE

        def run(stage: Any, positions: NDArray[np.intp]) -> None:
            chances = stage(tf.constant(views[positions])).numpy()
            if chances.shape[-1] > _AT_SEAM:
                chances[..., BREAK] += chances[..., _AT_SEAM]
            result[positions, : chances.shape[-1]] = chances
            best = reduce(np.maximum, np.moveaxis(chances, -1, 0))
            sure[positions] = (best >= enough) | ~inner[positions]

        with ThreadPoolExecutor(CORES) as pool:
            for stage in self._stages:
                words = np.flatnonzero(corpus.any_in_word(~sure))
                list(pool.map(partial(run, stage), batches(corpus, words, _BATCH_WORDS)))
        result[~inner] = np.eye(len(OUTCOMES))[NONE]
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
        chances = self._chances(corpus)
        chances[:, CHANGE] *= corpus.change_gaps(self.language.spelling_changes)
        labels = np.where(chances[:, CHANGE] > chances[:, BREAK], CHANGE, BREAK).astype(np.uint8)
        best = np.maximum(chances[:, CHANGE], chances[:, BREAK])
        labels[(labels == BREAK) & (2 * chances[:, _AT_SEAM] > best)] = SEAM
        if self.viewer.with_grammar:
            best = self._in_running_text(corpus, best, chances[:, _AT_SEAM] * (labels != CHANGE))
        by_analogy = self.viewer.by_analogy
        labels[~likeliest_breaks(corpus, self.language, best) if by_analogy else best <= 0.5] = NONE
        if self.language.syllables:
            labels[vowelless_breaks(replace(corpus, labels=labels), self.language, best)] = NONE
        margin = np.abs(2 * best - 1)
        weights = np.maximum(np.rint(FULL_CONFIDENCE * margin**2), 1).astype(np.int32)
        return replace(corpus, labels=labels, weights=weights)

    def _in_running_text(
        self, corpus: Corpus, breaks: NDArray[np.float32], seams: NDArray[np.float32]
    ) -> NDArray[np.float32]:
        """The chances of a break where compounds are as rare as in a book, not as in training.

        Two vowels keep their chance of having a break between them; it only moves off the seam.
        """
        cluster = cluster_numbers(corpus, self.language)
        shifted = np.maximum(breaks - (1 - _SEAM_ODDS) * seams, 0)
        before, after = (np.bincount(cluster, chances) for chances in (breaks, shifted))
        scale = np.minimum(before, 1) / np.maximum(after, 1e-9)
        return np.asarray(shifted * scale[cluster], np.float32)
