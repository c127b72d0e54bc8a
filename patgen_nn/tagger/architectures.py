"""The networks. Each maps the views of a batch of equally long words to features of each gap."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from patgen_nn.core.errors import InputError
from patgen_nn.tagger.backend import keras
from patgen_nn.tagger.views import LETTER

layers = keras.layers


class Blueprint(NamedTuple):
    views: Any
    sizes: tuple[int, ...]  # of the views
    letters: int  # in the alphabet
    width: float
    dropout: float

    def units(self, count: int) -> int:
        return max(round(count * self.width), 1)

    def embedded(self, units: int) -> Any:
        """The sum of one learnt vector for each view."""
        offsets = np.cumsum([0, *self.sizes[:-1]], dtype=np.int32)
        rows = keras.ops.cast(self.views, "int32") + offsets
        return keras.ops.sum(layers.Embedding(sum(self.sizes), self.units(units))(rows), axis=2)

    def one_hot(self) -> Any:
        """The letters alone, as the published networks see them."""
        return keras.ops.one_hot(keras.ops.cast(self.views[..., LETTER], "int32"), self.letters + 1)

    def window(self, below: Any, units: int, letters: int) -> Any:
        """An even window has as many letters before the gap as after it."""
        padded = layers.ZeroPadding1D((letters // 2, (letters - 1) // 2))(below)
        return layers.Conv1D(self.units(units), letters, activation="relu")(padded)

    def dense(self, below: Any, units: int) -> Any:
        return layers.Dense(self.units(units), activation="relu")(below)

    def both_ways(self, below: Any, units: int) -> Any:
        return layers.Bidirectional(layers.LSTM(self.units(units), return_sequences=True))(below)

    def dropped(self, below: Any) -> Any:
        return layers.Dropout(self.dropout)(below)


def _conv_lstm(b: Blueprint) -> Any:
    near = b.dropped(b.window(b.embedded(64), 128, 5))
    return b.dense(layers.Concatenate()([near, b.dropped(b.both_ways(near, 80))]), 96)


def _small_conv(b: Blueprint) -> Any:
    return b.window(b.window(b.embedded(32), 56, 5), 48, 4)


def _ffnn(b: Blueprint) -> Any:
    return b.dense(b.dense(b.window(b.one_hot(), 150, 7), 150), 150)


def _cnn(b: Blueprint) -> Any:
    return b.window(b.window(b.one_hot(), 1024, 8), 1024, 8)


def _lstm(b: Blueprint) -> Any:
    return b.both_ways(b.both_ways(b.one_hot(), 128), 128)


def _hyphenn(b: Blueprint) -> Any:
    return b.window(b.one_hot(), 41, 8)


class Architecture(NamedTuple):
    features: Callable[[Blueprint], Any]
    rate: float = 4e-3  # the highest learning rate


ARCHITECTURES = {
    "conv-lstm": Architecture(_conv_lstm),
    "small-conv": Architecture(_small_conv),
    # Németh 2017
    "ffnn": Architecture(_ffnn),
    "cnn": Architecture(_cnn, 1e-3),
    "lstm": Architecture(_lstm, 8e-3),
    # HypheNN-de
    "hyphenn": Architecture(_hyphenn, 3e-2),
}


def architecture(name: str) -> Architecture:
    if name not in ARCHITECTURES:
        raise InputError(f"unknown architecture {name!r}; use {', '.join(ARCHITECTURES)}")
    return ARCHITECTURES[name]
