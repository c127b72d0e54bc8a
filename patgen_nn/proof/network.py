"""A tagger's probabilities in NumPy alone.

TensorFlow takes longer to load, and more memory, than all the rest of a check. A test holds these
sums to those of tagger/architectures.py. A tagger of another design still goes through TensorFlow.
"""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from patgen_nn.core.corpus import Corpus
from patgen_nn.core.errors import InputError
from patgen_nn.core.marks import BREAK, NONE
from patgen_nn.tagger.stored import TaggerData
from patgen_nn.tagger.views import Viewer

Floats = NDArray[np.float32]
Weights = Iterator[Floats]  # in the order of the layers
_BATCH_WORDS = 256
_SURE = 0.995  # in every gap of a word, for a cascade to stop


def _dense(below: Floats, weights: Weights) -> Floats:
    flat = below.reshape(-1, below.shape[-1]) @ next(weights) + next(weights)
    return flat.reshape(*below.shape[:-1], -1)


def _window(below: Floats, weights: Weights) -> Floats:
    kernel, bias = next(weights), next(weights)
    letters = len(kernel)
    padded = np.pad(below, ((0, 0), (letters // 2, (letters - 1) // 2), (0, 0)))
    windows = sliding_window_view(padded, letters, 1).swapaxes(2, 3).reshape(*below.shape[:2], -1)
    return np.maximum(_dense(windows, iter([kernel.reshape(-1, len(bias)), bias])), 0)


def _lstm(below: Floats, weights: Weights) -> Floats:
    kernel, recurrent, bias = next(weights), next(weights), next(weights)
    inputs = _dense(below, iter([kernel, bias]))
    outputs = np.empty((*below.shape[:2], len(recurrent)), np.float32)
    state = cell = np.zeros_like(outputs[:, 0])
    for at in range(below.shape[1]):
        enter, keep, new, show = np.split(inputs[:, at] + state @ recurrent, 4, axis=1)
        cell = _sigmoid(keep) * cell + _sigmoid(enter) * np.tanh(new)
        state = outputs[:, at] = _sigmoid(show) * np.tanh(cell)
    return outputs


def _sigmoid(values: Floats) -> Any:
    return (np.tanh(values / 2) + 1) / 2


def _small_conv(embedded: Floats, weights: Weights) -> Floats:
    return _window(_window(embedded, weights), weights)


def _conv_lstm(embedded: Floats, weights: Weights) -> Floats:
    near = _window(embedded, weights)
    both_ways = _lstm(near, weights), _lstm(near[:, ::-1], weights)[:, ::-1]
    return np.maximum(_dense(np.concatenate([near, *both_ways], axis=2), weights), 0)


# Each with the number of its arrays, the embedding and the last layer included.
_NETWORKS: dict[str, tuple[Callable[[Floats, Weights], Floats], int]] = {
    "small-conv": (_small_conv, 7),
    "conv-lstm": (_conv_lstm, 13),
}


def probabilities(data: TaggerData, words: Corpus, disputed: NDArray[np.bool_]) -> Floats:
    """For the gap before each position: no break, a break, a break with a spelling change.

    A `disputed` word goes through the whole cascade, however sure its first network is.
    """
    design = data.design
    is_cascade = design.ensemble == "cascade" or len(design.architectures) == 1
    if not (is_cascade and design.tags == "bm" and set(design.architectures) <= set(_NETWORKS)):
        from patgen_nn.tagger.tagger import Tagger  # late: it loads TensorFlow

        return Tagger.of(data).probabilities(words)
    viewer = Viewer.of(data)
    views, offsets = viewer.views(words), np.cumsum([0, *viewer.sight.sizes[:-1]])
    result, inner = np.zeros((len(words.text), 3), np.float32), words.inside_margins(1, 1)
    waiting, lengths, first = np.ones(len(words), np.bool_), words.lengths, 0
    for features, count in map(_NETWORKS.__getitem__, design.architectures):
        for length in np.unique(lengths[waiting]):
            starts = words.starts[:-1][waiting & (lengths == length)] + 1
            for at in range(0, len(starts), _BATCH_WORDS):
                positions = starts[at : at + _BATCH_WORDS, None] + np.arange(length)
                weights = iter(data.weights[first : first + count])
                result[positions] = _outcomes(features, views[positions] + offsets, weights)
        first += count
        waiting = disputed | words.any_in_word(inner & (result.max(axis=1) < _SURE))
    result[~inner] = np.eye(3)[NONE]
    return result


def _outcomes(
    features: Callable[[Floats, Weights], Floats], rows: NDArray[Any], weights: Weights
) -> Any:
    try:
        scores = _dense(features(next(weights)[rows].sum(axis=2), weights), weights)
    except (IndexError, StopIteration, ValueError) as error:
        raise InputError("damaged tagger: its weights do not fit its networks") from error
    chances = np.exp(scores - scores.max(axis=2, keepdims=True))
    chances /= chances.sum(axis=2, keepdims=True)
    chances[..., BREAK] += chances[..., 3:].sum(axis=2)  # a break at a seam is a break
    return chances[..., :3]
